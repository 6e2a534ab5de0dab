/**
 * Checks that a template, filled in with each run's values, gives that run's steps back. Nothing is
 * ever run.
 *
 * @module
 */
import { effectsOf } from "../../session/effects/effects.ts";
import { type Action, actionsOf, argumentsOf, changes } from "../action/action.ts";
import { actionsToFollow } from "../action/set_up.ts";
import type { Template, TemplateStep } from "./template.ts";
import { strictKeyOf } from "../action/same_step.ts";

export interface Mismatch {
  run: number;
  step: number;
  /** Completes "the bound step …". */
  why: string;
}

const PLACEHOLDER = /<([a-z][a-z\d-]*)>/g;
/** Text that a shell reads as one word, with or without quotes. */
const PLAIN = /^[\w./:@+=,~-]*$/;

/** A run's own spelling of a step, such as one more flag, is held to its effects alone. */
export function verify({ steps, bindings }: Template): Mismatch[] {
  return steps.flatMap((step, place) =>
    step.uses.flatMap(({ run, action, variant }) => {
      const why = differenceFrom(action, step, variant ? new Map() : bindings[run], variant);
      return why ? [{ run, step: place, why }] : [];
    })
  );
}

function differenceFrom(
  recorded: Action,
  step: TemplateStep,
  values: ReadonlyMap<string, string>,
  variant: boolean,
): string | undefined {
  const lead = step.uses.findLast((use) => !use.variant)!.action;
  if (variant) return effectDifference(lead, recorded);
  // A value with spaces or quotes goes in as a placeholder, so that no quoting has to be guessed.
  const placeholders = new Map<string, string>();
  const bind = (text: string) =>
    text.replace(PLACEHOLDER, (placeholder, name: string) => {
      const value = values.get(name);
      if (value === undefined || PLAIN.test(value)) return value ?? placeholder;
      placeholders.set(`\ue000${name}\ue001`, value);
      return `\ue000${name}\ue001`;
    });
  const unmark = (text: string) =>
    text.replace(
      /\ue000[a-z\d-]+\ue001/g,
      (placeholder) => placeholders.get(placeholder) ?? placeholder,
    );
  const bound = { ...recorded.step, text: bind(step.text) };
  const valuesOf = ({ values }: Action) =>
    values.flatMap(({ text }) => unmark(text).split(" ")).sort().join(" ");
  if (step.kind === "mcp") {
    const sameNames = argumentsOf(bound.text).length === recorded.values.length;
    const same = sameNames && valuesOf(actionsOf(bound)[0]) === valuesOf(recorded);
    return same || !changes(recorded) ? undefined : "has other arguments";
  }
  if (step.kind !== "shell") {
    const same = unmark(bound.text) === recorded.text || effectsOf(bound).writes.length === 0;
    return same ? undefined : "changes another file";
  }
  if (!changes(recorded)) return undefined;
  const program = (action: Action) => action.verb.split(" ")[0];
  const twins = actionsToFollow(bound).filter((action) => program(action) === program(recorded));
  const twin = twins.find((action) => valuesOf(action) === valuesOf(recorded));
  if (!twin) return twins.length > 0 ? "has other arguments" : "runs another command";
  if (placeholders.size === 0) return effectDifference(twin, recorded);
  // A placeholder hides what its value does, as with a statement of SQL, so the leading run stands in.
  const sameWords = twin.modifiers.join() === recorded.modifiers.join();
  return sameWords ? effectDifference(lead, recorded) : "has other effects";
}

function effectDifference(one: Action, other: Action): string | undefined {
  if (!changes(one) && !changes(other)) return undefined;
  return strictKeyOf(one) === strictKeyOf(other) ? undefined : "has other effects";
}
