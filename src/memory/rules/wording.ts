/** Words a rule from a quotation, and tells whether two wordings say the same. @module */
import { folded } from "../../text/exact.ts";
import { likeness, sharedWords } from "../../text/likeness.ts";
import { isNegative, WRITE_DOWN } from "./instruction.ts";
import { subjectOf } from "./subject.ts";

const LEAD_IN =
  /^(?:(?:(?:and|but|also|so|then|please|pls|ok|okay|yes|yeah|btw|actually|maybe|(?:can|could) (?:you|we))\b,?|no,|\d{1,2}[./)]|[-–—:,](?= )) *)+/i;
const WRITE_THAT = `(?:${WRITE_DOWN.source})(?: to instruct)?(?: that)?`;
/** Only at either end, since from the middle it would leave a broken sentence. */
const ASKS_TO_WRITE = new RegExp(
  `^(?:\\w{1,6},? ){0,2}${WRITE_THAT}|${WRITE_THAT}\\W{0,3}$`,
  "i",
);
/** The share of a rule's subject that a text must have, to hold the rule. */
const HELD = 0.7;
const ALIKE = 0.6;

/** The quotation without what only tied it to the conversation. */
export function wordingOf(quotation: string): string {
  const words = quotation.replace(ASKS_TO_WRITE, "").trim().replace(LEAD_IN, "")
    .replace(/[\s,;:\\–—-]+$/, "") || quotation;
  return words.replace(/^\p{Ll}+(?=['’, ])/u, (word) => word[0].toUpperCase() + word.slice(1));
}

function agree(a: string, b: string): boolean {
  return isNegative(folded(a)) === isNegative(folded(b));
}

export function saySame(a: string, b: string): boolean {
  return agree(a, b) && likeness(subjectOf(a), subjectOf(b)) >= ALIKE;
}

/** Whether a sentence of someone's instructions states the rule, perhaps among other things. */
export function statesRule(sentence: string, rule: string): boolean {
  const subject = subjectOf(rule);
  if (subject.length < 2) return folded(sentence).includes(folded(rule));
  return sharedWords(subject, subjectOf(sentence)).length >= HELD * subject.length &&
    (agree(sentence, rule) || sentence.split(/[,;:]/).some((clause) => saySame(clause, rule)));
}
