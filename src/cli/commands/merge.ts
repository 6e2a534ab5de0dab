/** The `merge` command: joins candidates that are one procedure. @module */
import { merge } from "../../curate/merge.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";

export function run({ args, host, term }: Context): Promise<void> {
  return withLedger(host, term.warn, async (ledger) => {
    const given = args.words.map((id) => findCandidate(ledger.state, id));
    const merged = await merge(ledger, given, args.text("note"));
    const row = rowOf(merged, ledger.settings.recurrence);
    if (given.some(({ status, decided }) => decided && status !== merged.status)) {
      term.warn(`Their statuses differed; together they have the status ${row.status}.`);
    }
    if (args.has("json")) return term.json(row);
    printRows(term, [row]);
    term.tell("Merged. To take it back: skill-ledger undo");
  });
}
