/** Makes captured text safe to store, and short. The hook loads this, so it imports no library. @module */

/** Marks the place where the middle of a text was left out. */
export const GAP = "\n…\n";

const ANSI =
  // deno-lint-ignore no-control-regex
  /\x1b(?:\[[0-?]{0,64}[ -/]{0,8}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\([A-Z0-9])/g;
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;
const LINE_END = /\r\n?|[\x85\u2028\u2029]/g;

/** Well-formed text with `\n` line ends, and nothing that could steer a terminal. */
export function cleanText(text: string): string {
  return text.replace(ANSI, "").replace(LINE_END, "\n").replace(CONTROL, "").toWellFormed();
}

/** A slice keeps its whole parent in memory. This copy does not. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export function headOf(text: string, length: number): string {
  return text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, "");
}

export function tailOf(text: string, length: number): string {
  return text.slice(Math.max(0, text.length - length)).replace(/^[\udc00-\udfff]/, "");
}

/** At most `max` characters, ending in `…` when cut, and never half an emoji. Scrub first. */
export function cap(text: string, max: number): string {
  if (text.length <= max) return text;
  return max < 1 ? "" : `${headOf(text, max - 1)}…`;
}

export function oneLine(text: string, max: number): string {
  return cap(cleanText(text).replace(/\s+/g, " ").trim(), max);
}
