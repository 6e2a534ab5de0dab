/** The `log` command: lists the ledger's commits, or those about one candidate. @module */
import { findRule } from "../../curate/rules/current.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { type Event, historyOf } from "../../ledger/views/history.ts";
import { readLedger } from "../../ledger/open.ts";
import type { Context } from "../command.ts";
import type { Terminal } from "../print/terminal.ts";

function print(term: Terminal, events: Event[]): void {
  if (events.length === 0) {
    return term.print("The ledger is empty. Start with `skill-ledger import`.");
  }
  for (const { commit, at, who, machine, subject, body, candidates } of events) {
    const by = term.paint("dim", `(${who}${machine ? ` on ${machine}` : ", with git"})`);
    term.print(`${term.paint("yellow", short(commit))}  ${at.slice(0, 10)}  ${subject}  ${by}`);
    if (body && candidates.length === 1) term.print(body.replace(/^(?=.)/gm, " ".repeat(22)));
  }
}

export async function run({ args, host, term }: Context): Promise<void> {
  const limit = args.number("limit") ?? 50;
  const damage: Error[] = [];
  const events = await readLedger(host, term.warn, async (ledger) => {
    const [id] = args.words;
    const about = id === undefined
      ? undefined
      : await findRule(ledger, id) ?? findCandidate(ledger.state, id);
    return historyOf(ledger, limit, about, (error) => damage.push(error));
  });
  if (args.has("json")) term.json(events);
  else if (events.length > 0 || damage.length === 0) print(term, events);
  if (damage.length > 0) throw damage[0];
}
