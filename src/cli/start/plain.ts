/** `start` without a terminal: imports, and prints what it found and the next command. @module */
import { evidenceFor } from "../../guide/evidence.ts";
import { doubtfulProjects } from "../../guide/joins.ts";
import { newFirst, type Shortlist, shortlistOf } from "../../guide/shortlist.ts";
import { instructionFor } from "../../guide/updates.ts";
import { noteListed } from "../../guide/visits.ts";
import { short } from "../../ledger/format/paths.ts";
import { readLedger } from "../../ledger/open.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Context } from "../command.ts";
import { columns } from "../print/columns.ts";
import { printRows } from "../print/rows.ts";
import type { Terminal } from "../print/terminal.ts";
import { historyText, readHistory } from "./history.ts";

const [MOST_PROCEDURES, MOST_RULES, MOST_QUOTES] = [10, 5, 3];

type Found = Omit<Shortlist, "unlikely">;

function nextCommand({ procedures: [first], closest, rules: [rule], sessions }: Found): string {
  if (first?.drafted) return `skill-ledger show ${short(first.id)}`;
  if (first) return `skill-ledger draft ${short(first.id)} --with builtin --apply`;
  if (rule) return `skill-ledger adopt ${short(rule.id)}`;
  if (closest.length > 0) return `skill-ledger show ${short(closest[0].id)}`;
  return sessions > 0 ? "skill-ledger mine --with agent" : "skill-ledger install --user";
}

function printList(
  term: Terminal,
  { procedures, closest, rules, updates, sessions }: Found,
): void {
  for (const { name, lessons } of updates) {
    term.print(`\nThe skill ${name} needs an update:`);
    for (const { text } of lessons) term.print(`  - ${text}`);
  }
  if (procedures.length + closest.length > 0) {
    term.print(
      procedures.length > 0 ? "\nProcedures" : "\nNothing repeats often yet. The closest:",
    );
    printRows(term, [...procedures, ...closest], ({ reasons }) => reasons.slice(0, 2).join("; "));
  } else if (sessions > 0) term.print("\nNo procedure looks worth a skill yet.");
  if (rules.length === 0) return;
  term.print("\nRules");
  term.print(columns([
    ["ID", "SESSIONS", "PROJECT", "RULE"],
    ...rules.map(({ id, sessions, project, text }) => [
      short(id),
      String(sessions).padStart(8),
      oneLine(project, 24),
      oneLine(text, 100),
    ]),
  ]));
}

export async function report(context: Context, paths: string[]): Promise<void> {
  const { args, host, term } = context;
  const imported = await readHistory(context, paths, term.warn);
  const found = await readLedger(host, imported ? () => {} : term.warn, async (ledger) => {
    const { unlikely: _, ...list } = await shortlistOf(ledger);
    // An agent shows the JSON to the person, and marks what is new. The text may go to a log.
    if (args.has("json")) noteListed(host, [...list.procedures, ...list.rules]);
    const best = (all: Shortlist["procedures"]) =>
      newFirst(all).slice(0, MOST_PROCEDURES).map((one) => {
        const { requests, steps } = evidenceFor(ledger, ledger.state.candidates.get(one.id)!);
        return { ...one, requests: requests.slice(0, MOST_QUOTES), steps: steps.slice(0, 8) };
      });
    return {
      ...list,
      procedures: best(list.procedures),
      closest: best(list.closest),
      rules: newFirst(list.rules).slice(0, MOST_RULES).map(({ quotes, said, ...rule }) => (
        { ...rule, quotes: quotes.slice(0, MOST_QUOTES), said: said.slice(0, MOST_QUOTES) }
      )),
      updates: list.updates.map((one) => ({ ...one, instruction: instructionFor(one) })),
      doubtful_projects: doubtfulProjects(ledger),
    };
  });
  const next = nextCommand(found);
  if (args.has("json")) return term.json({ imported: imported?.sessions ?? 0, ...found, next });
  term.print(historyText(imported));
  printList(term, found);
  if (found.doubtful_projects.length > 0) {
    term.print("\nSome projects may be one repository; `skill-ledger projects` shows which.");
  }
  term.print(`\nNext: ${next}`);
  term.tell("At a terminal, `skill-ledger start` leads on from here to an installed skill.");
}
