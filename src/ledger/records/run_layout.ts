/**
 * Which versions of a run are kept, and under what names. The result depends only on the set of
 * versions, so machines that unite their files agree on it.
 *
 * @module
 */
import type { Forgettable } from "../derive/undo_and_forget.ts";
import { runPath } from "../format/paths.ts";
import { settleOverlaps } from "../derive/overlap.ts";
import { byRankWith, supersessionsOf } from "../derive/superseded.ts";
import type { RunHead } from "./run_head.ts";
import { groupBy } from "../../text/collections.ts";

/** A recut can be undone, so it never replaces another version. */
function replaces(better: RunHead, worse: RunHead, withdrawn: ReadonlySet<string>): boolean {
  if (better.blob === worse.blob) return true;
  if (withdrawn.has(better.blob)) return false;
  const calls = new Set(better.calls);
  const isAsGood = better.source !== worse.source || (better.reading ?? 0) >= (worse.reading ?? 0);
  return better.recut === 0 && isAsGood &&
    worse.calls.every((call) => calls.has(call));
}

/** The versions that a better reading of the same run has left nothing to add. */
function readBetter(runs: readonly RunHead[]): Set<RunHead> {
  const spent = settleOverlaps(runs).losers.filter(({ run, winner }) =>
    run.id === winner.run.id && run.recut + winner.run.recut === 0 &&
    (run.reading ?? 0) < (winner.run.reading ?? 0) &&
    !winner.extras.some((extra) => extra.run === run)
  );
  return new Set(spent.map(({ run }) => run));
}

/** The runs to keep, each at the path where it belongs. A withdrawn version replaces no other. */
export function layOutRuns(
  runs: readonly RunHead[],
  isForgotten: (run: Forgettable) => boolean,
  withdrawn: ReadonlySet<string> = new Set(),
): RunHead[] {
  const remembered = runs.filter((run) => !isForgotten(run));
  const byId = [...groupBy(remembered, (run) => run.id).values()];
  const standing = byId.length < remembered.length
    ? remembered.filter((run) => !withdrawn.has(run.blob))
    : [];
  const byRank = byRankWith(supersessionsOf(standing));
  const isMixed = byId.some((all) => all.some(({ reading }) => reading !== all[0].reading));
  const spent = readBetter(isMixed ? standing : []);
  return byId.flatMap((versions) => {
    const kept: RunHead[] = [];
    for (const run of versions.sort(byRank)) {
      if (spent.has(run) || kept.some((better) => replaces(better, run, withdrawn))) continue;
      const path = runPath(run.id, kept.length > 0 ? run.blob : undefined);
      kept.push(path === run.path ? run : { ...run, path });
    }
    return kept;
  });
}
