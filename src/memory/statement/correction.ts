/** Whether a prompt plainly puts the agent right. @module */
import { ownWords } from "../../session/prompt.ts";
import type { Turn } from "../../session/types.ts";
import { anyOf } from "./cues.ts";

/** A correction says so at once. The same words deep in a long prompt describe something else. */
const OPENING = 100;

/** Openings that need no other evidence. "Wait, …" objects, where "Wait for CI" asks for work. */
export const PLAIN_CORRECTION = anyOf(
  /^\W{0,9}(?:no|nope|wait|stop|wrong|hold on|nein|non)(?:[,.!:;]| [-–—])(?! ?(?:thanks|(?:i think )?(?:this|that|it)(?:'s| is) fine))/,
  /^\W{0,9}(?:(?:no|nope|wait) (?:no|not|wait|i|we|you|why|use|don't)\b|いいえ|違)/,
  /^\W{0,9}(?:\w{1,8},? )?(?:that(?:'?s| is| was) (?:wrong|not)|you (?:forgot|missed|should(?:n't| not| have))|i (?:said|meant))\b/,
  /^\W{0,9}(?:actually,? )?(?:please )?use [^.\n]{1,40}?(?:, not | instead\b)/,
);

/** Whether a turn's prompt refuses a step, or opens by correcting the agent. */
export function isCorrection({ prompt, origin }: Pick<Turn, "prompt" | "origin">): boolean {
  const opening = ownWords(prompt).slice(0, OPENING).toLowerCase().replaceAll("’", "'");
  return origin === "refusal" || PLAIN_CORRECTION.test(opening);
}

/** The turns of a task that correct the agent. The first has nothing to correct. */
export function correctionsIn(turns: readonly Turn[]): Turn[] {
  return turns.slice(1).filter(isCorrection);
}
