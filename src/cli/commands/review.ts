/** The `review` command: lists the candidates best first, or with `--rules` the rules. @module */
import { findProject } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { readLedger } from "../../ledger/open.ts";
import { type RankedRow, readyRows } from "../../ledger/views/rows.ts";
import { type Shortlist, shortlist } from "../../ledger/views/shortlist.ts";
import { oneLine } from "../../text/shorten.ts";
import { stampedPlaces } from "../../skill/installed/inventory.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";
import { groupBy } from "../../text/collections.ts";
import type { Terminal } from "../print/terminal.ts";

const CLOSEST = 5;
const MOST_ASIDE = 6;

function offeredIn(rows: RankedRow[]): RankedRow[] {
  return readyRows(rows).filter(({ aside }) => !aside);
}

function asideIn(rows: RankedRow[]): RankedRow[] {
  return rows.filter((row) => row.ready && row.aside && !row.repeats);
}

function closestIn(rows: RankedRow[]): RankedRow[] {
  return rows.filter((row) => row.status === "candidate" && !row.ready)
    .sort((a, b) => b.occurrences - a.occurrences);
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  if (args.has("rules")) return await (await import("../print/rules.ts")).printRules(context);
  const limit = args.number("limit");
  const isWhole = args.has("all") || args.has("project");
  const isEnough = (rows: RankedRow[]): boolean =>
    args.has("json") || offeredIn(rows).length + asideIn(rows).length > 0 ||
    closestIn(rows).length >= (limit ?? CLOSEST);
  const { rows, total, recurrence } = await readLedger(host, term.warn, async (ledger) => {
    const { state, settings: { recurrence } } = ledger;
    const project = args.has("project") && findProject(state, args.text("project")!);
    const head = shortlist(ledger, await stampedPlaces(ledger), isEnough);
    if (!project) return { ...head, recurrence };
    const rows = head.rows.filter(({ id }) => state.candidates.get(id)!.project === project);
    return { rows, total: rows.length, recurrence };
  }, isWhole ? undefined : {});
  const all = { rows, total };
  const wanted = (args.has("all") ? rows : readyRows(rows)).slice(0, limit);
  if (args.has("json")) return term.json(wanted);
  if (total === 0) {
    return term.print(
      "No candidates yet. Run `skill-ledger import` to read your history, and " +
        "`skill-ledger install` to record new work.",
    );
  }
  if (args.has("all")) return printList(term, wanted, all);
  const offered = offeredIn(rows).slice(0, limit);
  const aside = asideIn(rows);
  const closest = closestIn(rows).slice(0, limit ?? CLOSEST);
  if (offered.length + aside.length + closest.length === 0) {
    return term.print("No candidate is open. `skill-ledger review --all` lists the decided ones.");
  }
  if (offered.length + aside.length === 0) {
    term.print(`Nothing is ready yet: that takes ${counted(recurrence, "run")}. The closest:\n`);
    return printList(term, closest, all);
  }
  if (offered.length === 0) term.print("Nothing that repeats looks worth a skill yet.");
  printList(term, offered, all, aside.slice(0, Math.min(MOST_ASIDE, limit ?? Infinity)));
}

function printList(
  term: Terminal,
  main: RankedRow[],
  { rows, total }: Shortlist,
  aside: RankedRow[] = [],
): void {
  const shown = new Set([...main, ...aside]);
  const forms = groupBy(rows.filter((row) => row.ready && !shown.has(row)), (row) => row.repeats);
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
  const more = total > shown.size ? `${total - shown.size} more with --all. ` : "";
  if (first) term.tell(`\n${more}Next: skill-ledger show ${short(first.id)}`);
}
