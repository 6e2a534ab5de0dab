/** One draft: the skill with its evidence, its questions, its revisions, and what to do next. @module */
import { useState } from "preact/hooks";
import type { Revision } from "../../../skill/draft/revisions.ts";
import { counted } from "../../../system/plural.ts";
import type { DraftView } from "../../api/drafts.ts";
import { useData, useTitle } from "../hooks.ts";
import { notify } from "../notices.ts";
import { Ago, Loaded, Panel, Problem, Tabs } from "../parts/basics.tsx";
import { Diff } from "../parts/diff.tsx";
import { JobStatus, useJob } from "../parts/job_status.tsx";
import { Markdown } from "../parts/markdown.tsx";
import { PlaceDialog } from "../parts/place_dialog.tsx";
import { here, useAddress } from "../router.ts";
import { sentence, visible } from "../format.ts";
import { DraftForm, InstructionForm, NameDialog } from "./draft_forms.tsx";
import { Questions } from "./draft_questions.tsx";
import { EvidenceList, SkillText } from "./draft_text.tsx";
import { Stage } from "./drafts.tsx";

type Written = NonNullable<DraftView["draft"]>;
const TABS = ["skill", "source", "revisions"];

function Revisions({ id }: { id: string }) {
  return (
    <Loaded from={useData<Revision[]>(`drafts/${id}/revisions`)}>
      {(revisions) =>
        revisions.map(({ commit, subject, body, at, who, machine, path, before, after }, place) => (
          <details key={commit + path} class="revision" open={place === 0}>
            <summary>
              <strong>{sentence(machine ? subject.split(" ")[0] : subject)}</strong>
              <span>{body.replace(/\s+/g, " ")}</span>
              <span class="muted">
                {machine ?? who} · <Ago time={at} />
              </span>
            </summary>
            <Diff path="SKILL.md" before={before} after={after} />
          </details>
        ))}
    </Loaded>
  );
}

function Workbench({ view, draft, busy }: { view: DraftView; draft: Written; busy: boolean }) {
  const wanted = useAddress().query.tab;
  const tab = TABS.find((name) => name === wanted) ?? TABS[0];
  const tabs = TABS.map((name) => (
    {
      label: sentence(name),
      href: here({ tab: name === TABS[0] ? "" : name }),
      current: name === tab,
    }
  ));
  return (
    <div class="columns">
      <div class="stack">
        {draft.problems.map((problem) => <Problem key={problem} text={problem} />)}
        <Questions id={view.id} questions={draft.questions} disabled={busy} />
        {draft.findings.length > 0 && (
          <Panel title="Check before installing">
            <Markdown text={draft.findings.map(({ text }) => `- ${text}`).join("\n")} />
          </Panel>
        )}
        <Tabs label="Parts of the draft" tabs={tabs} />
        {tab === "skill" && <SkillText name={view.name!} {...draft} />}
        {tab === "source" && (
          <>
            <p class="muted">
              Edit <code>{draft.path}</code> in your editor, and this page follows.
            </p>
            <pre class="source">{visible(draft.text)}</pre>
          </>
        )}
        {tab === "revisions" && <Revisions id={view.id} />}
      </div>
      <div class="stack">
        {draft.evidence.length > 0 && (
          <Panel title="Evidence">
            <EvidenceList evidence={draft.evidence} />
          </Panel>
        )}
        <Panel title="Revise">
          <InstructionForm path={`drafts/${view.id}`} verb="revision" disabled={busy} />
        </Panel>
        <details class="panel">
          <summary>Draft it again</summary>
          <DraftForm view={view} disabled={busy} />
        </details>
      </div>
    </div>
  );
}

function Shown({ view }: { view: DraftView }) {
  const { id, title, project, occurrences, draft, questions, installed } = view;
  const job = useJob(`/drafts/${id}`);
  const [open, setOpen] = useState<"name" | "install" | null>(null);
  const [busy, close] = [job?.state === "running", () => setOpen(null)];
  const onInstalled = ({ name }: { name: string }, removed: boolean): void =>
    notify(
      removed
        ? { text: `Removed ${name}.` }
        : { text: `Installed ${name}.`, next: { label: "What next", href: "/start" } },
    );
  return (
    <div class="page">
      <div class="crumbs">
        <nav aria-label="Path">
          <a href="/drafts">Drafts</a> / <code>{id.slice(0, 8)}</code>
        </nav>
        <div class="buttons">
          <a class="button quiet" href={`/candidates/${id}`}>Compare</a>
          {draft && (
            <button type="button" class="quiet" onClick={() => setOpen("name")}>Rename</button>
          )}
          {draft && (
            <button
              type="button"
              class={installed ? "" : "primary"}
              disabled={!installed && questions > 0}
              onClick={() => setOpen("install")}
            >
              {installed ? "Update or remove…" : "Install…"}
            </button>
          )}
        </div>
      </div>
      <div class="summary">
        <div>
          <div class="title">
            <h1>{title}</h1>
            <Stage row={view} />
          </div>
          <p class="muted">From {counted(occurrences, "occurrence")} in {project}</p>
        </div>
      </div>
      <JobStatus job={job} />
      {draft ? <Workbench view={view} draft={draft} busy={busy} /> : (
        <div class="narrow">
          <Panel title="Write the draft">
            <DraftForm view={view} disabled={busy} />
          </Panel>
        </div>
      )}
      {open === "name" && <NameDialog view={view} onClose={close} />}
      {open === "install" && (
        <PlaceDialog
          path={`drafts/${id}`}
          verb="install"
          name={view.name!}
          usualAgents="Those that did the work"
          actions={installed ? ["install", "remove"] : ["install"]}
          onDone={onInstalled}
          onClose={close}
        />
      )}
    </div>
  );
}

export function Draft({ id }: { id: string }) {
  const loading = useData<DraftView>(`drafts/${id}`);
  useTitle(loading.data && `Draft of ${loading.data.title}`);
  return <Loaded from={loading}>{(view) => <Shown view={view} />}</Loaded>;
}
