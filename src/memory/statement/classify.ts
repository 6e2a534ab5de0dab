/**
 * Sorts what a person or another agent said into rules, corrections and rejections. Plain words
 * are enough by themselves. Weaker ones need the session to bear them out.
 *
 * @module
 */
import type { Sentence } from "../../text/sentences.ts";
import { splitWords } from "../../text/words.ts";
import { FORCE, forceOf, isRule, reportsFault } from "../rules/instruction.ts";
import { extraTextsFrom, type FullTurn, type Item } from "../types.ts";
import { PLAIN_CORRECTION } from "./correction.ts";
import { GIVES_REASON, REJECTION, RULE_LIST } from "./cues.ts";
import { isGeneral, isTimeless, moodOf } from "./mood.ts";
import { objectionIn } from "./objection.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { isBrief, ownSentences } from "./own_sentences.ts";
import { mayWithdraw, RECALLS, retractsBlindly } from "./withdrawal.ts";

type Kind = "constraints" | "corrections" | "rejected";

export interface Statement extends Item {
  /** `null` for a sentence that matters only if it withdraws a rule. */
  kind: Kind | null;
  bare: string;
  /** Neither its words nor a refusal or a concession marks it, so it is a guess. */
  inferred?: boolean;
}

type Doubt = Pick<Statement, "faint" | "inferred">;
type Verdict = Doubt & { kind: Kind };

/** A correction up to this long is pinned whole, since one sentence of it seldom makes sense. */
const LONGEST_WHOLE = 400;
const SHORT = 30;
const GUESS = { faint: true, inferred: true };
const FEWEST_WORDS = 4;
const MAXIM = { fewestWords: 3, mostWords: 16, mostSentences: 3 };
const CHOOSES = /\b(?:let'?s|we'll) (?:just |only )?use\b/;
const TELLS_AGENT = /\b(?:(?:make sure|ensure) (?:you|to)|you (?:must|should))\b/;
const OF_THE_TEAM = /\b(?:we|our)\b/;
/** What someone else holds is not the person's rule, unless they take it up. */
const REPORTS =
  /^(?:according to|(?!i |we |you |as )(?:[\w'.-]{1,30} ){1,4}(?:says?|claims?|suggests?|thinks?|recommends?)\b)(?!.{0,400}\b(?:so|follow|and i agree)\b)/;

function joined(sentences: readonly Sentence[]): Pick<Sentence, "text" | "bare"> {
  const [text, bare] = (["text", "bare"] as const)
    .map((form) => sentences.map((one) => one[form]).join(" "));
  return { text, bare };
}

/** "I take that back. Lodash is fine." is one statement, and its second half names the rule. */
function joinRetractions(sentences: Sentence[]): Sentence[] {
  const all: Sentence[] = [];
  for (const sentence of sentences) {
    const last = all.at(-1);
    const explains = last?.line === sentence.line && last.text.length < 4 * SHORT &&
      (retractsBlindly(last.bare) || RECALLS.test(last.bare)) && mayWithdraw(sentence.bare);
    if (explains) all[all.length - 1] = { ...last, ...joined([last, sentence]) };
    else all.push(sentence);
  }
  return all;
}

/**
 * A short sentence that is written out in full and holds at any time. People dash off what is for
 * the moment, and take more care over what is to last.
 */
function isMaxim({ text, bare }: Sentence): boolean {
  const { length } = bare.split(" ");
  return /^\p{Lu}.*[.?]$/u.test(text) && length >= MAXIM.fewestWords && length <= MAXIM.mostWords &&
    moodOf(bare) !== "question" && isTimeless(bare) && !reportsFault(bare);
}

/** What a sentence is on its own words, if it is a rule or a rejection. */
function verdictOn(sentence: Sentence, all: Sentence[]): Verdict | null {
  const { bare, under } = sentence;
  const introduces = (RULE_LIST.test(bare) && bare.length < 80) ||
    (bare.endsWith(":") && bare.length < SHORT);
  if (introduces || REPORTS.test(bare)) return null;
  if (RULE_LIST.test(under)) return { kind: "constraints" };
  if (moodOf(bare).endsWith("question")) return null;
  const onlyCorrects = PLAIN_CORRECTION.test(bare) && forceOf(bare) < FORCE.forbids;
  if (isRule(bare) && !onlyCorrects) return { kind: "constraints" };
  if (isBrief(all)) return null;
  if (REJECTION.test(bare)) return { kind: "rejected" };
  const isPractice = all.length <= MAXIM.mostSentences && isMaxim(sentence) && isGeneral(bare) &&
    objectionIn(bare) !== "objects";
  const runsOn = forceOf(bare) >= FORCE.obliges && TELLS_AGENT.test(bare);
  return isPractice || runsOn ? { kind: "constraints", ...GUESS } : null;
}

/** The sentence at a place, with as much of the prompt around it as a short item holds. */
function inContext(sentences: Sentence[], at: number): Pick<Sentence, "text" | "bare"> {
  return [sentences, sentences.slice(at, at + 2)].map(joined)
    .find(({ text }) => text.length <= LONGEST_WHOLE) ?? joined([sentences[at]]);
}

/** Says how things ought to be or which means to take, but is no rule and no news of a fault. */
function isWish({ bare }: Sentence): boolean {
  const [mood, force] = [moodOf(bare), forceOf(bare)];
  if (reportsFault(bare) || bare.endsWith(":")) return false;
  if (force === 0) return mood === "statement" && OF_THE_TEAM.test(bare) && isTimeless(bare);
  return mood === "statement" ||
    (mood === "order" && (force === FORCE.ought || CHOOSES.test(bare)));
}

/** Each way in which a sentence may correct, the surest first, with how far to doubt it. */
function signsOf(outcome: Outcome | null): [(sentence: Sentence) => boolean, Doubt][] {
  const presses = ({ bare }: Sentence): boolean => objectionIn(bare) === "presses";
  const says = ({ bare }: Sentence): boolean => splitWords(bare).length >= FEWEST_WORDS;
  const tells = (one: Sentence): boolean => says(one) && moodOf(one.bare) !== "question";
  const shown: Record<Outcome, [(sentence: Sentence) => boolean, Doubt][]> = {
    overruled: [[presses, { faint: true }], [tells, { faint: true }], [says, GUESS]],
    yielded: [[presses, GUESS], [isMaxim, GUESS], [isWish, GUESS]],
    listened: [[isMaxim, GUESS], [isWish, GUESS]],
    worked: [[isWish, GUESS]],
  };
  return [[({ bare }) => objectionIn(bare) === "objects", {}], ...outcome ? shown[outcome] : []];
}

/** The one correction that some sentences make. With no outcome, only their words count. */
function correctionIn(sentences: Sentence[], outcome: Outcome | null): Omit<Statement, "turn">[] {
  for (const [holds, doubt] of signsOf(outcome)) {
    const at = sentences.findIndex((one) => holds(one) && !REPORTS.test(one.bare));
    if (at >= 0) return [{ kind: "corrections", ...inContext(sentences, at), ...doubt }];
  }
  return [];
}

/** `outcome` is missing for words that open a session, which have nothing to correct. */
function statementsIn(words: string, turn: number, outcome?: Outcome): Statement[] {
  const sentences = joinRetractions(ownSentences(words));
  const isLong = isBrief(sentences);
  const verdicts = sentences.map((sentence) => verdictOn(sentence, sentences));
  const isMarked = verdicts.some((verdict) => verdict && !verdict.inferred);
  const unmarked = sentences.filter((_, at) => !verdicts[at] || verdicts[at]!.inferred);
  // A rule explains what came of its prompt, so beside one a correction must be plain.
  const [correction] = outcome && !isLong ? correctionIn(unmarked, isMarked ? null : outcome) : [];
  const corrects = correction && (!correction.inferred || !verdicts.some(Boolean));
  const found: Statement[] = [];
  for (let at = 0; at < sentences.length; at++) {
    const [{ text, bare, line, under }, next] = [sentences[at], sentences[at + 1]];
    const isQuoted = corrects && correction.text.includes(text);
    const verdict = (isQuoted ? null : verdicts[at]) ?? { kind: null };
    if (!verdict.kind && !mayWithdraw(bare)) continue;
    // "Never:" is half of the rule in each item below it.
    const lead = /^(?:please )?(?:never|do not|don'?t)\b.{0,20}:$/.test(under) ? `${under} ` : "";
    const isExplained = verdict.kind === "rejected" && next?.line === line &&
      unmarked.includes(next) && !GIVES_REASON.test(bare) && !mayWithdraw(next.bare);
    found.push({
      ...verdict,
      text: lead + text,
      bare,
      turn,
      ...isExplained && { reason: next.text },
    });
    if (isExplained) at++;
  }
  return corrects ? [...found, { ...correction, turn }] : found;
}

export function statementsOf(turns: readonly FullTurn[], index: number): Statement[] {
  const turn = turns[index];
  const isRefusal = turn.origin === "refusal";
  const call = isRefusal && turns[index - 1]?.steps.findLast((step) => step.refused)?.text;
  const outcome = index > 0 || isRefusal ? outcomeOf(turn) : undefined;
  // An agent that puts another right is brief. At length, it hands over findings or a plan.
  const peers = extraTextsFrom(turn, "peer").filter(({ length }) => length <= LONGEST_WHOLE);
  return [
    ...statementsIn(turn.prompt, index, outcome)
      .map((statement) => call ? { ...statement, refused: call } : statement),
    ...extraTextsFrom(turn, "answer").flatMap((text) => statementsIn(text, index, "worked")),
    // Another agent can put this one right, but it neither sets nor lifts the person's rules.
    ...peers.flatMap((text) => statementsIn(text, index, "worked")).filter(({ kind, faint }) =>
      kind && !faint
    )
      .map((statement): Statement => ({
        ...statement,
        kind: statement.kind === "rejected" ? "rejected" : "corrections",
        peer: true,
      })),
  ];
}
