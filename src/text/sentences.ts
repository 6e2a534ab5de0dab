/** Splits text into sentences, keeping each one's words. @module */
import { oneLine } from "./shorten.ts";

export const LONGEST_ITEM = 600;

export interface Sentence {
  text: string;
  /** In lower case and with quotations blanked, since a quoted rule is not the speaker's. */
  bare: string;
  /** Sentences of one line have the same number. */
  line: number;
  /** For an item of a list, the `bare` line that introduces the list. */
  under: string;
}

export const BULLET = /^\s{0,12}(?:[-*•+]|\d{1,2}[.)]) {1,4}/;
const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });
/** The segmenter's time grows with the square of a text's length, so it is given this much at once. */
const WINDOW = 2000;
/** Marks that end no sentence, though Unicode's rules would take them to. */
const NOT_AN_END = new RegExp(
  [
    /\b(?:[a-zA-Z]\.[a-z]|eg|etc|vs|cf)\./, // An abbreviation.
    /\.{2,}|(?<=^| )\d?\.|^[A-Z]\./, // A pause, the current folder, or the label of an item.
    /[.!?](?=[!-~])(?![.!?]{0,9}["'”)*]{0,2}(?:\s|$))/, // Part of an address or an operator.
  ].map(({ source }) => source).join("|"),
  "g",
);
/** Short quotations match too, so that the end of one is not taken for the start of the next. */
const QUOTATION = /"[^"]{0,600}"|“[^“”]{16,600}”|«[^«»]{16,600}»|(?<!\w)'[^\n]{16,300}?'(?!\w)/g;
/** A quotation up to this long is a name, and stays part of the sentence. */
const LONGEST_NAME = 17;
const CODE_SPAN = /`[^`]+`/g;
/** A line that an editor wrapped goes on in lower case. */
const WRAPPED = /(?<=[^\n]{59}[\p{L},])\n(?=\p{Ll})/gu;

function blank(found: string): string {
  return "x".repeat(found.length);
}

/** The line at the same length, with its code spans and quotations blanked. */
function blanked(line: string): string {
  return line.replace(/[‘’]/g, "'").replace(CODE_SPAN, blank)
    .replace(QUOTATION, (found) => found.length > LONGEST_NAME ? blank(found) : found);
}

/** Where each sentence of a blanked line starts and ends. */
function spansOf(line: string): [start: number, end: number][] {
  // Unicode's rules want a capital after a full stop, which people often do not type, and they do
  // not know that `*` closes markdown's emphasis.
  const prose = line.replace(NOT_AN_END, blank).replaceAll("*", ")")
    .replace(/\p{Ll}+/gu, (letters) => "X".repeat(letters.length));
  const starts = [0];
  for (let from = 0; from < prose.length;) {
    const end = from + WINDOW;
    for (const { index } of SENTENCES.segment(prose.slice(from, end))) {
      if (index > 0) starts.push(from + index);
    }
    from = end < prose.length && starts.at(-1)! > from ? starts.at(-1)! : end;
  }
  return line === "" ? [] : starts.map((start, at) => [start, starts[at + 1] ?? line.length]);
}

function linesOf(text: string): string[] {
  return text.replace(WRAPPED, " ").split("\n");
}

/** The sentences of a text as written, without list markers. The end of a line ends one too. */
export function splitSentences(text: string): string[] {
  return linesOf(text).map((line) => line.replace(BULLET, "").trim()).flatMap((line) =>
    spansOf(blanked(line)).map((span) => line.slice(...span).trim())
  );
}

/** The same sentences, each shortened to fit an item and with its place in the text. */
export function sentencesOf(text: string): Sentence[] {
  let introduction = "";
  return linesOf(text).flatMap((written, line) => {
    const whole = written.replace(BULLET, "").replace(/\s+/g, " ").trim();
    const masked = blanked(whole);
    const under = BULLET.test(written) ? introduction : "";
    if (whole && !BULLET.test(written)) introduction = masked.toLowerCase();
    return spansOf(masked).map((span) => {
      const bare = masked.slice(...span).trim().slice(0, 4 * LONGEST_ITEM).toLowerCase()
        .replace(/\*|\b_|_\b/g, "");
      return { text: oneLine(whole.slice(...span), LONGEST_ITEM), bare, line, under };
    });
  });
}
