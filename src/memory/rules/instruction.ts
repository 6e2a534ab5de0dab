/**
 * How plainly a clause tells the agent how to work, as opposed to what to do now. It goes by the
 * small words with which a language forbids, obliges and generalises, never by the subject.
 *
 * @module
 */
import { splitWords } from "../../text/words.ts";
import { anyOf, RULE } from "../statement/cues.ts";
import { coversEveryCase, moodOf } from "../statement/mood.ts";

/** Asks the agent to write something into its instructions, which makes that a rule. */
export const WRITE_DOWN =
  /\b(?:add|put|note|save|write|record|update|document)(?: (?:this|that|it|an?|as|the|notes?|learnings?|rules?|instructions?|to|in|into|your|project))* \S{0,40}?(?:(?:claude|agents|gemini)\.? ?md|memory)\b(?: (?:or|and) \S{1,40}\.md\b)?(?: as well)?/i;

/** Says that it holds beyond this task. */
const STANDING = anyOf(
  /(?:^|[,;:—–] ?| - |\.\. |\b(?:and|but|so|also|please|just|we|you|u|should|must|to|will) )(?:always|never(?! ?mind| \w{2,20}ed\b))\b/,
  /\b(?:from now on|going forward|next time|as always|(?<!\bi |should |n't )remember(?! (?:when|what|how|why))|i (?:already )?told you|not .{1,30} ever)\b/,
  /\b(?:immer|niemals|toujours|jamais|siempre|nunca|sempre)\b|всегда|никогда/,
  /[记記]得|[记記]住|以[后後]|一律|每次[^，。]{0,12}(?:都要|[请請])|[务務]必|永[远遠]|始[终終]|必ず|常に|今後|항상|앞으로|절대/,
);
const FORBIDS = anyOf(
  /(?:^|[,;:] |\.\. |(?<!\bi |\bso |\bif |\bwhere |\bwhen |\bthat )\b(?:and|but|so|also|please|pls|just|we|you|u) )(?:do not|don'?t|avoid|skip(?! (?:it|th\w{1,3}|to|\d))|stop \w{2,14}ing)\b(?! (?:really |quite |always )?(?:know|think|see|understand|worry|have|get|we|you|they)\b)/,
  /\b(?:no (?:need|reason)|(?:should|must|shall)(?: not|n'?t)(?! (?:we|it|this|that|the)\b))\b/,
  /\b(?:bitte nicht|keine?n?|ne \S{1,20} pas|não|evita|evite)\b|(?:^| )не /,
  /不要|不用|不需要|不必|不可|禁止|避免|[别別]再|ないで|지 ?마|말고/,
);
const OBLIGES = anyOf(
  RULE,
  /^(?:please )?(?:write|name|put|format|store) (?:all|any|every|new)\b|^(?:if|when) (?:in doubt|unsure)/,
  // It gives the means for a kind of work.
  /^(?:(?:and|also|please|let'?s|we) ){0,2}use (?:\S{1,40} ){1,4}for (?!(?:this|that|it|now)\b)/,
  /^(?:note that|heads[- ]up|fyi|just so you know),? we\b/,
  /\b(?:muss|doit|debe|deve|asegúrate)\b|должен|обязательно|必[须須]|[确確]保|都要|保持|ように|반드시/,
);
/** Names a means, a condition or an order of work, or asks why the agent chose one. */
const MANNER = anyOf(
  /\b(?:use|using|via|instead|rather than|only|directly|yourself|separate|before(?= \w)|without|one by one|one at a time)\b|\bfirst\W{0,3}$|, not \w/,
  /\b(?:if|when|once|where|as) (?:\S{1,12} ){0,2}(?:\w{2,14}(?:ble|ed|ary|ate|ant)|valid|done|complete)\W{0,3}$|\bafterwards\b/,
  /^(?:\w{1,5},? )?why (?:are|did|do|is|aren'?t|didn'?t) (?:you|u|we)\b/,
  /使用|[请請]用|改用|直接|先|之前|只|使って|사용/,
);
/** Says how things ought to be, which a request for one feature does as often. */
const OUGHT = anyOf(
  /\b(?:should(?! do it| work| be (?:fine|ok))|needs? to|ha(?:s|ve) to|supposed to)\b/,
  /\b(?:for now|by default|everywhere|i(?:'d| would| do)? (?:prefer|expect|want(?! to)))\b/,
  /[应應][该該]|需要|べき/,
);
const NEGATION =
  /\b(?:never|not|no|avoid|skip|stop|without|dont|niemals|jamais|nunca)\b|n't\b|[不别別]/;

/** Japanese writes these too, and means no command by them. */
const KANA = /\p{sc=Hiragana}/u;
const CHINESE_ONLY = /永遠|不可|不要(?!です)|保持|確保|必須|禁止|直接|先|使用/g;

export const FORCE = { standing: 1, forbids: 0.8, obliges: 0.6, manner: 0.45, ought: 0.25 };

/** From 0 to 1, for a clause in lower case. */
export function forceOf(clause: string): number {
  const bare = KANA.test(clause) ? clause.replace(CHINESE_ONLY, "") : clause;
  if (STANDING.test(bare)) return FORCE.standing;
  if (FORBIDS.test(bare)) return FORCE.forbids;
  if (OBLIGES.test(bare) || coversEveryCase(bare)) return FORCE.obliges;
  if (MANNER.test(bare)) return FORCE.manner;
  return OUGHT.test(bare) ? FORCE.ought : 0;
}

export function isNegative(bare: string): boolean {
  return NEGATION.test(bare);
}

/** Whether it says of itself that it will not last. */
export function isForNow(bare: string): boolean {
  return /\b(?:yet|now\W{0,3}$|for now|this time|this once|today)|[暂暫][时時]|[这這]次/.test(bare);
}

const ABOUT_A_THING =
  /^(?:(?:and|but|also|so|or|no|yes|ok|please|just),? ){0,3}(?:(?:make sure|ensure)(?: that)? )?(?:it|its|this|that|these|those|they|their|the|there|which|where|i(?! (?:don'?t |do not )?(?:want|prefer)))\b/;

/** Whether it says how some thing is or should be, as a requirement of one feature does. */
export function describes(bare: string): boolean {
  return ABOUT_A_THING.test(bare);
}

/** News of a fault in the work, which is over once that is mended. */
export function reportsFault(bare: string): boolean {
  return !/\bshould\b/.test(bare) &&
    /\b(?:errors?|fail\w{0,4}|broken?|crash\w{0,3}|bugs?|tim\w{1,3} out|still (?:\w{2,12}ing|no|not|see|get)|(?:not|n'?t) (?:\w{1,8} )?work\w{0,3})\b/
      .test(bare);
}

/** "Make sure the page loads" asks for one check, where "make sure the API stays the same" lasts. */
const CHECKS = /\b(?:make sure|ensure)(?: that)? (?:the|this|that|these|it|its|there|we have)\b/;
const LASTS = /\b(?:stays?|keeps?|remains?|still|before|after|every|each|all|any)\b/;

/** A wish of more words is a requirement of the task, unless it says that it always holds. */
const MOST_WORDS = { describing: 12, obliging: 24, forbidding: 32 };

/** Whether a sentence is a rule on its own words, though it was said only once. */
export function isRule(bare: string): boolean {
  const [force, words] = [forceOf(bare), splitWords(bare).length];
  if (force === FORCE.standing) return true;
  if (force === FORCE.forbids) return words <= MOST_WORDS.forbidding;
  if (force < FORCE.obliges || (CHECKS.test(bare) && !LASTS.test(bare))) return false;
  if (reportsFault(bare) && moodOf(bare) !== "order") return false;
  return words <= MOST_WORDS[describes(bare) ? "describing" : "obliging"];
}
