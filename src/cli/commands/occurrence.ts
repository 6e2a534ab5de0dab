/** The `occurrence` command: puts one occurrence into a candidate, or takes one out. @module */
import { addOccurrence, removeOccurrence } from "../../curate/occurrence.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";

export function run({ args, host, term }: Context): Promise<void> {
  if (args.has("add") === args.has("remove")) {
    throw new UsageError("Say what to change, with either --add TURN… or --remove TURN.");
  }
  const note = args.text("note");
  return withLedger(host, term.warn, async (ledger) => {
    const candidate = findCandidate(ledger.state, args.words[0]);
    const changed = args.has("add")
      ? await addOccurrence(ledger, candidate, args.list("add"), note)
      : await removeOccurrence(ledger, candidate, args.text("remove")!, note);
    const row = rowOf(changed, ledger.settings.recurrence);
    if (args.has("json")) return term.json(row);
    printRows(term, [row]);
    term.tell("No later pass changes that; `skill-ledger undo` takes it back.");
  });
}
