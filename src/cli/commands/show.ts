/** The `show` command: prints one candidate with its steps, effects, runs and decisions. @module */
import {
  candidateView,
  type DecisionView,
  type Detail,
  detailOf,
  type RunView,
  whyOf,
} from "../../ledger/views/detail.ts";
import { findRule } from "../../curate/rules/current.ts";
import { shownValue } from "../../detect/generalise/past_values.ts";
import { findCandidate, scopeOfId } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { readLedger } from "../../ledger/open.ts";
import { rankedRows } from "../../ledger/views/rows.ts";
import { oneLine } from "../../text/shorten.ts";
import { draftPathsOf } from "../../skill/draft/stored.ts";
import { writtenPlaces } from "../../skill/installed/inventory.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { printRule } from "../print/rules.ts";
import type { Terminal } from "../print/terminal.ts";

const WIDTH = 110;
/** How many occurrences the short form compares, which bounds its cost. */
const COMPARED = 50;
const MOST = { steps: 25, runs: 8, prompts: 3, names: 8, values: 3, decisions: 8 };

type Shown = Detail & { written: string | null };

function some(items: string[], most: number): string {
  const more = items.length > most ? `, and ${items.length - most} more` : "";
  return items.slice(0, most).map((item) => oneLine(item, 60)).join(", ") + more;
}

function stepLine({ tool, text }: { tool: string; text: string }): string {
  return oneLine(
    /bash|shell/i.test(tool) || text.startsWith(tool) ? text : `${tool} ${text}`,
    WIDTH,
  );
}

function printSection(term: Terminal, heading: string, lines: (string | false)[]): void {
  const shown = lines.filter(Boolean).map((line) => `  ${line}`);
  if (shown.length > 0) term.print(`\n${term.paint("bold", heading)}\n${shown.join("\n")}`);
}

function decisionLine({ kind, by, who, machine, at }: DecisionView): string {
  const how = by === "auto" ? "automatically for" : "by";
  return oneLine(`${kind}, ${how} ${who} on ${machine}, ${at.slice(0, 10)}`, WIDTH);
}

function printHead(term: Terminal, detail: Shown): void {
  const { id, status, ready, project, occurrences, hint, description, note, draft, written } =
    detail;
  const facts = [id, ready ? "ready" : status, counted(occurrences, "run"), project, hint];
  term.print(`${term.paint("bold", detail.title)}\n${facts.filter(Boolean).join(" · ")}`);
  if (description) term.print(description);
  if (written) term.print(`Already written down in ${oneLine(written, WIDTH)}`);
  if (detail.decided) term.print(`Last decision: ${decisionLine(detail.decided)}`);
  for (const lost of detail.opposed) {
    term.print(
      `${term.paint("yellow", "Opposed")}: ${decisionLine(lost)}. Decide again to settle it.`,
    );
  }
  if (note) term.print(`Note: ${note}`);
  if (draft) term.print(`Draft: ${draft}`);
}

function runLines(term: Terminal, run: RunView, all: boolean): string[] {
  const failed = run.steps.filter(({ outcome }) => outcome === "failed").length;
  const size = counted(run.steps.length, "step") + (failed > 0 ? `, ${failed} failed` : "");
  const prompts = all ? run.prompts : run.prompts.slice(0, MOST.prompts);
  const hidden = run.prompts.length - prompts.length;
  return [
    `${term.paint("cyan", short(run.id))}  ${run.at.slice(0, 10)}  ${run.agent}  ${size}` +
    term.paint("dim", `  turn ${short(run.occurrence)}`),
    ...prompts.map((prompt) => `  > ${oneLine(prompt, WIDTH)}`),
    ...hidden > 0 ? [term.paint("dim", `  … ${counted(hidden, "more prompt")}`)] : [],
    ...all ? run.steps.map((step) => `  ${step.outcome.padEnd(7)} ${stepLine(step)}`) : [],
  ];
}

function printDetail(term: Terminal, detail: Shown, all: boolean): void {
  const { steps, effects, runs, occurrences, decisions } = detail;
  printHead(term, detail);
  const which = runs.length < occurrences ? `latest ${runs.length} runs` : "runs";
  const heading = occurrences > 1 ? `Steps that the ${which} share` : "Steps";
  const shownSteps = all ? steps : steps.slice(0, MOST.steps);
  printSection(term, heading, [
    ...shownSteps.map((step, index) =>
      `${String(index + 1).padStart(2)}. ${stepLine(step)}` +
      (step.runs < runs.length ? term.paint("dim", `  (${step.runs} of ${runs.length} runs)`) : "")
    ),
    steps.length > shownSteps.length && `… ${steps.length - shownSteps.length} more with --all`,
  ]);
  const most = all ? Infinity : MOST.names;
  printSection(
    term,
    "Inputs",
    detail.parameters.slice(0, most).map(({ name, values }) =>
      `<${name}>  ${some(values.map(shownValue).reverse(), all ? Infinity : MOST.values)}`
    ),
  );
  printSection(term, "Effects", [
    effects.commands.length > 0 && `Runs: ${some(effects.commands, most)}`,
    effects.writes.length > 0 && `Writes: ${some(effects.writes, most)}`,
    ...effects.destructive.slice(0, most).map(({ text, why }) =>
      `${term.paint("red", "Destructive")} (${why}): ${oneLine(text, WIDTH - 30)}`
    ),
    effects.destructive.length > most &&
    `… ${effects.destructive.length - most} more destructive steps with --all`,
  ]);
  const shownRuns = all ? runs : runs.slice(-MOST.runs);
  printSection(term, "Runs", [
    occurrences > shownRuns.length && `… ${occurrences - shownRuns.length} earlier with --all`,
    ...shownRuns.flatMap((run) => runLines(term, run, all)),
  ]);
  const latest = all ? decisions : decisions.slice(-MOST.decisions);
  printSection(term, "Decisions", [
    decisions.length > latest.length && `… ${decisions.length - latest.length} earlier with --all`,
    ...latest.map(decisionLine),
  ]);
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const most = ["all", "json", "why"].some((flag) => args.has(flag)) ? Infinity : COMPARED;
  const found = await readLedger(host, term.warn, async (ledger) => {
    const rule = await findRule(ledger, args.words[0]);
    if (rule) return void await printRule(context, ledger, rule);
    const candidate = findCandidate(ledger.state, args.words[0]);
    const places = await writtenPlaces(ledger);
    const view = candidateView(ledger, candidate, draftPathsOf(ledger, candidate), most);
    const detail = { ...detailOf(view), written: places.get(candidate.id) ?? null };
    if (!args.has("why")) return { detail };
    const rows = rankedRows(ledger.state, ledger.settings.recurrence, places);
    return { detail, why: whyOf(ledger.state, view, rows) };
  }, args.has("why") ? undefined : scopeOfId(args.words[0]));
  if (!found) return;
  const { detail, why } = found;
  if (args.has("json")) return term.json({ ...detail, why });
  printDetail(term, detail, args.has("all"));
  printSection(term, "Why", why ?? []);
  const id = short(detail.id);
  if (detail.status === "candidate") {
    term.tell(`\nNext: skill-ledger promote ${id}, or dismiss ${id}`);
  } else if (detail.status === "promoted" && !detail.draft) {
    term.tell(`\nNext: skill-ledger draft ${id}`);
  }
}
