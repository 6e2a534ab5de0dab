/** Sorts what a person or another agent said into rules, corrections and rejections. @module */
import { chancesOf, type Kind, KINDS, type Weights } from "./probabilities.ts";
import { FORCE, forceOf } from "../rules/instruction.ts";
import { GIVES_REASON, RULE_LIST } from "./cues.ts";
import type { Sentence } from "../../text/sentences.ts";
import { type Circumstance, circumstancesOf } from "./circumstances.ts";
import {
  type AgentReplies,
  type Cue,
  type Evidence,
  evidenceOn,
  isClear,
  type Sign,
} from "./signs.ts";
import { agentsWords, extraTextsFrom, type FullTurn, type Item } from "../types.ts";
import { ownSentences } from "./own_sentences.ts";
import { mayWithdraw, RECALLS, retractsBlindly } from "./withdrawal.ts";

export interface Statement extends Item {
  /** `null` for a sentence that matters only if it withdraws a rule. */
  kind: Kind | null;
  bare: string;
  /** No wording marks it: it was taken for its grammar or its setting alone. */
  inferred?: boolean;
}

export type WeighedSentence = Sentence & Evidence;
type Verdict = Pick<Statement, "kind" | "faint" | "inferred">;

/** The chance at which a sentence with no clear cue is pinned. A loss costs more than a line. */
const ENOUGH: Record<Kind, number> = { constraints: 0.28, corrections: 0.22, rejected: 0.28 };
/** The same for one that names a manner of work, that only asks, or to which the agent conceded. */
const ENOUGH_WITH = { faintCue: 0.25, question: 0.5, concession: 0.15 };
/** A correction up to this long is pinned whole, since one sentence of it seldom makes sense. */
const LONGEST_WHOLE = 400;
const SHORT = 30;
const LONGEST_ANSWER = 300;
const KIND_OF_CUE: Record<Cue, Kind> = {
  rule_cue: "constraints",
  faint_rule_cue: "constraints",
  correction_cue: "corrections",
  rejection_cue: "rejected",
  ruled_out_cue: "rejected",
};
/** What someone else holds is not the person's rule, unless they take it up. */
const REPORTS =
  /^(?:according to|(?!i |we |you |as )(?:[\w'.-]{1,30} ){1,4}(?:says?|claims?|suggests?|thinks?|recommends?)\b)(?!.{0,400}\b(?:so|follow|and i agree)\b)/;
const REASSURES = /\b(?:don'?t worry|never ?mind|no worries|keep going)\b/;

/** Musing and news of how things stand, which matter only where they push back. */
const REMARKS: Sign[] = ["narrates", "reports_state", "wonders", "sets_task", "only_praise"];
const PUSHES_BACK: Sign[] = [
  "agent_concedes",
  "taken_up",
  "objects",
  "duty",
  "only",
  "ownership",
  "fault",
];

/** A rejection has one of these. */
const AGAINST: Sign[] = ["negation", "fault", "gives_up", "removes"];

/** A question with one of these expects its own answer. */
const LEADS: Sign[] = ["question_negated", "tag"];

function enoughFor(kind: Kind, cue: Cue | null, signs: readonly Sign[]): number {
  if (signs.includes("agent_concedes")) return ENOUGH_WITH.concession;
  if (signs.includes("question") && !signs.some((sign) => LEADS.includes(sign))) {
    return ENOUGH_WITH.question;
  }
  return Math.min(ENOUGH[kind], cue ? ENOUGH_WITH.faintCue : 1);
}

function verdictOn({ bare, under, cue, signs }: WeighedSentence, weights: Weights): Verdict {
  const introduces = (RULE_LIST.test(bare) && bare.length < 80) ||
    (bare.endsWith(":") && bare.length < SHORT);
  if (introduces || REPORTS.test(bare)) return { kind: null };
  if (RULE_LIST.test(under)) return { kind: "constraints" };
  if (cue && isClear(cue)) {
    return { kind: KIND_OF_CUE[cue], ...REASSURES.test(bare) && { faint: true } };
  }
  const has = (sign: Sign): boolean => signs.includes(sign);
  // Too long to be plainly a rule. About one thing, it is a requirement; else the person ran on.
  if (cue === "faint_rule_cue" && forceOf(bare) >= FORCE.obliges) {
    if (has("describes") && !has("many_words") && !bare.includes(", ")) return { kind: null };
    if (!has("in_long_prompt")) return { kind: "constraints", faint: true, inferred: true };
  }
  const isPossible: Record<Kind, boolean> = {
    constraints: !has("question"),
    corrections: !has("opens_session"),
    rejected: AGAINST.some(has),
  };
  const chances = chancesOf(signs, weights).map((chance, at) => isPossible[KINDS[at]] ? chance : 0);
  const isRemark = !cue && REMARKS.some(has) && !PUSHES_BACK.some(has);
  const likeliest = KINDS[chances.indexOf(Math.max(...chances))];
  const enough = enoughFor(likeliest, cue, signs);
  const isLikely = !isRemark && chances.reduce((sum, each) => sum + each) >= enough;
  const redirects = has("refuses_call") && has("stands_alone") && !has("question") &&
    !has("few_words");
  if (!isLikely && !redirects) return { kind: null };
  const kind = redirects ? "corrections" : likeliest;
  if (cue && KIND_OF_CUE[cue] === kind) return { kind, faint: true };
  const isShown = kind === "corrections" && (has("refuses_call") || has("conceded_without_cue"));
  return { kind, faint: true, ...!isShown && { inferred: true } };
}

/** "I take that back. Lodash is fine." is one statement, and its second half names the rule. */
function joinRetractions(sentences: Sentence[]): Sentence[] {
  const joined: Sentence[] = [];
  for (const sentence of sentences) {
    const last = joined.at(-1);
    const explains = last?.line === sentence.line && last.text.length < 4 * SHORT &&
      (retractsBlindly(last.bare) || RECALLS.test(last.bare)) && mayWithdraw(sentence.bare);
    if (explains) {
      const [text, bare] = [`${last.text} ${sentence.text}`, `${last.bare} ${sentence.bare}`];
      joined[joined.length - 1] = { ...last, text, bare };
    } else joined.push(sentence);
  }
  return joined;
}

function weighSentences(
  text: string,
  circumstances: Circumstance[],
  replies: AgentReplies = {},
): WeighedSentence[] {
  const sentences = joinRetractions(ownSentences(text));
  return evidenceOn(sentences, circumstances, replies)
    .map((evidence, index) => ({ ...sentences[index], ...evidence }));
}

/** The person's own sentences in a turn's prompt, each with the evidence on it. */
export function weighPrompt(turns: readonly FullTurn[], index: number): WeighedSentence[] {
  return weighSentences(turns[index].prompt, circumstancesOf(turns, index), {
    reply: turns[index - 1]?.reply,
    answer: agentsWords(turns[index])[0].slice(0, LONGEST_ANSWER),
  });
}

/** A short prompt that only corrects the agent, as one statement. */
function wholeCorrection(
  sentences: Sentence[],
  verdicts: Verdict[],
  turn: number,
): Statement | undefined {
  const joined = (form: "text" | "bare"): string => sentences.map((one) => one[form]).join(" ");
  const pinned = verdicts.filter(({ kind }) => kind);
  const onlyCorrects = pinned.length > 0 && pinned.every(({ kind }) => kind === "corrections") &&
    !sentences.some(({ bare }) => mayWithdraw(bare));
  if (!onlyCorrects || sentences.length < 2 || joined("text").length > LONGEST_WHOLE) {
    return undefined;
  }
  const surest = pinned.find(({ faint }) => !faint) ?? pinned.find(({ inferred }) => !inferred);
  return { ...surest ?? pinned[0], text: joined("text"), bare: joined("bare"), turn };
}

function statementsIn(sentences: WeighedSentence[], turn: number, weights: Weights): Statement[] {
  const verdicts = sentences.map((sentence) => verdictOn(sentence, weights));
  const whole = wholeCorrection(sentences, verdicts, turn);
  if (whole) return [whole];
  const found: Statement[] = [];
  for (let index = 0; index < sentences.length; index++) {
    const { text, bare, line, under } = sentences[index];
    const { kind } = verdicts[index];
    if (!kind && !mayWithdraw(bare)) continue;
    const statement: Statement = { ...verdicts[index], text, bare, turn };
    // "Never:" is half of the rule in each item below it.
    if (/^(?:please )?(?:never|do not|don'?t)\b.{0,20}:$/.test(under)) {
      statement.text = `${under} ${text}`;
    }
    const [next, after] = [sentences[index + 1], verdicts[index + 1]];
    const isPlain = !after?.kind || (after.inferred && after.kind !== "constraints");
    const goesOn = next?.line === line && !mayWithdraw(next.bare) &&
      (isPlain || (kind === "corrections" && after.kind === kind));
    if (goesOn && kind === "rejected" && (after.kind || !GIVES_REASON.test(bare))) {
      statement.reason = next.text;
      index++;
    } else if (goesOn && kind === "corrections" && (text.length < SHORT || isPlain)) {
      statement.text += ` ${next.text}`;
      statement.bare += ` ${next.bare}`;
      if (after.kind && !after.inferred) delete statement.inferred;
      index++;
    }
    if (statement.text.includes(" ") || !/^[\w\s.,!?']*$/.test(text) || mayWithdraw(bare)) {
      found.push(statement);
    }
  }
  return found;
}

/** An agent that puts another right is brief. At length, it hands over findings or a plan. */
function isReport(message: string): boolean {
  return message.length > LONGEST_WHOLE;
}

export function statementsOf(
  turns: readonly FullTurn[],
  index: number,
  weights: Weights,
): Statement[] {
  const turn = turns[index];
  const call = turn.origin === "refusal" &&
    turns[index - 1]?.steps.findLast((step) => step.refused)?.text;
  const others = (from: "answer" | "peer"): Statement[] =>
    extraTextsFrom(turn, from).flatMap((text) =>
      from === "peer" && isReport(text)
        ? []
        : statementsIn(weighSentences(text, []), index, weights)
    );
  return [
    ...statementsIn(weighPrompt(turns, index), index, weights)
      .map((statement) => call ? { ...statement, refused: call } : statement),
    ...others("answer"),
    // Another agent can put this one right, but it neither sets nor lifts the person's rules.
    ...others("peer").filter(({ kind, faint }) => kind && !faint).map((statement): Statement => ({
      ...statement,
      kind: statement.kind === "rejected" ? "rejected" : "corrections",
      peer: true,
    })),
  ];
}
