/** One candidate: what is known of it, its runs side by side, and the ways to correct it. @module */
import { useState } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import type { CandidatePage } from "../../api/candidate.ts";
import { useData, useKeys, useTitle } from "../hooks.ts";
import { Bars } from "../parts/bars.tsx";
import { Ago, Empty, Loaded, StatusTag, Tabs, Tag } from "../parts/basics.tsx";
import {
  DecisionButtons,
  DecisionDialog,
  decisionKeys,
  type Pending,
} from "../parts/decisions.tsx";
import { Icon } from "../parts/icon.tsx";
import { Opposed } from "../parts/opposed.tsx";
import { withQuery } from "../requests.ts";
import { go, here, useAddress } from "../router.ts";
import { dayOf } from "../format.ts";
import { Hint } from "./candidate_group.tsx";
import { type Cut, MergeDialog, RenameDialog, SplitDialog } from "./corrections.tsx";
import type { Depth } from "./runs_cells.tsx";
import { RunsTable } from "./runs_table.tsx";

const DEPTHS: [Depth, string][] = [["shared", "Shared"], ["notable", "Notable"], [
  "all",
  "Every step",
]];

function Summary({ view }: { view: CandidatePage }) {
  const { title, description, routine, note, decided, bars, shown_bars, span, occurrences, page } =
    view;
  return (
    <div class="summary">
      <div>
        <div class="title">
          <h1>{title}</h1>
          <StatusTag row={view} />
          {routine && <Tag>routine</Tag>}
        </div>
        {description && <p>{description}</p>}
        <p class="muted">
          <Hint {...view} />
        </p>
        {(decided || note) && (
          <p class="muted">
            {note && `“${note}” `}
            {decided && (
              <>
                Decided by {decided.who} on {decided.machine}, <Ago time={decided.at} />
              </>
            )}
          </p>
        )}
      </div>
      <div class="chart">
        <Bars
          bars={bars}
          shown={shown_bars}
          span={span}
          onPick={occurrences > page ? (skip) => go(here({ skip })) : undefined}
        />
        <span class="axis" aria-hidden>
          <span>{dayOf(span.from)}</span>
          <span>{dayOf(span.to)}</span>
        </span>
      </div>
    </div>
  );
}

function Pager({ view: { skipped, page, lanes, occurrences } }: { view: CandidatePage }) {
  if (occurrences <= page) return null;
  const turn = (by: number) => () => go(here({ skip: Math.max(0, skipped + by) }));
  return (
    <div class="buttons">
      <span class="muted">{skipped + 1}–{skipped + lanes.length}</span>
      <button type="button" disabled={skipped === 0} onClick={turn(-page)}>Newer</button>
      <button type="button" disabled={skipped + page >= occurrences} onClick={turn(page)}>
        Older
      </button>
    </div>
  );
}

function Legend() {
  return (
    <ul class="legend" aria-label="Legend">
      <li>
        <var class="hue-0">input</var>
      </li>
      <li>
        <span class="differs">spelled differently</span>
      </li>
      <li class="alone">only here</li>
      <li class="muted">
        <span class="absent" /> not done
      </li>
      <li class="muted">
        <Icon name="unknown" /> outcome unknown
      </li>
      <li class="bad">
        <Icon name="cross" /> failed
      </li>
      <li class="warn">
        <Icon name="warning" /> destructive
      </li>
      <li class="info">
        <Icon name="said" /> you said
      </li>
    </ul>
  );
}

function Shown({ view }: { view: CandidatePage }) {
  const { id, project, project_id, occurrences, status, has_draft } = view;
  const wanted = useAddress().query.steps;
  const [depth] = DEPTHS.find(([name]) => name === wanted) ?? DEPTHS[1];
  const [pending, setPending] = useState<Pending | null>(null);
  const [editing, setEditing] = useState<"rename" | "merge" | null>(null);
  const [cut, setCut] = useState<Cut | null>(null);
  const [picked, setPicked] = useState<string[]>([]);
  const at = (depth: Depth): string => here({ steps: depth === "notable" ? "" : depth });
  const tabs = DEPTHS.map(([name, label]) => ({ label, href: at(name), current: name === depth }));
  const isWhole = status !== "split";
  useKeys({
    ...decisionKeys(() => view, setPending),
    e: () => setEditing("rename"),
    m: isWhole && (() => setEditing("merge")),
    a: () => go(at(depth === "all" ? "notable" : "all"), { replace: true }),
  });
  return (
    <div class="page wide">
      <div class="crumbs">
        <nav aria-label="Path">
          <a href="/">Candidates</a> / <a href={`/?project=${project_id}`}>{project}</a> /{" "}
          <code>{id.slice(0, 8)}</code>
        </nav>
        <div class="buttons">
          <a class="button quiet" href={`/history?candidate=${id}`}>History</a>
          <button type="button" class="quiet" onClick={() => setEditing("rename")}>Rename</button>
          {isWhole && (
            <button type="button" class="quiet" onClick={() => setEditing("merge")}>Merge</button>
          )}
          <div class="buttons">
            <DecisionButtons row={view} ask={setPending} leads />
            {(has_draft || status === "promoted") && (
              <a class={status === "promoted" ? "button primary" : "button"} href={`/drafts/${id}`}>
                {has_draft ? "Open the draft" : "Draft a skill"}
              </a>
            )}
          </div>
        </div>
      </div>
      <Summary view={view} />
      {view.opposed.length > 0 && <Opposed {...view} stands={view.decided} lost={view.opposed} />}
      {!isWhole && (
        <p class="job">
          It was split in two.{" "}
          <a href={`/?project=${project_id}&show=all`}>Its halves are in the list.</a>
        </p>
      )}
      {occurrences === 0 ? <Empty title="It has no runs of its own" /> : (
        <>
          <div class="runs-bar">
            <h2>{counted(occurrences, "occurrence")}{occurrences > 1 && ", newest first"}</h2>
            <Pager view={view} />
            {picked.length > 0 && (
              <button type="button" onClick={() => setCut({ runs: picked })}>
                Split off {counted(picked.length, "run")}
              </button>
            )}
            <Tabs label="Steps shown" tabs={tabs} />
          </div>
          <RunsTable
            view={view}
            depth={depth}
            picked={picked}
            onPick={setPicked}
            onCut={(at) => setCut({ at })}
          />
          <Legend />
        </>
      )}
      {pending && <DecisionDialog {...pending} onClose={() => setPending(null)} />}
      {editing === "rename" && <RenameDialog view={view} onClose={() => setEditing(null)} />}
      {editing === "merge" && <MergeDialog view={view} onClose={() => setEditing(null)} />}
      {cut && (
        <SplitDialog
          view={view}
          cut={cut}
          onSplit={() => setPicked([])}
          onClose={() => setCut(null)}
        />
      )}
    </div>
  );
}

export function Candidate({ id }: { id: string }) {
  const loading = useData<CandidatePage>(
    withQuery(`candidates/${id}`, { skip: useAddress().query.skip }),
  );
  useTitle(loading.data?.title);
  return <Loaded from={loading}>{(view) => <Shown view={view} />}</Loaded>;
}
