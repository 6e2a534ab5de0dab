/** The runs of one procedure as one template: fixed steps, optional steps and parameters. @module */
import type { Step, StepKind } from "../../session/types.ts";
import type { Action } from "../action/action.ts";
import type { Purpose } from "../action/purpose.ts";
import { align, type Column } from "./align.ts";
import { fill } from "./fill.ts";
import { parameterise, type Pattern, type Variable } from "./parameters.ts";
import { VERSION } from "./pieces.ts";
import { withSurroundings } from "./surroundings.ts";
import { leadingForm, leadingSteps } from "./variants.ts";
import { runStepsOf, type Source } from "./template_steps.ts";

export interface TemplateStep {
  /** The command, path or arguments, with inputs as `<name>`. */
  text: string;
  kind: StepKind;
  tool: string;
  /** Some runs do without it. */
  optional: boolean;
  /** How many runs have it, and in how many it is known to have worked. */
  runs: number;
  succeeded: number;
  purpose: Purpose;
  destructive: string | null;
  /** One for each run that has it, oldest first. A variant spells the step in another way. */
  uses: { run: number; step: Step; action: Action; variant: boolean }[];
}

export interface Parameter {
  name: string;
  /** The distinct values seen, oldest first. */
  values: string[];
}

export interface Template {
  steps: TemplateStep[];
  parameters: Parameter[];
  /** For each run, the value of each parameter that it shows. */
  bindings: Map<string, string>[];
}

/** Takes the runs oldest first; where they disagree evenly or by date, the recent ones lead. */
export function generalise(works: readonly Source[]): Template {
  const columns = leadingSteps(align(works.map(runStepsOf)), works.length);
  return templateOf(columns, works.length, (steps) => steps.reduce(joinLine, []));
}

/** A step for each column, unless `join` makes fewer of them. */
export function templateOf(
  columns: readonly Column[],
  runs: number,
  join = (steps: TemplateStep[]): TemplateStep[] => steps,
): Template {
  const forms = columns.map(leadingForm).map(withSurroundings);
  const { patterns, variables } = parameterise(forms, runs);
  const steps = join(
    columns.map((column, place) => stepOf(column, forms[place], patterns[place], runs)),
  );
  const used = variables.filter(({ name }) => steps.some(({ text }) => text.includes(`<${name}>`)));
  return {
    steps,
    parameters: used.map(parameterOf),
    bindings: Array.from({ length: runs }, (_, run) =>
      new Map(used.flatMap((variable) => {
        const value = variable.values.get(run) ?? versionInVariant(steps, variable, run);
        return value === undefined ? [] : [[variable.name, value]];
      }))),
  };
}

/** A run that spells a step in its own way binds nothing there, but a version is plain to see. */
function versionInVariant(
  steps: TemplateStep[],
  { name }: Variable,
  run: number,
): string | undefined {
  if (name !== "version") return undefined;
  return steps.filter(({ text }) => text.includes(`<${name}>`)).flatMap(({ uses }) => uses)
    .filter((use) => use.run === run).map(({ action }) => VERSION.exec(action.text)?.[0])
    .find(Boolean);
}

function parameterOf({ name, values }: Variable): Parameter {
  const inOrder = [...values].sort(([a], [b]) => a - b).map(([, value]) => value);
  return { name, values: [...new Set(inOrder)] };
}

function stepOf(column: Column, form: Column, patterns: Pattern[], runs: number): TemplateStep {
  const { action } = form[0];
  const fills = new Map<string, string>();
  patterns.forEach((pattern, index) => {
    const text = pattern.map((one) => typeof one === "string" ? one : `<${one.name}>`).join("");
    if (text !== action.values[index].text) fills.set(action.values[index].text, text);
  });
  return {
    text: fill(action, fills),
    kind: action.step.kind,
    tool: action.step.tool,
    optional: column.length < runs,
    runs: column.length,
    succeeded: column.filter(({ all }) => all.some(({ step }) => step.outcome === "ok")).length,
    purpose: action.purpose,
    destructive: action.destructive,
    uses: column.map(({ run, action }) => (
      { run, step: action.step, action, variant: !form.some((cell) => cell.run === run) }
    )).reverse(),
  };
}

/**
 * Commands that cannot stand alone each have their whole line as text, and one that is fed by a
 * pipe, or needs an earlier `cd`, has all that comes before it. Either is one step.
 */
function joinLine(steps: TemplateStep[], next: TemplateStep): TemplateStep[] {
  const last = steps.at(-1);
  const [earlier, later] = [last, next].map((step) => step?.uses.findLast((use) => !use.variant));
  const sameLine = earlier?.step === later?.step && earlier?.action.text === later?.action.text;
  const feeds = earlier?.step === later?.step &&
    earlier && later?.action.text.startsWith(earlier.action.text);
  if (!last || last.tool !== next.tool || (!sameLine && !feeds && last.text !== next.text)) {
    return [...steps, next];
  }
  const leads = next.purpose === "change" || last.purpose === "look" ? next : last;
  const text = feeds ? next.text : leads.text;
  const destructive = last.destructive ?? next.destructive;
  return [...steps.slice(0, -1), { ...leads, text, destructive }];
}
