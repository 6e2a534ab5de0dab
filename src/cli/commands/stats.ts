/** The `stats` command: counts candidates, runs and held sessions. @module */
import { heldSessions } from "../../capture/buffer/held.ts";
import { isReady } from "../../ledger/derive/state.ts";
import { readLedger } from "../../ledger/open.ts";
import { countRuns, listed } from "../../ledger/views/rows.ts";
import { columns } from "../print/columns.ts";
import type { Context } from "../command.ts";

export async function run({ args, host, term }: Context): Promise<void> {
  const stats = await readLedger(host, term.warn, ({ state, settings }) => {
    const candidates = listed(state);
    const having = (status: string): number => candidates.filter((c) => c.status === status).length;
    const runs = countRuns(state);
    return {
      candidates: candidates.length,
      ready: candidates.filter((candidate) => isReady(candidate, settings.recurrence)).length,
      promoted: having("promoted"),
      dismissed: having("dismissed"),
      parked: having("one-off"),
      expired: having("expired"),
      runs,
      sightings: state.counted.size - runs,
      sessions: new Set([...state.counted.values()].map(({ run }) => run.session)).size,
      projects: state.projects.all.length,
      held: heldSessions(host).length,
    };
  });
  if (args.has("json")) return term.json(stats);
  term.print(columns(Object.entries(stats).map(([name, count]) => [name, String(count)])));
  if (stats.held > 0) term.tell("`skill-ledger doctor` says why sessions are held.");
}
