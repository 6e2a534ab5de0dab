/** The `undo` command: takes back a decision. @module */
import { undo } from "../../curate/undo.ts";
import { findRule } from "../../curate/rules/current.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import type { Context } from "../command.ts";

export function run({ args, host, term }: Context): Promise<void> {
  return withLedger(host, term.warn, async (ledger) => {
    const [id] = args.words;
    const about = id === undefined
      ? undefined
      : await findRule(ledger, id) ?? findCandidate(ledger.state, id);
    const undone = await undo(ledger, { commit: args.text("commit"), about }, args.text("note"));
    if (args.has("json")) term.json(undone);
    else term.print([`Undid ${undone.subject}`, undone.notice].filter(Boolean).join("\n"));
  });
}
