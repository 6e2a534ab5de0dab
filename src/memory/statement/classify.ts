/** Sorts what a person or another agent said into rules, corrections and rejections. @module */
import type { Sentence } from "../../text/sentences.ts";
import { FORCE, forceOf, isRule } from "../rules/instruction.ts";
import { extraTextsFrom, type FullTurn, type Item } from "../types.ts";
import { PLAIN_CORRECTION } from "./correction.ts";
import { GIVES_REASON, REJECTION, RULE_LIST } from "./cues.ts";
import { isMaxim } from "./maxim.ts";
import { isGeneral, moodOf } from "./mood.ts";
import { objectionIn } from "./objection.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { isBrief, ownSentences } from "./own_sentences.ts";
import { type Ground, steeringIn } from "./steering.ts";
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
const DOUBTS: Record<Ground, Doubt> = {
  words: {},
  session: { faint: true },
  guess: { faint: true, inferred: true },
};
/** Among more sentences, one with no word of command is only part of a description. */
const MOST_BESIDE_MAXIM = 3;
const TELLS_AGENT = /\b(?:(?:make sure|ensure) (?:you|to)|you (?:must|should))\b/;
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

/** What a sentence is on its own words, if it is a rule or a rejection. */
function verdictOn(sentence: Sentence, among: number, isLong: boolean): Verdict | null {
  const { bare, under } = sentence;
  const introduces = (RULE_LIST.test(bare) && bare.length < 80) ||
    (bare.endsWith(":") && bare.length < SHORT);
  if (introduces || REPORTS.test(bare)) return null;
  if (RULE_LIST.test(under)) return { kind: "constraints" };
  if (moodOf(bare).endsWith("question")) return null;
  const onlyCorrects = PLAIN_CORRECTION.test(bare) && forceOf(bare) < FORCE.forbids;
  if (isRule(bare) && !onlyCorrects) return { kind: "constraints" };
  if (isLong) return null;
  if (REJECTION.test(bare)) return { kind: "rejected" };
  const isPractice = among <= MOST_BESIDE_MAXIM && isMaxim(sentence) && isGeneral(bare) &&
    objectionIn(bare) !== "objects";
  const runsOn = forceOf(bare) >= FORCE.obliges && TELLS_AGENT.test(bare);
  return isPractice || runsOn ? { kind: "constraints", ...DOUBTS.guess } : null;
}

/** A sentence with as much around it as a short item holds, up to any that is pinned by itself. */
function inContext(sentence: Sentence, all: Sentence[], free: Sentence[]): Sentence[] {
  const at = all.indexOf(sentence);
  const from = all.findLastIndex((one, place) => place < at && !free.includes(one)) + 1;
  const taken = all.findIndex((one, place) => place > at && !free.includes(one));
  const to = taken < 0 ? all.length : taken;
  return [all.slice(from, to), all.slice(at, Math.min(to, at + 2))]
    .find((run) => joined(run).text.length <= LONGEST_WHOLE) ?? [sentence];
}

/** `outcome` is missing for words that open a session, which have nothing to correct. */
function statementsIn(words: string, turn: number, outcome?: Outcome): Statement[] {
  const sentences = joinRetractions(ownSentences(words));
  const isLong = isBrief(sentences);
  const verdicts = sentences.map((sentence) => verdictOn(sentence, sentences.length, isLong));
  const free = sentences.filter((_, at) => !verdicts[at] || verdicts[at]!.inferred);
  // A rule explains what came of its prompt, so beside one a correction must be plain.
  const steering = !outcome || isLong ? undefined : steeringIn(
    free.filter(({ bare }) => !REPORTS.test(bare)),
    free.length === sentences.length ? outcome : undefined,
  );
  const corrects = steering && (steering.ground !== "guess" || !verdicts.some(Boolean));
  const quoted = corrects ? inContext(steering.sentence, sentences, free) : [];
  const found: Statement[] = [];
  for (let at = 0; at < sentences.length; at++) {
    const [{ text, bare, line, under }, next] = [sentences[at], sentences[at + 1]];
    const verdict = (quoted.includes(sentences[at]) ? null : verdicts[at]) ?? { kind: null };
    if (!verdict.kind && !mayWithdraw(bare)) continue;
    // "Never:" is half of the rule in each item below it.
    const lead = /^(?:please )?(?:never|do not|don'?t)\b.{0,20}:$/.test(under) ? `${under} ` : "";
    const isExplained = verdict.kind === "rejected" && next?.line === line &&
      free.includes(next) && !GIVES_REASON.test(bare) && !mayWithdraw(next.bare);
    found.push({
      ...verdict,
      text: lead + text,
      bare,
      turn,
      ...isExplained && { reason: next.text },
    });
    if (isExplained) at++;
  }
  if (corrects) {
    found.push({ kind: "corrections", ...joined(quoted), turn, ...DOUBTS[steering.ground] });
  }
  return found;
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
    ...peers.flatMap((text) => statementsIn(text, index, "worked"))
      .filter(({ kind, faint }) => kind && !faint)
      .map((statement): Statement => ({
        ...statement,
        kind: statement.kind === "rejected" ? "rejected" : "corrections",
        peer: true,
      })),
  ];
}
