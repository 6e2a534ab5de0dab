/** The `name` command: gives a candidate the user's own title or description, or rewords a rule. @module */
import { rename } from "../../curate/rename.ts";
import { findRule } from "../../curate/rules/current.ts";
import { reword } from "../../curate/rules/decide.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { ruleRow } from "../../skill/rules/rows.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";

export function run({ args, host, term }: Context): Promise<void> {
  if (!args.has("title") && !args.has("description")) {
    throw new UsageError("Give the new --title, the new --description, or both.");
  }
  return withLedger(host, term.warn, async (ledger) => {
    const rule = await findRule(ledger, args.words[0]);
    if (rule) {
      if (args.has("description")) {
        throw new UsageError("A rule has only a wording; give it as --title.");
      }
      const changed = await reword(ledger, rule, args.text("title")!) !== null;
      const row = await ruleRow(ledger, rule);
      if (args.has("json")) return term.json({ ...row, changed });
      term.print(`${changed ? "Reworded" : "No change to"} ${short(row.id)}: ${row.text}`);
      if (row.adopted) {
        term.tell(`To change ${row.written} too: skill-ledger adopt ${short(row.id)}`);
      }
      return;
    }
    const candidate = findCandidate(ledger.state, args.words[0]);
    const given = { title: args.text("title"), description: args.text("description") };
    const changed = await rename(ledger, candidate, given);
    const row = rowOf(ledger.state.candidates.get(candidate.id)!, ledger.settings.recurrence);
    if (args.has("json")) term.json({ ...row, changed });
    else term.print(`${changed ? "Named" : "No change to"} ${short(row.id)}: ${row.title}`);
  });
}
