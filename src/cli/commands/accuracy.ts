/**
 * The `accuracy` command: reports how often the hints agreed with what the user then decided.
 *
 * @module
 */
import { accuracyOf } from "../../ledger/views/accuracy.ts";
import { short } from "../../ledger/format/paths.ts";
import { readLedger } from "../../ledger/open.ts";
import { columns } from "../print/columns.ts";
import type { Context } from "../command.ts";

export async function run({ args, host, term }: Context): Promise<void> {
  const accuracy = await readLedger(host, term.warn, ({ state }) => accuracyOf(state));
  if (args.has("json")) return term.json(accuracy);
  if (accuracy.decided === 0) {
    return term.print("Nothing to compare yet. Promote or dismiss some candidates first.");
  }
  term.print(columns([
    [accuracy.decided, "candidates that you decided on"],
    [accuracy.agreed, "as the hint foretold"],
    [accuracy.missed, "hinted as a one-off, but you wanted it"],
    [accuracy.overrated, "hinted as a method, but you did not"],
    [accuracy.no_opinion, "with no opinion"],
  ].map(([count, what]) => [String(count).padStart(4), String(what)])));
  if (accuracy.disagreements.length === 0) return;
  const rows = accuracy.disagreements.map((
    one,
  ) => [short(one.id), one.hint!, one.decision, one.title]);
  term.print(`\n${columns([["ID", "HINT", "YOU", "TITLE"], ...rows])}`);
}
