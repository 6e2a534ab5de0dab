/** Gathers the evidence on each sentence of a prompt: its cues, its grammar and its setting. @module */
import { stemsOf } from "../../text/words.ts";
import * as cues from "./cues.ts";
import { type Shape, shapesOf } from "./grammar.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { Circumstance } from "./circumstances.ts";
import { CORRECTION } from "./correction.ts";
import { describes, forceOf, isRule } from "../rules/instruction.ts";

export type Cue =
  | "rule_cue"
  | "faint_rule_cue"
  | "correction_cue"
  | "rejection_cue"
  | "ruled_out_cue";
export type Sign =
  | Cue
  | Shape
  | Circumstance
  | "always"
  | "describes"
  | "few_words"
  | "many_words"
  | "stands_alone"
  | "opens_prompt"
  | "in_long_prompt"
  | "in_list"
  | "echoes_reply"
  | "contradicts_reply"
  | "taken_up"
  | "follows_cue"
  | "cue_elsewhere"
  | "conceded_statement"
  | "conceded_without_cue";

const FEW_WORDS = 3;
const MANY_WORDS = 30;
const LONG_PROMPT = 6;
const ASKS =
  /^(?:q: |.{1,20} - |\w{1,8}[,:] )?(?:has|do the|what|why|how|where|when|which|who|is|are|does|did|do (?:we|you|i)|should|would)\b/;
const ASKS_POLITELY = /\b(?:can|could|would|will) (?:you|we)\b/;
const REQUESTS_A_LOOK =
  /\b(?:can|could) (?:you|we) (?:\w{1,8} )?(?:look|check|review|see|explain)\b/;

/** The clearest wording that a sentence has. Nothing corrects an agent that has yet to speak. */
export function cueOf(bare: string, answers: boolean): Cue | null {
  const isQuestion = /[?？][^\p{L}\d]{0,4}$/u.test(bare);
  const asks = isQuestion && (ASKS.test(bare) || !ASKS_POLITELY.test(bare));
  if (!asks && cues.RULED_OUT.test(bare)) return "ruled_out_cue";
  const onlyLooks = REQUESTS_A_LOOK.test(bare) && !/[,;] (?:but )?(?:do|never|always)/.test(bare);
  const objects = answers && /^no[,.!]/.test(bare) && !/\b(?:always|never|from now)\b/.test(bare);
  if (!asks && !objects && !onlyLooks && isRule(bare)) return "rule_cue";
  if (!asks && cues.REJECTION.test(bare)) return "rejection_cue";
  if (answers && CORRECTION.test(bare)) return "correction_cue";
  return !isQuestion && !onlyLooks && forceOf(bare) > 0 ? "faint_rule_cue" : null;
}

export function isClear(cue: Cue | null | undefined): boolean {
  return !!cue && !cue.startsWith("faint");
}

export interface AgentReplies {
  reply?: string;
  answer?: string;
}

export interface Evidence {
  cue: Cue | null;
  signs: Sign[];
}

/** `reply` is what the agent last said before these sentences, and `answer` its first words after. */
export function evidenceOn(
  sentences: readonly Sentence[],
  circumstances: readonly Circumstance[],
  { reply = "", answer = "" }: AgentReplies,
): Evidence[] {
  const answers = !circumstances.includes("opens_session");
  const found = sentences.map(({ bare }) => cueOf(bare, answers));
  const clear = found.filter(isClear).length;
  const conceded = circumstances.includes("agent_concedes");
  const [replied, answered] = [reply, answer].map((words) => new Set(stemsOf(words)));
  const yields = conceded || circumstances.includes("agent_agrees") ||
    circumstances.includes("agent_takes_note");
  return sentences.map(({ text, bare, under }, index) => {
    const cue = found[index];
    const shapes = shapesOf(bare);
    const words = bare.split(" ").length;
    const stems = stemsOf(text);
    const echoes = stems.filter((stem) => replied.has(stem)).length > 1;
    const facts: [Sign, boolean][] = [
      ["always", true],
      ["describes", describes(bare)],
      ["few_words", words <= FEW_WORDS],
      ["many_words", words > MANY_WORDS],
      ["stands_alone", sentences.length === 1],
      ["opens_prompt", index === 0 && sentences.length > 1],
      ["in_long_prompt", sentences.length > LONG_PROMPT],
      ["in_list", under !== ""],
      ["echoes_reply", echoes],
      ["contradicts_reply", echoes && (shapes.includes("negation") || shapes.includes("objects"))],
      ["taken_up", yields && stems.filter((stem) => answered.has(stem)).length > 1],
      ["follows_cue", isClear(found[index - 1])],
      ["cue_elsewhere", clear > 0 && !isClear(cue)],
      ["conceded_statement", conceded && shapes.includes("statement")],
      ["conceded_without_cue", conceded && clear === 0 && sentences.length <= FEW_WORDS],
    ];
    const held = facts.filter(([, holds]) => holds).map(([sign]) => sign);
    return { cue, signs: [...cue ? [cue] : [], ...shapes, ...circumstances, ...held] };
  });
}
