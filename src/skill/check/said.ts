/** Whether a person said a thing for good, and in how many occurrences they said it. @module */
import { promptsOf, type Work } from "../../session/run.ts";
import { splitWords } from "../../text/words.ts";

const FOR_GOOD =
  /\b(?:always|never(?! ?mind)|from now on|every time|each time|in (?:the )?future|next time|going forward)\b|^remember\b/i;

export function isSaidForGood(sentence: string): boolean {
  return FOR_GOOD.test(sentence);
}

/** The words alone, so that case, punctuation and markup do not part a quotation from its source. */
export function wordsOnly(text: string): string {
  return ` ${splitWords(text).join(" ")} `;
}

/** In how many of the runs a prompt holds these very words. */
export function timesSaid(words: string, runs: readonly Work[]): number {
  const wanted = wordsOnly(words);
  return runs.filter((run) => promptsOf(run).some((each) => wordsOnly(each).includes(wanted)))
    .length;
}
