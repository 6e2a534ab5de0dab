/** Points at some of a person's words by their place in a prompt, so that no record copies them. @module */
import { ownWords } from "../../session/prompt.ts";
import { folded } from "../../text/exact.ts";
import { hashOf } from "../../text/hash.ts";

/** A stretch of a prompt whose runs of white space were each made one space. */
export interface Span {
  start: number;
  length: number;
  /** Of the words, so that a prompt which was since scrubbed differently is never misquoted. */
  hash: string;
}

const SHORTEST_BYTES = 10;
const LONGEST = 600;
const CUT_MARKS = /^(?:…|\.{3}) ?| ?(?:…|\.{3})$/g;

function spaced(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The same length as the text, so that a place in one is a place in the other. */
function comparable(text: string): string {
  return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

function hashOfWords(words: string): string {
  return hashOf(words).slice(0, 8);
}

/** Where a prompt has the words, whoever wrote them. */
export function spanOf(prompt: string, words: string): Span | undefined {
  const [text, wanted] = [spaced(prompt), comparable(spaced(words))];
  const start = comparable(text).indexOf(wanted);
  if (start < 0 || wanted === "") return undefined;
  const { length } = wanted;
  return { start, length, hash: hashOfWords(text.slice(start, start + length)) };
}

/** Nothing for words that the person pasted or never wrote, or that are too few to state a rule. */
export function ownSpanOf(prompt: string, quotation: string): Span | undefined {
  const words = spaced(quotation).replace(CUT_MARKS, "");
  if (new TextEncoder().encode(words).length < SHORTEST_BYTES || words.length > LONGEST) return;
  const own = folded(ownWords(prompt));
  // A clause that is quoted from the middle of a sentence often gains a full stop.
  const said = [words, words.replace(/[.。]$/, "")].find((each) => own.includes(folded(each)));
  return said === undefined ? undefined : spanOf(prompt, said);
}

/** The words at a span, or wherever they have moved to in another reading of the prompt. */
export function wordsAt(prompt: string, { start, length, hash }: Span): string | undefined {
  const text = spaced(prompt);
  const at = (place: number): string | undefined => {
    const words = text.slice(place, place + length);
    return hashOfWords(words) === hash ? words : undefined;
  };
  let words = at(start);
  for (let place = 0; words === undefined && place + length <= text.length; place++) {
    words = at(place);
  }
  return words;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.start + b.length && b.start < a.start + a.length;
}
