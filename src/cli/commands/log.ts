/** The `log` command: lists the ledger's commits, or those about one candidate. @module */
import { findRule } from "../../curate/rules/current.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { historyOf } from "../../ledger/views/history.ts";
import { withLedger } from "../../ledger/open.ts";
import type { Context } from "../command.ts";

export async function run({ args, host, term }: Context): Promise<void> {
  const limit = args.number("limit") ?? 50;
  const events = await withLedger(host, term.warn, async (ledger) => {
    const [id] = args.words;
    const about = id === undefined
      ? undefined
      : await findRule(ledger, id) ?? findCandidate(ledger.state, id);
    return historyOf(ledger, limit, about);
  });
  if (args.has("json")) return term.json(events);
  if (events.length === 0) {
    return term.print("The ledger is empty. Start with `skill-ledger import`.");
  }
  for (const { commit, at, who, machine, subject, body, candidates } of events) {
    const by = term.paint("dim", `(${who}${machine ? ` on ${machine}` : ", with git"})`);
    term.print(`${term.paint("yellow", short(commit))}  ${at.slice(0, 10)}  ${subject}  ${by}`);
    if (body && candidates.length === 1) term.print(body.replace(/^(?=.)/gm, " ".repeat(22)));
  }
}
