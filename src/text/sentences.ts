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
const SENTENCE_END =
  /(?<=[.!?]["”)*]{0,2})(?<!\b(?:e\.g|i\.e|eg|etc|vs|cf)\.|\.\.|(?:^| )\d\.|^[A-Z]\.| \.) +|(?<=[。！？])/;
/** Short ones are matched too, so that the end of one is not taken for the start of the next. */
const QUOTATION = /"[^"]{0,600}"|“[^“”]{16,600}”|«[^«»]{16,600}»|(?<!\w)'[^\n]{16,300}?'(?!\w)/g;
const LONGEST_NAME = 17;
const CODE_SPAN = /`[^`]{1,300}`/g;
/** A line that an editor wrapped goes on in lower case. */
const WRAPPED = /(?<=[^\n]{59}[\p{L},])\n(?=\p{Ll})/gu;

function blanked(line: string): string {
  const blank = (found: string): string => "x".repeat(found.length);
  return line.replace(CODE_SPAN, blank).replace(
    QUOTATION,
    (found) => found.length > LONGEST_NAME ? blank(found) : found,
  );
}

export function sentencesOf(text: string): Sentence[] {
  let introduction = "";
  return text.replace(WRAPPED, " ").split("\n").flatMap((written, line) => {
    const whole = written.replace(BULLET, "").replace(/\s+/g, " ").trim();
    const masked = blanked(whole.replace(/[‘’]/g, "'"));
    const under = BULLET.test(written) ? introduction : "";
    if (whole && !BULLET.test(written)) introduction = masked.toLowerCase();
    let from = 0;
    return masked.split(SENTENCE_END).filter(Boolean).map((piece) => {
      const start = masked.indexOf(piece, from);
      from = start + piece.length;
      const bare = piece.slice(0, 4 * LONGEST_ITEM).toLowerCase().replace(/\*|\b_|_\b/g, "");
      return { text: oneLine(whole.slice(start, from), LONGEST_ITEM), bare, line, under };
    });
  });
}
