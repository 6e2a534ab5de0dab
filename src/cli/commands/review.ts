/** The `review` command: lists the candidates best first, or with `--rules` the rules. @module */
import { findProject } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { rankedRows, readyRows } from "../../ledger/views/rows.ts";
import { oneLine } from "../../text/shorten.ts";
import { writtenPlaces } from "../../skill/installed/survey.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";
import { groupBy } from "../../text/collections.ts";

const CLOSEST = 5;

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  if (args.has("rules")) return await (await import("../print/rules.ts")).printRules(context);
  const limit = args.number("limit");
  const { rows, recurrence } = await withLedger(host, term.warn, async (ledger) => {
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
  const closest = rows.filter((row) => row.status === "candidate")
    .sort((a, b) => b.occurrences - a.occurrences).slice(0, limit ?? CLOSEST);
  const shown = wanted.length > 0 ? wanted : closest;
  if (shown.length === 0) {
    return term.print("No candidate is open. `skill-ledger review --all` lists the decided ones.");
  }
  if (wanted.length === 0) {
    term.print(`Nothing is ready yet: that takes ${counted(recurrence, "run")}. The closest:\n`);
  }
  const listed = new Set(shown);
  const forms = groupBy(rows.filter((row) => row.ready && !listed.has(row)), (row) => row.repeats);
  printRows(term, shown, ({ id, written }) =>
    [
      written && `already in ${oneLine(written, 80)}`,
      forms.has(id) &&
      `other forms: ${forms.get(id)!.slice(0, 4).map((row) => short(row.id)).join(", ")}`,
    ].filter(Boolean).join("; "));
  const more = rows.length > shown.length ? `${rows.length - shown.length} more with --all. ` : "";
  term.tell(`\n${more}Next: skill-ledger show ${short(shown[0].id)}`);
}
