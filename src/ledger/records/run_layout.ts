/**
 * Which versions of a run are kept, and under what names. The result depends only on the set of
 * versions, so machines that unite their files agree on it.
 *
 * @module
 */
import type { Forgettable } from "../derive/undo_and_forget.ts";
import { runPath } from "../format/paths.ts";
import { byRank, type RunHead } from "./run_head.ts";
import { groupBy } from "../../text/collections.ts";

/** A recut can be undone, so it never replaces another version. */
function replaces(better: RunHead, worse: RunHead, withdrawn: ReadonlySet<string>): boolean {
  if (better.blob === worse.blob) return true;
  if (withdrawn.has(better.blob)) return false;
  const calls = new Set(better.calls);
  return better.recut === 0 && worse.calls.every((call) => calls.has(call));
}

/** The runs to keep, each at the path where it belongs. A withdrawn version replaces no other. */
export function layOutRuns(
  runs: readonly RunHead[],
  isForgotten: (run: Forgettable) => boolean,
  withdrawn: ReadonlySet<string> = new Set(),
): RunHead[] {
  const remembered = runs.filter((run) => !isForgotten(run));
  return [...groupBy(remembered, (run) => run.id).values()].flatMap((versions) => {
    const kept: RunHead[] = [];
    for (const run of versions.sort(byRank)) {
      if (kept.some((better) => replaces(better, run, withdrawn))) continue;
      const path = runPath(run.id, kept.length > 0 ? run.blob : undefined);
      kept.push(path === run.path ? run : { ...run, path });
    }
    return kept;
  });
}
