/**
 * Chooses the form in which a draft gives a command. A word that the other sessions did not type
 * is one occasion's, whatever it looks like: a branch, a test's name, a message in unusual quotes.
 *
 * @module
 */
import { fill } from "../../../detect/generalise/fill.ts";
import { nameFor } from "../../../detect/generalise/names.ts";
import { withoutMessages } from "../../../detect/generalise/past_values.ts";
import type { Template } from "../../../detect/generalise/template.ts";
import type { Work } from "../../../session/run.ts";
import { groupBy } from "../../../text/collections.ts";
import { GAP } from "../../../text/shorten.ts";
import { splitWords } from "../../../text/words.ts";
import { claimsOf } from "../../check/command_match.ts";
import { evidenceFor } from "../../check/evidence.ts";
import { INPUT } from "../../document/commands.ts";
import { forProgram, inputsIn, isVague, unclearInputs } from "./inputs.ts";
import { withInputs } from "./persons_words.ts";
import { portable } from "./portable.ts";
import { hasWorked, runsWith, sessionsWith, type Use } from "./uses.ts";

/** A word is the step's own when two sessions typed it, and this share of those that have the step. */
const SHARE = 0.25;
const WORD_WITH_INPUT = new RegExp(`\\w{0,40}${INPUT.source}\\w*`, "g");
/** Any way to lay out an answer will do. */
const LAYOUT = /(?<= (?:--jq|-q|--json) )(?:'[^']*'|[\w,.]+)/g;
const CUT_OUTPUT = /(?: 2>&1)?(?: \| (?:head|tail) -[n\d ]{1,9})?$/;
const FLAG = / --?[a-z][\w-]*(?:=[a-z]+)?(?= |$)/g;
const ONLY_ASSIGNS = /^\w+="?\$\([^\n;&]*\)"?$/;
const MOST_FORMS = 12;

/** A command that was too long to record whole never ran in the form that is left of it. */
function isWhole(command: string): boolean {
  return !command.includes(GAP) && !command.endsWith("…");
}

/** For each word of a text, the share of the sessions that typed it in this step; 0 if too few did. */
function sharesIn(uses: readonly Use[]): (text: string) => number[] {
  const isOneSession = sessionsWith(uses) === 1;
  const typed = [...groupBy(uses, ({ session, run }) => isOneSession ? run : session).values()]
    .map((same) => new Set(same.flatMap(({ action }) => splitWords(action.text))));
  const needed = Math.min(typed.length, Math.max(2, typed.length * SHARE));
  return (text) =>
    [...new Set(splitWords(text.replace(WORD_WITH_INPUT, " ")))]
      .map((word) => typed.filter((words) => words.has(word)).length)
      .map((count) => count < needed ? 0 : count / typed.length);
}

/** A recorded command with an input for each value of its own occasion that can be given a name. */
function opened(
  { action, run }: Use,
  template: Template,
  isShared: (text: string) => boolean,
): string {
  const general = (text: string): string => withInputs(portable(text), template, run);
  const fills = new Map<string, string>();
  action.values.forEach(({ text, option }, index) => {
    if (/^--(?:jq|json)$/.test(option)) return;
    const isFiles = action.verb === "git add" && text !== ".";
    if (!isFiles && (/['"\n]/.test(text) || isShared(general(text)))) return;
    const name = forProgram(
      nameFor([{ action, index, previous: "", before: "", texts: [text] }]),
      action.verb,
    );
    if (!isVague(name) && ![...fills.values()].includes(`<${name}>`)) fills.set(text, `<${name}>`);
  });
  const text = withoutMessages(action.text);
  const plain = general(text);
  return isShared(plain) && action.verb !== "git add"
    ? plain
    : general(fill({ ...action, text: portable(text) }, fills));
}

/**
 * `text`, the template's form, where all of its words are the step's own. Else the recorded form that
 * most runs had, and nothing when every form holds a word of one occasion.
 */
export function sharedFormOf(
  uses: readonly Use[],
  text: string | undefined,
  template: Template,
  runs: readonly Work[],
): string | undefined {
  const worked = uses.filter(hasWorked);
  const sharesOf = sharesIn(uses);
  const isShared = (form: string): boolean => !sharesOf(form).includes(0);
  const isQuery = uses.every(({ action }) => action.purpose === "query");
  const isCheck = uses.every(({ action }) => action.purpose === "check");
  const isFit = (form: string): boolean =>
    isWhole(form) && !ONLY_ASSIGNS.test(form) && isShared(
      isQuery
        ? form.replace(LAYOUT, "").replace(FLAG, "")
        : isCheck
        ? form.replace(FLAG, "")
        : form,
    ) &&
    unclearInputs({ kind: "shell", text: form }, template).length === 0;
  const fullness = (form: string): number =>
    sharesOf(form).reduce((sum, share) => sum + share - SHARE, 0);
  const recorded = groupBy(
    worked.toReversed(),
    (use) => opened(use, template, isShared).replace(CUT_OUTPUT, ""),
  );
  const usage = (form: string): number => runsWith(recorded.get(form) ?? []);
  const own = text?.replace(CUT_OUTPUT, "");
  const forms = [...new Set([...own ? [own] : [], ...recorded.keys()])].filter(isFit).sort((a, b) =>
    claimsOf(a).length - claimsOf(b).length ||
    (isQuery && !(a === own && inputsIn(a).length > inputsIn(b).length)
      ? fullness(b) - fullness(a)
      : 0) ||
    Number(b === own) - Number(a === own) || usage(b) - usage(a) || a.length - b.length
  ).slice(0, MOST_FORMS);
  // Words that are each usual can still make a command that one run alone tried.
  const isTried = (form: string): boolean =>
    (evidenceFor([form], runs)[0]?.ran ?? Infinity) >= Math.min(2, runsWith(worked));
  if (isQuery) return forms[0];
  return forms.find(isTried) ??
    (uses.some(({ action }) => action.destructive) ? undefined : forms[0]);
}
