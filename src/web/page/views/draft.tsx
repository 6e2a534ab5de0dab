/** One draft: the skill with its evidence, its questions, its revisions, and what to do next. @module */
import { useState } from "preact/hooks";
import type { Revision } from "../../../skill/draft/revisions.ts";
import { counted } from "../../../system/plural.ts";
import type { DraftView } from "../../api/drafts.ts";
import { useData, useTitle } from "../hooks.ts";
import { Ago, Loaded, Panel, Problem, Tabs } from "../parts/basics.tsx";
import { DecisionDialog } from "../parts/decisions.tsx";
import { Diff } from "../parts/diff.tsx";
import { JobStatus, useJob } from "../parts/job_status.tsx";
import { Markdown } from "../parts/markdown.tsx";
import { here, useAddress } from "../router.ts";
import { sentence, visible } from "../format.ts";
import { DraftForm, InstructionForm } from "./draft_forms.tsx";
import { InstallDialog } from "./draft_install.tsx";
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
        {draft.findings.length > 0 && (
          <Panel title="Check before installing">
            <Markdown text={draft.findings.map(({ text }) => `- ${text}`).join("\n")} />
          </Panel>
        )}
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
  const { id, title, project, occurrences, draft, status, questions, installed } = view;
  const job = useJob(`/drafts/${id}`);
  const [open, setOpen] = useState<"promote" | "install" | null>(null);
  const [busy, close] = [job?.state === "running", () => setOpen(null)];
  return (
    <div class="page">
      <div class="crumbs">
        <nav aria-label="Path">
          <a href="/drafts">Drafts</a> / <code>{id.slice(0, 8)}</code>
        </nav>
        <div class="buttons">
          <a class="button quiet" href={`/candidates/${id}`}>Compare the runs</a>
          {status !== "promoted" && (
            <button type="button" onClick={() => setOpen("promote")}>Promote</button>
          )}
          {draft && (
            <button
              type="button"
              class={installed ? "" : "primary"}
              disabled={!installed && (status !== "promoted" || questions > 0)}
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
      {open === "promote" && <DecisionDialog row={view} kind="promote" onClose={close} />}
      {open === "install" && <InstallDialog view={view} onClose={close} />}
    </div>
  );
}

export function Draft({ id }: { id: string }) {
  const loading = useData<DraftView>(`drafts/${id}`);
  useTitle(loading.data && `Draft of ${loading.data.title}`);
  return <Loaded from={loading}>{(view) => <Shown view={view} />}</Loaded>;
}
