/** What a sync says that it did. These shapes are the JSON that scripts rely on. @module */
import type { Stamp } from "../ledger/records/decision.ts";
import { isReady, type State } from "../ledger/derive/state.ts";
import { draftOwner, idIn, kindOf, short } from "../ledger/format/paths.ts";
import type { FileChange } from "../ledger/git/trees.ts";
import { type Dropped, droppedWarning, isSecondVersion } from "../ledger/merge/files.ts";
import { counted } from "../system/plural.ts";
import { oneLine } from "../text/shorten.ts";
import type { Overridden } from "./overridden.ts";

const MOST_READY = 10;

export interface Transferred {
  commits: number;
  /** New or changed, sightings included. */
  runs: number;
  decisions: number;
  drafts: number;
}

type Side = Pick<Stamp, "by" | "who" | "machine"> & { kind: string };

export interface OpposedDecisions {
  id: string;
  title: string;
  stands: Side | null;
  lost: Side[];
}

export interface SyncReport {
  remote: string;
  branch: string;
  dry_run: boolean;
  received: Transferred;
  sent: Transferred;
  /** The candidates that became ready. */
  ready: { id: string; title: string; occurrences: number }[];
  /** The candidates that became part of another. */
  merged: { id: string; into: string }[];
  opposed: OpposedDecisions[];
  /** Of two wordings made at the same time on two machines, the one that lost. */
  overridden: Overridden[];
  /** Drafts here that a forget on another machine takes. */
  dropped: Dropped[];
  /** Second versions of files whose edits could not be merged. */
  kept_both: string[];
  skipped: { path: string; why: string }[];
  /** Another machine purged the history, and this one follows. */
  purged: boolean;
  /** Why nothing was pushed, with what to do. */
  stopped: string | null;
}

export function countTransferred(commits: number, changes: FileChange[] = []): Transferred {
  const moved = new Set(changes.map(({ before }) => before?.oid));
  const paths = changes.filter(({ after }) => after && !moved.has(after.oid)).map((c) => c.path);
  const count = (kind: string): number =>
    new Set(paths.filter((path) => kindOf(path) === kind).map(idIn)).size;
  const drafts = new Set(paths.flatMap((path) => draftOwner(path) ?? [])).size;
  return { commits, runs: count("run"), decisions: count("decision"), drafts };
}

/** With `before`, only those that it did not have. */
export function opposedIn(state: State, before?: State): OpposedDecisions[] {
  const old = [...before?.candidates.values() ?? []].flatMap(({ opposed }) => opposed);
  const known = new Set(old.map(({ id }) => id));
  const sideOf = ({ kind, by, who, machine }: Side): Side => ({ kind, by, who, machine });
  return [...state.candidates.values()]
    .filter(({ opposed }) => opposed.some(({ id }) => !known.has(id)))
    .map(({ id, title, decided, opposed }) => (
      { id, title, stands: decided ? sideOf(decided) : null, lost: opposed.map(sideOf) }
    ));
}

export type CandidateChanges = Pick<SyncReport, "ready" | "merged" | "opposed" | "kept_both">;

export function candidateChanges(
  before: State,
  now: State,
  changes: FileChange[],
  recurrence: number,
): CandidateChanges {
  const old = [...before.candidates.values()];
  const wasReady = new Set(
    old.filter((each) => isReady(each, recurrence)).map(({ id }) => now.groups.leader(id)),
  );
  const all = [...now.candidates.values()];
  return {
    ready: all.filter((each) => isReady(each, recurrence) && !wasReady.has(each.id))
      .map(({ id, title, members }) => ({ id, title, occurrences: members.length })),
    merged: all.flatMap(({ id, into }) =>
      into && !before.candidates.get(id)?.into && before.candidates.size > 0 ? [{ id, into }] : []
    ),
    opposed: opposedIn(now, before),
    kept_both: changes.filter(({ path, before, after }) =>
      !before && after && isSecondVersion(path)
    )
      .map(({ path }) => path),
  };
}

export function skippedWarning({ path, why }: SyncReport["skipped"][number]): string {
  return `Skipped ${path} from the remote: it ${why}. Git's history still has it.`;
}

export function inWords({ commits, runs, decisions, drafts }: Transferred): string {
  const counts = [[runs, "run"], [decisions, "decision"], [drafts, "draft"]] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  return parts.join(", ") || (commits > 0 ? counted(commits, "commit") : "nothing");
}

function overriddenWarning({ id, what, stands, lost }: Overridden): string {
  const [kept, gone] = [stands, lost]
    .map(({ text, who, machine }) => `"${oneLine(text, 200)}" (${who} on ${machine})`);
  return `The ${what} of ${short(id)} was set on two machines: ${kept} stands over ${gone}. ` +
    "Set it again to change that.";
}

/** What happened to a person's own work. */
function lossesIn({ kept_both, dropped, overridden }: SyncReport, ledger: string): string[] {
  return [
    ...kept_both.map((path) =>
      `Two edits could not be merged, so both are kept; see ${ledger}/${path}`
    ),
    ...dropped.map((each) => droppedWarning(each, ledger)),
    ...overridden.map(overriddenWarning),
  ];
}

/** What a sync changed here, for the terminal and the page. `ledger` is the ledger's folder. */
export function noticesOf(report: SyncReport, ledger: string): string[] {
  const { purged, merged, ready } = report;
  return [
    ...purged ? ["Another machine purged the history, so it goes here too."] : [],
    ...merged.length > 0 ? [`Merged: ${counted(merged.length, "duplicate candidate")}`] : [],
    ...ready.slice(0, MOST_READY).map(({ id, title, occurrences }) =>
      `Ready ${short(id)}: ${title} (${counted(occurrences, "run")})`
    ),
    ...ready.length > MOST_READY ? [`… and ${ready.length - MOST_READY} more are ready.`] : [],
    ...lossesIn(report, ledger),
  ];
}

/** What the user must hear of a sync whose full report is not shown. */
export function warningsOf(report: SyncReport, ledger: string): string[] {
  return [...report.skipped.map(skippedWarning), ...lossesIn(report, ledger)];
}
