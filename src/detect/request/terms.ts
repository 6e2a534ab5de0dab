/** What a prompt asks for, as terms that stay the same under other wording and values. @module */
import { memoised } from "../../text/memo.ts";
import { ownWords } from "../../session/prompt.ts";
import { meaningOf, meaningsIn } from "./synonyms.ts";
import { stemsOf } from "../../text/words.ts";
import { planHeading } from "../../session/request.ts";
import { splitSentences } from "../../text/sentences.ts";

/** A prompt with no other terms only tells the agent to go on, or to hand in what it has. */
const BARE = meaningsIn(`commit push save amend remote origin message short change continue
  proceed retry resume keep implement apply fix run make work finish approve agreed lgtm fine nice
  perfect cool alright hello hmm nope ja nein weiter mach danke oui non merci sí si vale gracias`);
/** Terms that open requests of every kind. */
const VAGUE = meaningsIn(`add fix update create write edit read run make change check see show find
  explain investigate implement try current new code file branch pr test start`);
/** What follows these says what is wanted. */
const LEAD_INS = meaningsIn("write create make show run invoke ah hmm cool nice alright hello");
/** Requests to add, mend, remove and simplify are different work, even in the same words. */
const INTENTS = meaningsIn("add fix remove simplify update revert");
const GIST_TERMS = 5;
const LONGEST_READ = 4000;

export function termsIn(text: string): string[] {
  return [...new Set(stemsOf(text).map(meaningOf))];
}

export const requestTerms: (prompt: string) => readonly string[] = memoised((prompt) =>
  termsIn(plainWords(prompt))
);

export function isBare(prompt: string): boolean {
  return requestTerms(prompt).every((term) => BARE.has(term));
}

/** The first terms of the first sentence that asks for something. Details come after them. */
export function gistOf(prompt: string): string[] {
  const sentences = splitSentences(plainWords(prompt)).flatMap((one) => one.split(": ")).map(
    termsIn,
  )
    .map((terms) => terms.slice(Math.max(0, terms.findIndex((term) => !LEAD_INS.has(term)))));
  const [first = [], second = []] = sentences.filter((all) => all.some((term) => !BARE.has(term)));
  return [...new Set(first.length > 1 ? first : [...first, ...second])].slice(0, GIST_TERMS);
}

export function isVague(term: string): boolean {
  return VAGUE.has(term) || BARE.has(term);
}

/** The kind of change that a gist asks for, where it says. */
export function intentOf(gist: readonly string[]): string | undefined {
  return gist.find((term) => INTENTS.has(term));
}

/** The person's own words, less the paths and addresses of one occasion. */
function plainWords(prompt: string): string {
  return (planHeading(prompt) ?? ownWords(prompt)).slice(0, LONGEST_READ).replace(
    /\S+/g,
    (word) => {
      if (!/^[\x21-\x7e]+$/.test(word)) return word;
      if (/^\W?--\w/.test(word)) return `option ${word}`;
      if (/^\/[\w:-]+$/.test(word)) return word.slice(word.lastIndexOf(":") + 1);
      if (/\/(?:pull|merge_requests)\/\d/.test(word)) return "pr";
      const document = /([\w-]{1,40})\.(?:md|rst|txt)\W{0,3}$/.exec(word.slice(-48))?.[1];
      if (document) return document + (/[.!?:]$/.exec(word)?.[0] ?? "");
      const isValue = /.\/|\w\.[a-z]/i.test(word) && !/^[a-z]+\/[a-z]+\W?$/i.test(word);
      return isValue ? /[.!?:]$/.exec(word)?.[0] ?? "" : word;
    },
  );
}
