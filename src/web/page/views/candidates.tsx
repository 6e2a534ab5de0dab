/** The candidates by project, the ready ones first. @module */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import type { Filter, Listing } from "../../api/candidates.ts";
import type { Overview } from "../../api/overview.ts";
import { useData, useKeys, useSettled, useTitle } from "../hooks.ts";
import { bound, Empty, Loaded, Tabs } from "../parts/basics.tsx";
import { DecisionDialog, decisionKeys, type Pending } from "../parts/decisions.tsx";
import { Icon } from "../parts/icon.tsx";
import { focusedRow, focusRow, LIST_KEYS, moveFocus } from "../parts/list_keys.ts";
import { withQuery } from "../requests.ts";
import { go, here, useAddress } from "../router.ts";
import { sentence } from "../format.ts";
import { CandidateGroup } from "./candidate_group.tsx";

const FILTERS: Filter[] = ["open", "ready", "promoted", "dismissed", "shelved", "all"];
const PAGE = 60;

/** The row that the person was last on, and its place, kept while they look at another view. */
let last: { id: string; place: number } | undefined;

function Toolbar({ overview, counts }: { overview: Overview; counts?: Listing["counts"] }) {
  const { q = "", show = "open", project = "" } = useAddress().query;
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.select() });
  const leave = (event: KeyboardEvent): void => {
    if (!["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    search.current?.blur();
    moveFocus(1);
  };
  const tabs = FILTERS.map((name) => ({
    label: sentence(name),
    href: here({ show: name === "open" ? "" : name, limit: "" }),
    current: name === show,
    count: counts?.[name],
  }));
  return (
    <div class="toolbar">
      <div class="search">
        <Icon name="search" />
        <input
          ref={search}
          type="search"
          aria-label="Search"
          placeholder="Search titles, prompts and steps"
          onKeyDown={leave}
          {...bound(q, (q) => go(here({ q, limit: "" }), { replace: true }))}
        />
        {!q && <kbd aria-hidden>/</kbd>}
      </div>
      {overview.projects.length > 1 && (
        <select
          aria-label="Project"
          {...bound(project, (project) => go(here({ project, limit: "" })))}
        >
          <option value="">All projects</option>
          {overview.projects.map(({ id, name, candidates }) => (
            <option key={id} value={id}>{name} ({candidates})</option>
          ))}
        </select>
      )}
      <Tabs label="Status" tabs={tabs} />
    </div>
  );
}

function Nothing({ words, show, recurrence }: { words: string; show: string; recurrence: number }) {
  const all = <a href={here({ show: "all" })}>Look among all candidates.</a>;
  if (words) return <Empty title="Nothing has those words">{show !== "all" && all}</Empty>;
  return (
    <Empty title={`Nothing is ${show}`}>
      {show === "ready" && `That takes ${counted(recurrence, "occurrence")}. `}
      {all}
    </Empty>
  );
}

export function Candidates({ overview }: { overview: Overview }) {
  useTitle("Candidates");
  const { q = "", show = "open", project, limit } = useAddress().query;
  const words = useSettled(q.trim());
  const listing = useData<Listing>(withQuery("listing", { q: words, show, project, limit }));
  const entries = listing.data?.groups.flatMap((group) => group.entries) ?? [];
  const [pending, setPending] = useState<Pending | null>(null);
  useKeys({
    ...LIST_KEYS,
    ...decisionKeys(() => entries.find(({ id }) => id === focusedRow()), setPending),
  });
  const notePlace = (): void => {
    const id = focusedRow();
    last = id ? { id, place: entries.findIndex((entry) => entry.id === id) } : last;
  };
  // A decided row leaves the list and takes the focus with it, which the next row then gets. Only
  // on coming back to the list may that scroll it.
  const isBack = useRef(true);
  useLayoutEffect(() => {
    const preventScroll = !isBack.current;
    isBack.current = false;
    if (!last || pending || document.activeElement?.closest("main *, header, dialog")) return;
    const { id, place } = last;
    const next = entries.find((entry) => entry.id === id) ?? entries[place] ?? entries.at(-1);
    focusRow(next?.id, { preventScroll });
  }, [entries.map(({ id }) => id).join(), pending]);

  return (
    <div class="page" onFocusIn={notePlace}>
      <div class="heading">
        <h1>Candidates</h1>
        <p class="muted">
          {overview.ready} ready, from {counted(overview.runs, "run")} in{" "}
          {counted(overview.projects.length, "project")}
        </p>
      </div>
      <Toolbar overview={overview} counts={listing.data?.counts} />
      <Loaded from={listing}>
        {({ groups, span, more }) => (
          <div aria-busy={listing.isStale}>
            <p class="unseen" role="status">{counted(entries.length, "candidate")} shown</p>
            {groups.length === 0 && (
              <Nothing words={words} show={show} recurrence={overview.recurrence} />
            )}
            {groups.map((group) => (
              <CandidateGroup
                key={group.id}
                group={group}
                span={span}
                words={words}
                ask={setPending}
              />
            ))}
            {more && (
              <button
                type="button"
                class="more"
                onClick={() => go(here({ limit: Number(limit ?? PAGE) + PAGE }), { replace: true })}
              >
                Show more
              </button>
            )}
          </div>
        )}
      </Loaded>
      {pending && <DecisionDialog {...pending} onClose={() => setPending(null)} />}
    </div>
  );
}
