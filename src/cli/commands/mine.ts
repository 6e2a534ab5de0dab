/** The `mine` command: finds procedures, with a model or without. @module */
import { findInProject } from "../../curate/find/builtin.ts";
import { type PassOptions, planPass, runPass } from "../../curate/find/model/pass.ts";
import { applyFindings, titleOf } from "../../curate/mine/apply.ts";
import { findProcedures, type Placed } from "../../curate/mine/findings.ts";
import { evidenceFor, offerOf, stepText } from "../../curate/mine/offer.ts";
import { shownValue } from "../../detect/generalise/past_values.ts";
import { DEFAULT_LIMITS } from "../../detect/mine/pattern.ts";
import { short } from "../../ledger/format/paths.ts";
import { findProject } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import { oneLine } from "../../text/shorten.ts";
import { UsageError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Args, Context } from "../command.ts";
import { printPass, printPlan } from "../print/model_pass.ts";
import type { Terminal } from "../print/terminal.ts";

const WIDTH = 110;
const MOST_VALUES = 3;
const LONGEST_SPAN = 500;
const INTERRUPTED = 130;

function limit(args: Args, flag: string, fallback: number, most = Infinity): number {
  const value = args.number(flag) ?? fallback;
  if (Number.isInteger(value) && value >= 2 && value <= most) return value;
  const range = most === Infinity ? "of 2 or more" : `from 2 to ${most}`;
  throw new UsageError(`--${flag} needs a whole number ${range}, as in --${flag} ${fallback}.`);
}

function printOffer(term: Terminal, placed: Placed): void {
  const { id, project, procedure: { template, parts } } = placed;
  const steps = template.steps.map((step, index) =>
    `  ${String(index + 1).padStart(2)}. ${oneLine(stepText(step), WIDTH)}` +
    (step.optional ? term.paint("dim", `  (${step.runs} of ${parts.length} runs)`) : "") +
    (step.destructive ? term.paint("red", `  (${step.destructive})`) : "")
  );
  const inputs = template.parameters.map(({ name, values }) => {
    const recent = values.slice(-MOST_VALUES).reverse().map((value) =>
      oneLine(shownValue(value), 30)
    );
    return `      <${name}>  ${recent.join(", ")}${values.length > MOST_VALUES ? ", …" : ""}`;
  });
  term.print([
    `${term.paint("cyan", short(id))}  ${term.paint("bold", titleOf(placed))}`,
    `  ${[oneLine(project.name, 24), ...evidenceFor(placed)].join(" · ")}`,
    ...steps,
    ...inputs.map((line) => term.paint("dim", line)),
    "",
  ].join("\n"));
}

async function withModel(
  { args, host, term }: Context,
  kind: PassOptions["kind"],
): Promise<number> {
  const options: PassOptions = {
    kind,
    project: args.text("project"),
    again: args.has("again"),
    timeout: args.number("timeout"),
    warn: term.warn,
    // An answer takes minutes, so every step gets a line of its own.
    progress: (text) => term.tell(text),
  };
  if (!args.has("apply")) {
    printPlan(term, await planPass(host, options), args.has("json"));
    return 0;
  }
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const signals = ["SIGINT", "SIGTERM"] as const;
  for (const signal of signals) Deno.addSignalListener(signal, abort);
  try {
    printPass(term, await runPass(host, { ...options, signal: stop.signal }), args.has("json"));
    return 0;
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    term.tell("Interrupted. Nothing was stored; the same command goes on from the last answer.");
    return INTERRUPTED;
  } finally {
    for (const signal of signals) Deno.removeSignalListener(signal, abort);
  }
}

/** Brings the builtin finder's candidates up to date, as after an upgrade. */
function findByWording({ args, host }: Context): Promise<string | null> {
  return withLedger(host, () => {}, (ledger) => {
    const name = args.text("project");
    const projects = name ? [findProject(ledger.state, name)] : ledger.state.projects.all;
    return ledger.commit({
      subject: "mine: procedures by their requests",
      followUps: [(state) => projects.flatMap((one) => findInProject(ledger, state, one))],
    });
  });
}

async function withoutModel(context: Context): Promise<void> {
  const { args, host, term } = context;
  const apply = args.has("apply");
  const minSupport = limit(args, "min-support", DEFAULT_LIMITS.minSupport);
  const maxSpan = limit(args, "max-span", DEFAULT_LIMITS.maxSpan, LONGEST_SPAN);
  const options = { minSupport, maxSpan, project: args.text("project"), warn: term.warn };
  const regrouped = apply && await findByWording(context);
  let found = await findProcedures(host, options);
  if (apply) found = await withLedger(host, () => {}, (ledger) => applyFindings(ledger, found));
  const offers = found.filter(({ offered }) => offered);
  if (args.has("json")) return term.json(offers.map(offerOf));

  for (const offer of offers) printOffer(term, offer);
  const growing = found.filter(({ offered, fresh }) => !offered && fresh.length > 0).length;
  const summary = offers.length > 0
    ? `${apply ? "Added" : "Found"} ${counted(offers.length, "procedure")}.`
    : `Found no ${found.length > 0 ? "new " : ""}procedure in ${minSupport} or more runs.`;
  const more = ` ${counted(growing, "candidate")} ${apply ? "gained" : "would gain"} more runs.`;
  term.print(summary + (growing > 0 ? more : ""));
  if (regrouped) term.print("Regrouped the requests that repeat.");
  if (offers.length + growing > 0 || regrouped) {
    term.tell(apply ? "Next: skill-ledger review" : "Nothing was stored. Next: add --apply");
  }
}

export function run(context: Context): Promise<number | void> {
  const finder = context.args.text("with") ?? "builtin";
  if (finder === "builtin") return withoutModel(context);
  if (finder === "agent" || finder === "ollama") return withModel(context, finder);
  throw new UsageError(`--with takes builtin, ollama or agent, not "${finder}".`);
}
