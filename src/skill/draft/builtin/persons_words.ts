/** What the person said across the runs: the requests that recur, their rules, their corrections. @module */
import { actionsOf, changes } from "../../../detect/action/action.ts";
import { fileName } from "../../../detect/action/file_role.ts";
import type { Template } from "../../../detect/generalise/template.ts";
import { stemsOf } from "../../../text/words.ts";
import { type Item, memoryOf } from "../../../memory/extract.ts";
import { ownWords } from "../../../session/prompt.ts";
import type { Run } from "../../../session/run.ts";
import { oneLine } from "../../../text/shorten.ts";
import type { Turn } from "../../../session/types.ts";
import { withoutMessages } from "../../../detect/generalise/past_values.ts";
import { portable, withoutHome } from "./portable.ts";
import { aboutProcedure } from "./relevance.ts";
import { requestStems } from "../../../session/request.ts";
import { splitSentences } from "../../../text/sentences.ts";
import { correctionsIn } from "../../../memory/statement/correction.ts";
import { SAME, type Saying, type Theme, themesOf } from "./themes.ts";

export interface Said {
  /** Sentences that half of the runs have in some wording. */
  recurring: Theme[];
  rules: Theme[];
  corrections: Theme[];
}

const MOST_THEMES = 8;
const MOST_SENTENCES = 40;
const LONGEST = 600;
const SHORT_PROMPT = 300;
/** A bare slash command, or a question that asks for no work. */
const NO_CRITERION = /^\/\S+$|^(?!.*\b(?:can|could|would|will) you\b).*\?$/i;
/** Sentences that steer a conversation, or ask for what any change ends with. */
const CHATTER = new Set(stemsOf("implement following plan commit push fix continue proceed work"));

function sayingOf(words: string, run: number, turns: readonly Turn[], at: number): Saying {
  const text = withoutHome(oneLine(words, LONGEST));
  return { text, run, turn: turns[at], place: at / turns.length, stems: requestStems(text) };
}

function sentencesOf({ turns }: Run, run: number): Saying[] {
  return turns.flatMap(({ prompt }, at) =>
    splitSentences(ownWords(prompt)).map((sentence) => sentence.replace(/^`([^`]+)`$/, "$1"))
      .map((sentence) => sayingOf(sentence, run, turns, at))
  ).filter(({ text, stems }) =>
    !NO_CRITERION.test(text) && stems.some((stem) => !CHATTER.has(stem))
  ).slice(0, MOST_SENTENCES);
}

/** The commonest first, then the latest. */
function ranked(themes: Theme[]): Theme[] {
  return themes.sort((a, b) => b.runs - a.runs || b.lead.run - a.lead.run).slice(0, MOST_THEMES);
}

/** A short correction is quoted whole, since its other sentences tend to give the reason. */
function rememberedIn({ turns }: Run, run: number): Record<"rules" | "corrections", Saying[]> {
  const { constraints, rejected, corrections } = memoryOf(turns);
  const isSaid = ({ text, turn }: Item): boolean =>
    oneLine(turns[turn].prompt, Infinity).includes(oneLine(text, Infinity));
  // A rejection in a word or two does not say what was rejected.
  // An opening request, such as to roll something back, is the task and rejects nothing.
  const named = rejected.filter(({ text }) =>
    stemsOf(text).length > 1 && !ownWords(turns[0].prompt).startsWith(text)
  );
  // A rule that the person had written into a file is that day's content.
  const isFiled = ({ turn }: Item): boolean =>
    turns[turn].steps.some(({ kind, text }) =>
      kind === "edit" && turns[turn].prompt.includes(fileName(text))
    );
  const rules = [...constraints, ...named].filter((item) => isSaid(item) && !isFiled(item));
  const objections = new Set(correctionsIn(turns));
  const objecting = [
    ...corrections.filter(isSaid),
    ...constraints.filter(({ turn }) => objections.has(turns[turn])),
  ];
  return {
    rules: rules.map(({ text, turn }) => sayingOf(text, run, turns, turn)),
    corrections: objecting.map(({ text, turn }) => {
      const whole = ownWords(turns[turn].prompt);
      return sayingOf(
        whole.length <= SHORT_PROMPT && whole.includes(text) ? whole : text,
        run,
        turns,
        turn,
      );
    }),
  };
}

/** The words after a run that had the agent take its commit back. */
function undoneBy(next: Turn | undefined, run: number): Saying[] {
  const words = ownWords(next?.prompt ?? "");
  const [first] = next?.steps.flatMap(actionsOf).filter(changes) ?? [];
  const isUndone = first?.verb === "git revert" ||
    (first?.verb === "git reset" && first.text.includes("HEAD~"));
  return next && isUndone && words.length <= SHORT_PROMPT ? [sayingOf(words, run, [next], 0)] : [];
}

export function saidIn(
  runs: readonly Run[],
  template: Template,
  changesFiles: boolean,
  nextTurns: readonly (Turn | undefined)[],
): Said {
  const memories = runs.map(rememberedIn);
  const isAmong = (themes: Theme[]) => ({ text }: Saying): boolean =>
    themes.some(({ all }) =>
      all.some((other) => other.text.includes(text) || text.includes(other.text))
    );
  // Two rules that differ in one word may say opposite things, so only the same words are one.
  const kept = (sayings: Saying[], areCorrections = false): Theme[] =>
    ranked(aboutProcedure(themesOf(sayings, SAME), template, areCorrections && !changesFiles));
  const corrections = [
    ...kept(memories.flatMap((each) => each.corrections), true),
    ...themesOf(nextTurns.flatMap(undoneBy), SAME),
  ];
  const sentences = runs.flatMap(sentencesOf).filter((one) => !isAmong(corrections)(one));
  const recurring = themesOf(sentences).filter((theme) => theme.runs * 2 >= runs.length);
  const isNew = (one: Saying): boolean =>
    !corrections.some(({ lead }) => lead.text.includes(one.text));
  const rules = kept(memories.flatMap((each) => each.rules).filter(isNew));
  return { recurring, rules, corrections };
}

/** A recorded command of one run, with inputs for all that belongs to that run. */
export function asRepeatable(command: string, template: Template, run: number): string {
  // A message goes first and whole, or an input inside it would make it pass for a fixed one.
  return portable(withInputs(withoutMessages(command), template, run));
}

/** Puts each input's name in place of the value that it had in one run. */
export function withInputs(
  text: string,
  { bindings }: Template,
  run: number,
  isWanted = (_value: string): boolean => true,
): string {
  const longestFirst = [...bindings[run] ?? []].sort(([, a], [, b]) => b.length - a.length);
  return longestFirst.reduce((rest, [name, value]) => {
    const literal = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const edge = /^\d/.test(value) ? "(?<![\\d.<])" : "(?<![\\w<-])";
    return value.length < 2 || !isWanted(value)
      ? rest
      : rest.replace(new RegExp(`${edge}${literal}(?![\\w>]|\\.\\d)`, "g"), `<${name}>`);
  }, text);
}
