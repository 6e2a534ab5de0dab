/** The `expire` command: sets aside candidates that have not come up for a long time. @module */
import { expire } from "../../curate/expire.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";

export function run({ args, host, term }: Context): Promise<void> {
  return withLedger(host, term.warn, async (ledger) => {
    const days = args.number("days") ?? ledger.settings.ttl_days;
    const rows = (await expire(ledger, days, Date.now()))
      .map(({ id }) => rowOf(ledger.state.candidates.get(id)!, ledger.settings.recurrence));
    if (args.has("json")) return term.json(rows);
    term.print(
      `Expired ${counted(rows.length, "candidate")} not seen for ${counted(days, "day")}.`,
    );
    if (rows.length > 0) term.tell("`skill-ledger ignored` lists them; a new run brings one back.");
  });
}
