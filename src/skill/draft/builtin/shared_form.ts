/**
 * Chooses the form in which a draft gives a command. A word that the other sessions did not type
 * is one occasion's, whatever it looks like: a branch, a test's name, a message in unusual quotes.
 *
 * @module
 */
import { changes } from "../../../detect/action/action.ts";
import type { Template, TemplateStep } from "../../../detect/generalise/template.ts";
import type { Run } from "../../../session/run.ts";
import { groupBy } from "../../../text/collections.ts";
import { splitWords } from "../../../text/words.ts";
import { evidenceFor } from "../../check/evidence.ts";
import { INPUT } from "../../document/commands.ts";
import { unclearInputs } from "./inputs.ts";
import { portable } from "./portable.ts";

/** A word is the step's own when two sessions typed it, and this share of those that have the step. */
const SHARE = 0.25;
const WORD_WITH_INPUT = new RegExp(`\\w{0,40}${INPUT.source}\\w*`, "g");

/**
 * The template's text where all of its words are the step's own, else the recorded form whose rarest
 * word is commonest. Nothing when every form holds a word of one occasion.
 */
export function sharedFormOf(
  step: TemplateStep,
  text: string,
  template: Template,
  runs: readonly Run[],
): string | undefined {
  const sessions = [...groupBy(step.uses, ({ run }) => runs[run].session).values()];
  const typed = (sessions.length > 1 ? sessions : step.uses.map((use) => [use]))
    .map((uses) => new Set(uses.flatMap((use) => splitWords(use.step.text))));
  const needed = Math.min(typed.length, Math.max(2, typed.length * SHARE));
  const supportOf = (form: string): number =>
    splitWords(form.replace(WORD_WITH_INPUT, " ")).reduce(
      (least, word) => Math.min(least, typed.filter((words) => words.has(word)).length),
      typed.length,
    );
  const isClear = unclearInputs({ kind: "shell", text }, template).length === 0;
  // Words that are each usual can still make a command that one run alone tried.
  const isTried = (form: string): boolean =>
    !step.uses.some(({ action }) => changes(action)) ||
    (evidenceFor([form], runs)[0]?.ran ?? Infinity) >= Math.min(2, step.runs);
  if (isClear && supportOf(text) >= needed && isTried(text)) return text;
  return step.uses.map(({ action }) => portable(action.text)).reverse()
    .map((form) => ({ form, support: supportOf(form) }))
    .filter(({ support }) => support >= needed)
    .sort((a, b) => b.support - a.support).find(({ form }) => isTried(form))?.form;
}
