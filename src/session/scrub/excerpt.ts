/** Scrubs and shortens a long text, without reading what is dropped. The hook loads this. @module */
import { cap, cleanText, detached, GAP, headOf, tailOf } from "../../text/shorten.ts";
import type { Scrub } from "../types.ts";

/** How many characters of each kind of text are kept. */
export const CAPS = {
  prompt: 8_000,
  reply: 1_500,
  command: 4_000,
  arguments: 2_000,
  /** A path, pattern, URL or name. */
  label: 500,
  failure: 400,
  success: 160,
  summary: 60_000,
} as const;

/** How far past a cut the scrubber reads, and how much of that is always thrown away. */
const MARGIN = 1_000;

const GUARD = 200;

const LONGEST_KEY = 16_384;

/** The scrubbed start of a long text. The word at the edge may be half a secret, so it goes. */
function scrubbedStart(text: string, length: number, scrub: Scrub): string {
  const window = cleanText(text.slice(0, length + MARGIN));
  let end = window.length;
  while (end > window.length - MARGIN && window[end - 1] > " ") end--;
  return scrub(window.slice(0, end)).slice(0, -GUARD);
}

/** The scrubbed end of a long text. A private key is known by its first line, so that is read too. */
function scrubbedEnd(text: string, length: number, scrub: Scrub): string {
  const start = Math.max(0, text.length - length - MARGIN);
  const before = text.slice(Math.max(0, start - LONGEST_KEY), start + GUARD);
  const key = before.lastIndexOf("-----BEGIN ");
  if (key >= 0) return scrub(cleanText(before.slice(key) + text.slice(start + GUARD)));
  return scrub(cleanText(text.slice(start)).replace(/^\S+/, "")).slice(GUARD);
}

/** Cleans, scrubs and then caps a text, without scrubbing megabytes that are dropped anyway. */
export function keepHead(text: string, max: number, scrub: Scrub): string {
  if (text.length <= max + MARGIN) return detached(cap(scrub(cleanText(text)), max));
  return detached(`${headOf(scrubbedStart(text, max, scrub), max - 1)}…`);
}

/** Like `keepHead`, but a third of what is kept comes from the end. */
export function keepEnds(text: string, max: number, scrub: Scrub): string {
  const tail = Math.floor(max / 3);
  const head = max - tail - GAP.length;
  const join = (start: string, end: string) =>
    detached(headOf(start, head) + GAP + tailOf(end, tail));
  if (text.length > max + 2 * MARGIN) {
    return join(scrubbedStart(text, head, scrub), scrubbedEnd(text, tail, scrub));
  }
  const whole = scrub(cleanText(text));
  return whole.length <= max ? detached(whole) : join(whole, whole);
}
