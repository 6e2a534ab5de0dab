/** Matches stored runs again, as after a sync or after two projects are joined. @module */
import type { Engine } from "../../detect/engine.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import type { Work } from "../../session/run.ts";
import { linkRuns } from "./link_runs.ts";

/**
 * Compares the runs named by `ids` with the rest of their project, and gives a merge for each two
 * candidates that match. `state` may be one that is not committed yet. Throws `NoVerdict`.
 */
export async function rematch(
  state: State,
  ids: Iterable<string>,
  engine: Engine,
  load: (run: RunHead) => Work,
): Promise<Intent[]> {
  const { merges } = await linkRuns({
    state,
    counted: [...state.counted.values()].map(({ run }) => run),
    unmatched: new Set([...ids].flatMap((id) => state.counted.get(id)?.run ?? [])),
    projectOf: (run) => state.projects.of(run).id,
    groupOf: (run) => state.groups.groupOf(run.id),
    load,
  }, engine);
  return merges;
}
