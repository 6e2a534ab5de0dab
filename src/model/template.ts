/**
 * Fills the `{{slots}}` of a prompt. Captured text goes in only as JSON strings, one to a line, so
 * it cannot open a section of its own, and it is shortened until the prompt fits.
 *
 * @module
 */
import { cap } from "../text/shorten.ts";

export type Data = Record<string, string | readonly string[]>;

/** The opening of a chat template's marker, such as `<|im_end|>`, which tokenizers obey anywhere. */
const MARKER = /<(?=[|｜]|\/?(?:s|bos|eos|think|\w{1,12}_of_\w{1,12})>)|\[(?=\/?INST\])/g;
const SHORTEST_TEXT = 60;

function quoted(text: string): string {
  return JSON.stringify(text).replace(MARKER, (mark) => mark === "<" ? "\\u003c" : "\\u005b");
}

function lines(value: Data[string], longest: number, most: number): string {
  const texts = (typeof value === "string" ? [value] : value).filter((text) => text !== "");
  if (texts.length === 0) return "(none)";
  const show = (text: string): string => quoted(cap(text, longest));
  if (texts.length <= most) return texts.map(show).join("\n");
  const head = Math.ceil(most / 2);
  return [
    ...texts.slice(0, head).map(show),
    `(${texts.length - most} more)`,
    ...texts.slice(texts.length - (most - head)).map(show),
  ].join("\n");
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Shortens the longest texts first, then drops the middle of lists. The template stays whole. */
export function fill(template: string, data: Data, bytes: number): string {
  let longest = bytes, most = 80;
  while (true) {
    const prompt = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
      if (!Object.hasOwn(data, name)) throw new Error(`No data for the prompt's slot "${name}"`);
      return lines(data[name], longest, most);
    });
    if (byteLength(prompt) <= bytes || most === 1) return prompt;
    if (longest > SHORTEST_TEXT) longest = Math.max(SHORTEST_TEXT, Math.floor(longest * 0.8));
    else most = Math.floor(most * 0.8);
  }
}
