/** A mined procedure as `mine` reports it. This shape is the JSON that scripts rely on. @module */
import type { TemplateStep } from "../../detect/generalise/template.ts";
import { counted } from "../../system/plural.ts";
import type { Placed } from "./place.ts";

export interface Offer {
  /** The template of each step, with inputs as `<name>`. */
  steps: string[];
  parameters: string[];
  /** In how many runs it was done. */
  support: number;
}

export function offerOf({ procedure: { template, parts } }: Placed): Offer {
  return {
    steps: template.steps.map(stepText),
    parameters: template.parameters.map(({ name }) => name),
    support: parts.length,
  };
}

/** A command stands for itself. Any other step is named by its tool. */
export function stepText({ kind, tool, text }: TemplateStep): string {
  return kind === "shell" ? text : `${tool} ${text}`;
}

/** Why it is taken for a procedure, in plain words. */
export function evidenceFor(placed: Placed): string[] {
  const { procedure: { parts, handsOver }, runs, known } = placed;
  const days = new Set(runs.map(({ at, session }) => at.slice(0, 10) || session)).size;
  const asked = parts.filter(({ tally }) => tally.asked > 0).length;
  return [
    `${counted(parts.length, "run")} on ${counted(days, "day")}`,
    asked > 0 && `asked for in ${asked}`,
    handsOver && "a value passes between its steps",
    known.length > 0 && `joins a candidate that has ${counted(known[0].members.length, "run")}`,
  ].filter((reason) => reason !== false);
}
