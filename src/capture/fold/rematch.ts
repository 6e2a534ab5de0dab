import type { Engine } from "../../detect/engine.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import type { Work } from "../../session/run.ts";
import { linkRuns } from "./link_runs.ts";

/**
 * The merges called for by stored runs that have not yet met the rest of their project, as after
 * two projects are joined. `state` may be a plan's. Throws `NoVerdict`.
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
