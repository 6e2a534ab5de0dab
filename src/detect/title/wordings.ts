/** The ways in which a request's own words could name its job. @module */
import { withoutQuotedPassages } from "../../memory/statement/quoted_passages.ts";
import { stemsOf } from "../../text/words.ts";
import { withShortAddresses } from "../request/addresses.ts";
import { requestSentences } from "./title.ts";

const CLAUSE_END = /[,;:，；：、](?: |$|(?<=[^ -~]))| [-–—] |[()（）]|\.{2,} ?/;
/** Marks of pasted markup, code and output, and of a clause that was cut in two. */
const NOT_WORDING = /[…(){}<>[\]%=|]|: | [-–—]$|^\S*[./"“]|^[^"]*"[^"]*$/;
/** With this taken off, a suggestion reads as an order. */
const SUGGESTION = /^(?:we|you) (?:should|must|have to)(?: also)? /i;
/** A ticket, a branch with a ticket in its name, or the number of an issue. */
const VALUE = new RegExp(
  `(?: -)? (?:${
    [
      /[a-zA-Z]{2,10}-\d{2,6}|[A-Z]{2,10}-\d|#\d{1,9}/,
      /[\w.-]{1,40}\/[a-zA-Z]{2,10}-\d{1,6}[\w-]{0,80}/,
      /(?<=\b(?:PR|pr|issue) )\d{1,9}/,
    ].map(({ source }) => source).join("|")
  })(?![\\w/-]|\\.\\w)`,
  "g",
);

/** The words up to the last shared one, and on to the end of its phrase. */
function withoutDetail(clause: string, isShared: (stem: string) => boolean): string[] {
  const words = clause.split(" ");
  // Only a word's first use counts, or a title would run on to where it is said again.
  const last = words.findLastIndex((word, at) =>
    stemsOf(word).some((stem) =>
      isShared(stem) && !stemsOf(words.slice(0, at).join(" ")).includes(stem)
    )
  );
  // Ending before a small word leaves a whole phrase: "plan the release | for Friday".
  const end = words.findIndex((word, at) =>
    at > last && /^\p{L}+$/u.test(word) && stemsOf(word).length === 0
  );
  return last > 0 && end > 1 ? requestSentences(words.slice(0, end).join(" ")) : [];
}

/** Each sentence, each of its clauses, and each of those without the words of its own occasion. */
export function wordingsOf(text: string, isShared: (stem: string) => boolean): string[] {
  return requestSentences(withShortAddresses(withoutQuotedPassages(text)).replace(VALUE, ""))
    .flatMap((sentence) => [sentence, ...sentence.split(CLAUSE_END).flatMap(requestSentences)])
    .map((clause) => clause.replace(SUGGESTION, ""))
    .flatMap((clause) => [...withoutDetail(clause, isShared), clause])
    .filter((wording) => !NOT_WORDING.test(wording));
}

/** From the first word that is shared to the last, with the rest of the phrases that they are in. */
export function coreOf(wording: string, isShared: (stem: string) => boolean): string {
  const words = wording.split(" ");
  const isSmall = (word: string): boolean => stemsOf(word).length === 0;
  const isCore = (word: string): boolean => stemsOf(word).some(isShared);
  const [first, last] = [words.findIndex(isCore), words.findLastIndex(isCore)];
  const end = words.findIndex((word, at) => at > last && isSmall(word));
  const start = words.findLastIndex((word, at) => at < first && isSmall(word)) + 1;
  return first < 0 ? wording : words.slice(start, end < 0 ? undefined : end).join(" ");
}
