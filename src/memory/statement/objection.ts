/** How hard a sentence's own words push against what the agent did or proposed. @module */
import { reportsFault } from "../rules/instruction.ts";
import { anyOf } from "./cues.ts";
import { PLAIN_CORRECTION } from "./correction.ts";
import { moodOf } from "./mood.ts";

/** These set one thing against another, or deny what was said or wanted. */
const OBJECTS = anyOf(
  PLAIN_CORRECTION,
  /^\W{0,3}(?:\w{1,6},? )?actually\b|^(?:almost|not (?:quite|exactly|really)|wrong)\b|\bto (?:clarify|be clear)\b/,
  /^(?:thanks|thank you|(?:nice|good|great|lovely|looks|that's|this is)[\w ]{0,16})[,.!]? (?:but|though|although|however|except)\b/,
  /\b(?:instead(?!.{0,200}:$)|rather than|i(?:'d| would) (?:rather|prefer))\b|(?:[,;—–] ?|\b(?:and|but) )not (?!sure|yet|bad|too|that i)\S|而不是|[でじ][はゃ]なく|아니라/,
  /(?:\bnot|n'?t) (?:\w{1,10} )?(?:right|correct|true|accurate|good|what (?:i|we))\b|\b(?:is|'s|are|was|were) (?:wrong|incorrect|false)\b|\bthe wrong\b/,
  /\bi (?:actually |really |already |just )?(?:meant|mean(?= (?:the|not|that)\b)|said|asked|told you|should have|did(?: not|n't) (?:say|ask|mean|want))\b/,
  /\byou(?:'ve| have| may have)? (?:just |also |still )?(?:forgot|missed|broke|mixed up|misunderstood|misread|ignored|skipped|keep|shouldn't|should(?: not)? have|were supposed)/,
  /\b(?:don'?t|do not) (?:think (?:we|that|this|it|you)|(?:quite |really )?like)\b|\bi disagree\b|\b(?:put|change|move|set)(?:ting)? .{1,30} back\b/,
);
/** These deny, limit or demand, as many a plain request does too. */
const PRESSES =
  /\b(?:not|no|never|none|nothing|nobody|cannot|dont|doesnt|isnt|cant|but|only|already|should|needs?|ha(?:s|ve) to|better|too)\b|n't\b|[不没沒]|但是|可是|不要|ません|ないです/;

export type Objection = "objects" | "presses" | "none";

export function objectionIn(bare: string): Objection {
  const mood = moodOf(bare);
  if (PLAIN_CORRECTION.test(bare)) return "objects";
  if (reportsFault(bare)) return "none";
  // A mark at its end only softens what is worded as a statement.
  if (moodOf(bare.replace(/\?{1,3}$/, "")) !== "question" && OBJECTS.test(bare)) return "objects";
  return mood === "leading question" || (mood !== "question" && PRESSES.test(bare))
    ? "presses"
    : "none";
}
