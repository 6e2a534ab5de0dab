/** The `name` command: gives a candidate the user's own title or description. @module */
import { rename } from "../../curate/rename.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";

export function run({ args, host, term }: Context): Promise<void> {
  if (!args.has("title") && !args.has("description")) {
    throw new UsageError("Give the new --title, the new --description, or both.");
  }
  return withLedger(host, term.warn, async (ledger) => {
    const candidate = findCandidate(ledger.state, args.words[0]);
    const given = { title: args.text("title"), description: args.text("description") };
    const changed = await rename(ledger, candidate, given);
    const row = rowOf(ledger.state.candidates.get(candidate.id)!, ledger.settings.recurrence);
    if (args.has("json")) term.json({ ...row, changed });
    else term.print(`${changed ? "Named" : "No change to"} ${short(row.id)}: ${row.title}`);
  });
}
