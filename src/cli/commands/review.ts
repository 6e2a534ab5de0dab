/** The `review` command: lists the candidates best first, or with `--rules` the rules. @module */
import { findProject } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { readLedger } from "../../ledger/open.ts";
import { type RankedRow, rankedRows, readyRows } from "../../ledger/views/rows.ts";
import { oneLine } from "../../text/shorten.ts";
import { writtenPlaces } from "../../skill/installed/inventory.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";
import { groupBy } from "../../text/collections.ts";
import type { Terminal } from "../print/terminal.ts";

const CLOSEST = 5;
const MOST_ASIDE = 6;

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  if (args.has("rules")) return await (await import("../print/rules.ts")).printRules(context);
  const limit = args.number("limit");
  const { rows, recurrence } = await readLedger(host, term.warn, async (ledger) => {
    const { state, settings } = ledger;
    const project = args.has("project") && findProject(state, args.text("project")!);
    const rows = rankedRows(state, settings.recurrence, await writtenPlaces(ledger))
      .filter(({ id }) => !project || state.candidates.get(id)!.project === project);
    return { rows, recurrence: settings.recurrence };
  });
  const wanted = (args.has("all") ? rows : readyRows(rows)).slice(0, limit);
  if (args.has("json")) return term.json(wanted);
  if (rows.length === 0) {
    return term.print(
      "No candidates yet. Run `skill-ledger import` to read your history, and " +
        "`skill-ledger install` to record new work.",
    );
  }
  if (args.has("all")) return printList(term, wanted, rows);
  const offered = readyRows(rows).filter(({ aside }) => !aside).slice(0, limit);
  const aside = rows.filter((row) => row.ready && row.aside && !row.repeats);
  const closest = rows.filter((row) => row.status === "candidate" && !row.ready)
    .sort((a, b) => b.occurrences - a.occurrences).slice(0, limit ?? CLOSEST);
  if (offered.length + aside.length + closest.length === 0) {
    return term.print("No candidate is open. `skill-ledger review --all` lists the decided ones.");
  }
  if (offered.length + aside.length === 0) {
    term.print(`Nothing is ready yet: that takes ${counted(recurrence, "run")}. The closest:\n`);
    return printList(term, closest, rows);
  }
  if (offered.length === 0) term.print("Nothing that repeats looks worth a skill yet.");
  printList(term, offered, rows, aside.slice(0, Math.min(MOST_ASIDE, limit ?? Infinity)));
}

function printList(
  term: Terminal,
  main: RankedRow[],
  all: RankedRow[],
  aside: RankedRow[] = [],
): void {
  const shown = new Set([...main, ...aside]);
  const forms = groupBy(all.filter((row) => row.ready && !shown.has(row)), (row) => row.repeats);
  const why = ({ id, occurrences, reasons, written }: RankedRow): string =>
    [
      ...occurrences > 1
        ? reasons.slice(0, 2).filter((reason) => !written || !reason.includes(written))
        : [],
      written && `already in ${oneLine(written, 80)}`,
      forms.has(id) &&
      `other forms: ${forms.get(id)!.slice(0, 4).map((row) => short(row.id)).join(", ")}`,
    ].filter(Boolean).join("; ");
  if (main.length > 0) printRows(term, main, why);
  if (aside.length > 0) {
    term.print("\nSet aside:");
    printRows(term, aside, why);
  }
  const [first] = shown;
  const more = all.length > shown.size ? `${all.length - shown.size} more with --all. ` : "";
  if (first) term.tell(`\n${more}Next: skill-ledger show ${short(first.id)}`);
}
