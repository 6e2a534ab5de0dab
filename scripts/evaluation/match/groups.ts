/** Groups runs into candidates with the product's own code, and no ledger on disk. @module */
import { linkRuns } from "../../../src/capture/fold/link_runs.ts";
import type { Engine } from "../../../src/detect/engine.ts";
import { derive } from "../../../src/ledger/derive/state.ts";
import { Union } from "../../../src/ledger/derive/union.ts";
import { headOf, type RunHead } from "../../../src/ledger/records/run_head.ts";
import type { Run } from "../../../src/session/run.ts";

/** Each run's candidate, by the run's id, after the batches have arrived one after another. */
export async function candidatesOf(batches: Run[][], engine: Engine): Promise<Map<string, string>> {
  const state = derive([], []);
  const works = new Map(batches.flat().map((run) => [run.id, run]));
  const counted: RunHead[] = [];
  const placed = new Set<string>();
  const union = new Union();
  for (const batch of batches) {
    const unmatched = new Set(batch.map((run) => headOf(run, run.id, "")));
    for (const head of unmatched) counted.push(head);
    const { joins, merges } = await linkRuns({
      state,
      counted,
      unmatched,
      projectOf: () => "",
      groupOf: ({ id }) => placed.has(id) ? union.leader(id) : undefined,
      load: ({ id }) => works.get(id)!,
    }, engine);
    for (const [id, { candidate }] of joins) {
      placed.add(id);
      union.join(id, candidate);
    }
    for (const merge of merges) {
      const [one, other] = (merge as { candidates: string[] }).candidates;
      union.join(one, other);
    }
  }
  return new Map([...placed].map((id) => [id, union.leader(id)]));
}
