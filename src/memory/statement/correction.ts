/** Whether a person's words put the agent right: a whole prompt, or one of its sentences. @module */
import { ownWords } from "../../session/prompt.ts";
import type { Turn } from "../../session/types.ts";
import { anyOf } from "./cues.ts";

/** A correction says so at once. The same words deep in a long prompt describe something else. */
const OPENING = 100;

/** Openings that need no other evidence. "Wait, …" objects, where "Wait for CI" asks for work. */
const PLAIN_CORRECTION = anyOf(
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

/**
 * Wordings of one sentence that corrects. Some are as common in a new request, so the classifier
 * weighs them with what happened around the prompt.
 */
export const CORRECTION = anyOf(
  PLAIN_CORRECTION,
  /^\W{0,3}(?:(?:oh|ah|uh|um+|hm+|ok|okay),? )?(?:no+|nope|nah|nein|non)\b(?! \w{1,40}_| \w{3,20}s (?:are|were|found)| (?:such|matching|module|file)\b)(?!,? (?:problem|worries|idea|thanks|rush|(?:i think )?(?:this|that|it)(?:'s| is) fine))/,
  /^(?:(?:wait|stop)\W{0,3}$|(?:hold|hang) on(?! a )|not quite|not exactly|not really|not that|almost|close,? but|wrong|correction|technically|sorry,(?! (?:continue|go on|keep))|really\?)/,
  /^(?:thanks|thank you|(?:nice|good|great|looks|that's|this is|that looks)[\w ]{0,16})[,.!]? (?:but|though|although|however|except)\b/,
  /^oops\b|\b(?:i had in mind|i was(?:n't| not) clear|i was hoping|that broke|(?:put|change|move|set) .{1,30} back\b|i appreciate .{1,40}, but)/,
  /\b(?:mixed up|mixing up|confus(?:ed|ing) .{1,40} with|the other way a?round|(?:just )?to (?:clarify|be clear))\b/,
  /\byou (?:may|might|seem to) have\b|\b(?:would|do) you mind\b.{0,80}\b(?:back|again|not)\b|\bi'm afraid\b/,
  /(?<!what )\b(?:(?:is|'s|are|was|were|looks?|seems?) (?:\w{1,10} )?(?:wrong|incorrect|backwards|mistaken)|the wrong)\b/,
  /(?:\bnot|n't) (?:\w{1,10} )?(?:right|rigth|correct|true|accurate|enough|great|good|ideal|what (?:i|we))\b/,
  /\b(?:is|are|was) (?:just |called )?\S{1,40} not \S/,
  /\bi (?:actually |really |already |just |mostly )?(?:meant|mean(?= (?:the|not|that)\b)|said|asked|told you|did(?: not|n't) (?:say|ask|mean|want))\b/,
  /\byou(?:'ve| have|'re| are)? (?:just |also |still )?(?:forgot|missed|broke|misunderstood|misread|ignored|skipped|overlooked|keep|shouldn't|should(?: not)? have|did(?: not|n't)|were supposed|said|wrote)/,
  /\b(?:instead(?!.{0,200}:$)|rather than|i(?:'d| would) rather|would have expected|i thought|why did(?:n't)? you|why are you)\b/,
  /(?<!'s |is )\bnot\b.{1,80}\bbut (?!i\b|that|it|maybe|we)|\bwhy do (?:we|you) (?:only|keep|still)\b/,
  /[,;—–] ?(?:and |but )?not (?!sure|yet|bad|too|that i)\S/,
  /\bstill (?:not|does(?:n't| not)|is(?:n't| not)|fail|broken|wrong|(?!working)\w{2,12}ing)|\bon purpose\b|\bintentional/,
  /\b(?:wouldn't it|would it not|shouldn't (?:it|we|this|that|the)|couldn't we|can't we|why don't (?:you|we)|why not|why can't we)\b/,
  /\b(?:don'?t|do not) (?:think(?! there)|(?:quite |really )?like)\b|\bi (?:doubt|disagree)\b|\bi(?:'d| would) prefere?\b/,
  /\bactually\b(?<=^(?:\w{1,6},? )?actually)|\b(?:it|that)(?:'s| is) actually\b|\b(?:small|minor|one) (?:correction|nit)\b/,
  /\bthere(?:'s| is| are) already\b|\bwe already (?:have|do|did)\b|\b(?:has been|was|got) renamed\b/,
);
