/** What a sync says that it did. These shapes are the JSON that scripts rely on. @module */
import { isReady, type State } from "../ledger/derive/state.ts";
import { draftOwner, idIn, kindOf, short } from "../ledger/format/paths.ts";
import type { FileChange } from "../ledger/git/trees.ts";
import { isSecondVersion } from "../ledger/merge/files.ts";
import { type Losses, lossWarnings, opposedIn } from "../ledger/merge/losses.ts";
import { counted } from "../system/plural.ts";

const MOST_READY = 10;

export interface Transferred {
  commits: number;
  /** New or changed, sightings included. */
  runs: number;
  decisions: number;
  drafts: number;
}

export interface SyncReport extends Losses {
  remote: string;
  branch: string;
  dry_run: boolean;
  received: Transferred;
  sent: Transferred;
  /** The candidates that became ready. */
  ready: { id: string; title: string; occurrences: number }[];
  /** The candidates that became part of another. */
  merged: { id: string; into: string }[];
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
    // The terminal and the page each have their own way to show opposed decisions.
    ...lossWarnings({ ...report, opposed: [] }, ledger),
  ];
}
