/**
 * Chooses the form in which a draft gives a command. A word that the other sessions did not type
 * is one occasion's, whatever it looks like: a branch, a test's name, a message in unusual quotes.
 *
 * @module
 */
import type { Purpose } from "../../../detect/action/purpose.ts";
import { fill } from "../../../detect/generalise/fill.ts";
import { nameFor } from "../../../detect/generalise/names.ts";
import { withoutMessages } from "../../../detect/generalise/past_values.ts";
import { VERSION } from "../../../detect/generalise/pieces.ts";
import type { Template } from "../../../detect/generalise/template.ts";
import type { Work } from "../../../session/run.ts";
import { groupBy } from "../../../text/collections.ts";
import { GAP } from "../../../text/shorten.ts";
import { splitWords } from "../../../text/words.ts";
import { claimsOf } from "../../check/command_match.ts";
import { evidenceFor } from "../../check/evidence.ts";
import { INPUT } from "../../document/commands.ts";
import { forProgram, inputsIn, isGuessed, isVague, namedValues, unclearInputs } from "./inputs.ts";
import { withInputs } from "./persons_words.ts";
import { portable } from "./portable.ts";
import { hasWorked, MAIN, runsWith, sessionsWith, type Use } from "./uses.ts";

/** A word is the step's own when two sessions typed it, and this share of those that have the step. */
const SHARE = 0.25;
const USUAL = 0.4;
const WORD_WITH_INPUT = new RegExp(`\\w{0,40}${INPUT.source}\\w*`, "g");
/** Any way to lay out an answer will do. */
const LAYOUT = /(?<= (?:--jq|-q|--json) )(?:'[^']*'|[\w,.]+)/g;
const CUT_OUTPUT = /(?: 2>&1)?(?: \| (?:head|tail) -[n\d ]{1,9})?$/;
const FLAG = / --?[a-z][\w-]*(?:=[a-z]+)?(?= |$)/g;
const ONLY_ASSIGNS = /^\w+="?\$\([^\n;&]*\)"?$/;
/** Runs also count comments and list their ids, but the step is there to read them. */
const READS_COMMENTS = /^GET (?:graphql|\S+\/(?:comments|reviews))$/;
const WHOLE_BODY = /\bbody\b(?! ?\||\[)|^(?!.* (?:--jq|-q|-f) )/;
const TARGET_BRANCH = new RegExp(
  `(?<=git push(?: -\\S+){0,3} \\w+ |--branch |git (?:rebase|merge) (?:\\w+/)?)${MAIN}(?= |$)`,
);
const OWN_WORDS_OF_CHECK = 1;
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

/**
 * A recorded command with an input for each value that the request named. Where it still has words
 * of its own occasion, the run's other inputs are put in, and then new ones where they can be named.
 */
function opened(
  { action, run }: Use,
  template: Template,
  named: readonly string[],
  isShared: (text: string) => boolean,
): { form: string; isGuess: boolean } {
  const isHistory = action.verb === "git log";
  const text = portable(
    withoutMessages(isHistory ? action.text.replace(VERSION, "<previous-version>") : action.text),
  );
  const plain = withInputs(text, template, run, (value) => named.includes(value.toLowerCase()));
  if (isShared(plain) && action.verb !== "git add") return { form: plain, isGuess: false };
  const general = (words: string): string =>
    withInputs(portable(words), template, run, (value) => !isShared(value));
  const fills = new Map<string, string>();
  action.values.forEach(({ text, option }, index) => {
    const isFiles = action.verb === "git add" && text !== ".";
    const stays = /^--(?:jq|json)$/.test(option) || /['"\n]/.test(text) || isShared(general(text));
    const isSetting = action.purpose === "check" && option.startsWith("--") &&
      /^[a-z\d]{1,12}$/.test(text);
    if ((stays || isSetting) && !isFiles) return;
    const place = { action, index, previous: "", before: "", texts: [text] };
    const name = forProgram(nameFor([place]), action.verb);
    if (!isVague(name) && ![...fills.values()].includes(`<${name}>`)) fills.set(text, `<${name}>`);
  });
  return {
    form: general(fill({ ...action, text: plain }, fills)),
    isGuess: fills.size > 0 && action.verb !== "git add",
  };
}

/** The main branch is a target like any other, unless the runs agree on it; for a push, all of them. */
function withOpenBranch(form: string, uses: readonly Use[]): string {
  const [branch] = TARGET_BRANCH.exec(form) ?? [];
  const naming = uses.filter(({ action }) => branch && splitWords(action.text).includes(branch));
  const needed = runsWith(uses) * (form.includes("git push") ? 1 : 2 / 3);
  return runsWith(naming) >= needed ? form : form.replace(TARGET_BRANCH, "<branch>");
}

/** What of a form must be in the step's own words. A query or a check harms nothing by a flag. */
function essenceOf(form: string, purpose: Purpose): string {
  if (purpose === "query") return form.replace(LAYOUT, "").replace(FLAG, "");
  return purpose === "check" ? form.replace(FLAG, "") : form;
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
  const [worked, { purpose, destructive, verb }] = [uses.filter(hasWorked), uses.at(-1)!.action];
  const sharesOf = sharesIn(uses);
  const isShared = (form: string): boolean => !sharesOf(form).includes(0);
  // A check that is too narrow does no harm, and is more use than none.
  const leeway = purpose === "check" ? OWN_WORDS_OF_CHECK : 0;
  const strangeness = (form: string): number =>
    sharesOf(essenceOf(form, purpose)).filter((share) => share === 0).length;
  const isFit = (form: string): boolean =>
    isWhole(form) && !ONLY_ASSIGNS.test(form) && !form.includes("><") &&
    strangeness(form) <= leeway &&
    unclearInputs({ kind: "shell", text: form }, template).length === 0;
  const named = namedValues(runs, template);
  const typed = worked.toReversed().map((use) => (
    { ...use, ...opened(use, template, named, (text) => isShared(essenceOf(text, purpose))) }
  ));
  const recorded = groupBy(typed, ({ form }) => form.replace(CUT_OUTPUT, ""));
  const own = text?.replace(CUT_OUTPUT, "");
  const isQuery = purpose === "query";
  /** The lower the better, the first figure deciding. */
  const rankOf = (form: string): number[] => [
    strangeness(form),
    claimsOf(form).length,
    inputsIn(form).filter((name) => /-\d$/.test(name)).length,
    Number(
      isQuery && READS_COMMENTS.test(verb) && (!WHOLE_BODY.test(form) || form.includes("[0:")),
    ),
    Number(isQuery && READS_COMMENTS.test(verb) && !form.includes(" --paginate")),
    Number(recorded.get(form)?.every(({ isGuess }) => isGuess) ?? inputsIn(form).some(isGuessed)),
    // Of queries, the one that asks for most of what the runs asked for.
    isQuery ? -sharesOf(form).reduce((sum, share) => sum + share - USUAL, 0) : 0,
    Number(form !== own),
    -runsWith(recorded.get(form) ?? []),
    form.length,
  ];
  const forms = [...new Set([...own ? [own] : [], ...recorded.keys()])].filter(isFit)
    .map((form) => ({ form, rank: rankOf(form) }))
    .sort((a, b) => a.rank.map((figure, at) => figure - b.rank[at]).find(Boolean) ?? 0)
    .slice(0, MOST_FORMS).map(({ form }) => withOpenBranch(form, worked));
  if (isQuery) return forms[0];
  // Words that are each usual can still make a command that one run alone tried.
  const needed = Math.min(runsWith(worked), Math.max(2, runsWith(worked) * SHARE));
  const isUsual = (form: string): boolean =>
    purpose !== "change" || sharesOf(form).every((share) => share >= USUAL);
  return forms.find((form) => (evidenceFor([form], runs)[0]?.ran ?? Infinity) >= needed) ??
    (destructive ? undefined : forms.find(isUsual));
}
