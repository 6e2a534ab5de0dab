/** The `sift` command: marks candidates that were seen once as methods or one-offs. @module */
import { recordHints, type Sifted, siftOne, toSift } from "../../curate/sift.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { counted } from "../../system/plural.ts";
import { columns } from "../print/columns.ts";
import type { Context } from "../command.ts";
import { engineFor } from "../engine_flag.ts";

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const [apply, park] = [args.has("apply"), args.has("park")];
  const { engine } = await engineFor(context);
  const subjects = await withLedger(host, term.warn, (ledger) => toSift(ledger, args.words));
  const sifted: Sifted[] = [];
  for (const subject of subjects) {
    term.progress(`Sifting: ${sifted.length} of ${subjects.length}`);
    sifted.push(await siftOne(subject, engine));
  }
  const having = (hint: Sifted["hint"]): Sifted[] => sifted.filter((each) => each.hint === hint);
  const [methods, unsure, oneOffs] = [having("method"), having(null), having("one-off")];
  const table = (rows: Sifted[]): string =>
    columns(rows.flatMap(({ id, hint, title, why }) => [
      [short(id), hint ?? "no opinion", title],
      ["", "", term.paint("dim", `  ${why}`)],
    ]));
  if (!args.has("json") && sifted.length > 0) {
    term.print(table([...methods, ...unsure, ...park ? [] : oneOffs]));
    if (park) {
      term.print(
        `\nParking ${apply ? "hides" : "would hide"} ${counted(oneOffs.length, "candidate")}.`,
      );
      if (oneOffs.length > 0) term.print(table(oneOffs));
    }
  }
  const parked = apply
    ? await withLedger(host, () => {}, (ledger) => recordHints(ledger, sifted, park))
    : [];
  if (args.has("json")) {
    return term.json(sifted.map((each) => ({ ...each, parked: parked.includes(each.id) })));
  }
  if (sifted.length === 0) return term.print("There is no open candidate to sift.");
  term.print(
    `\n${counted(methods.length, "method")}, ${counted(oneOffs.length, "one-off")}, ` +
      `${unsure.length} with no opinion${apply && park ? `; ${parked.length} parked` : ""}.`,
  );
  if (!apply) term.tell("Nothing was recorded. Add --apply to do it.");
}
