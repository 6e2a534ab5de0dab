/** The ledger's commits as a timeline, each with its diff. @module */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Event } from "../../../ledger/views/history.ts";
import { counted } from "../../../system/plural.ts";
import type { Changes, Timeline } from "../../api/history.ts";
import { useAction, useData, useKeys, useTitle } from "../hooks.ts";
import { Empty, Loaded, Problem, Tag, type Tone } from "../parts/basics.tsx";
import { undoCommit } from "../parts/decisions.tsx";
import { Diff } from "../parts/diff.tsx";
import { JobStatus, useJob } from "../parts/job_status.tsx";
import { LIST_KEYS } from "../parts/list_keys.ts";
import { withQuery } from "../requests.ts";
import { go, here, useAddress } from "../router.ts";
import { clockOf, dayOf } from "../format.ts";
import { HealthPanels, SyncPanel } from "./sync_and_health.tsx";
import { groupBy } from "../../../text/collections.ts";

const PAGE = 50;
const TONES = new Map<string, Tone>([
  ...["promote", "install"].map((verb) => [verb, "good"] as const),
  ...["draft", "revise", "answer"].map((verb) => [verb, "info"] as const),
  ...["merge", "split", "undo", "uninstall"].map((verb) => [verb, "warn"] as const),
  ["forget", "bad"],
]);

function Commit({ commit, subject = "", candidates = [] }: Pick<Event, "commit"> & Partial<Event>) {
  const action = useAction();
  const isOnRule = /^[a-z ]+ rule [0-9a-f]{8}:/.test(subject);
  return (
    <div class="commit stack">
      <Loaded from={useData<Changes>(`history/${commit}`)}>
        {({ files, total, undoable }) => (
          <>
            <div class="buttons">
              <code>{commit.slice(0, 8)}</code>
              {isOnRule && <a class="button quiet" href="/rules">Open the rules</a>}
              {!isOnRule && candidates.length === 1 && (
                <a class="button quiet" href={`/candidates/${candidates[0]}`}>Open the candidate</a>
              )}
              {undoable && (
                <button
                  type="button"
                  onClick={() => action.run(() => undoCommit(commit))}
                >
                  Undo this
                </button>
              )}
            </div>
            <Problem text={action.error} />
            {files.map((file) => <Diff key={file.path} {...file} />)}
            {total > files.length && (
              <p class="muted">
                <code>git show {commit.slice(0, 8)}</code> has{" "}
                {counted(total - files.length, "more file")}.
              </p>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

function Entry({ event, isOpen }: { event: Event; isOpen: boolean }) {
  const { commit, at, who, machine, subject, body, candidates } = event;
  const [, verb = "git", rest = subject] = machine && /^([a-z-]+):? (.*)/s.exec(subject) || [];
  const toggle = (event: MouseEvent): void => {
    (event.currentTarget as HTMLElement).focus();
    go((isOpen ? "/history" : `/history/${commit}`) + location.search, { replace: true });
  };
  // A link to it brings it into view. One that the person opens is in view already.
  const lead = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!isOpen || document.activeElement === lead.current) return;
    lead.current!.focus({ preventScroll: true });
    lead.current!.scrollIntoView({ block: "start" });
  }, [isOpen]);
  return (
    <li data-row={commit}>
      <button ref={lead} type="button" class="lead event" aria-expanded={isOpen} onClick={toggle}>
        <time class="muted" dateTime={at}>{clockOf(at)}</time>
        <span>
          <Tag tone={TONES.get(verb)}>{verb}</Tag>
        </span>
        <span>
          {rest.replace(/\b[0-9a-f]{8}: /, "")}
          {body && (isOpen || candidates.length === 1) && (
            <small class={isOpen ? "whole" : ""}>{body}</small>
          )}
        </span>
        <span class="muted">{machine ? `${who} on ${machine}` : who}</span>
      </button>
      {isOpen && <Commit {...event} />}
    </li>
  );
}

export function History({ commit, held }: { commit?: string; held: number }) {
  useTitle("History");
  useKeys(LIST_KEYS);
  const { candidate, limit } = useAddress().query;
  const timeline = useData<Timeline>(withQuery("history", { candidate, limit }));
  const isOpen = (event: Event): boolean => !!commit && event.commit.startsWith(commit);
  const job = useJob("/history");
  return (
    <div class="page">
      <div class="heading">
        <h1>History</h1>
        <p class="muted">
          {timeline.data?.about
            ? (
              <>
                Of “{timeline.data.about}”. <a href="/history">Show everything</a>
              </>
            )
            : "Every decision is a commit in the ledger"}
        </p>
      </div>
      <JobStatus job={job} />
      <div class="columns">
        <div>
          <Loaded from={timeline}>
            {({ events, more }) => (
              <>
                {commit && !events.some(isOpen) && (
                  <div class="rows group">
                    <Commit commit={commit} />
                  </div>
                )}
                {events.length === 0 && (
                  <Empty title="Nothing has happened yet">
                    The <a href="/start">first step</a> is an import.
                  </Empty>
                )}
                {[...groupBy(events, ({ at }) => dayOf(at))].map(([day, own]) => (
                  <section key={day} class="group">
                    <header>
                      <h2>{day}</h2>
                    </header>
                    <ol class="rows">
                      {own.map((event) => (
                        <Entry key={event.commit} event={event} isOpen={isOpen(event)} />
                      ))}
                    </ol>
                  </section>
                ))}
                {more && (
                  <button
                    type="button"
                    class="more"
                    onClick={() =>
                      go(here({ limit: Number(limit ?? PAGE) + PAGE }), { replace: true })}
                  >
                    Show earlier
                  </button>
                )}
              </>
            )}
          </Loaded>
        </div>
        <div class={commit ? "stack" : "stack first-when-narrow"}>
          <SyncPanel busy={job?.state === "running"} />
          <HealthPanels held={held} busy={job?.state === "running"} />
        </div>
      </div>
    </div>
  );
}
