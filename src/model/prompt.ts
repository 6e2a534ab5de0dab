/** Builds a prompt from a template with `{{slots}}`, with captured text quoted as data. @module */
import { cap } from "../text/shorten.ts";

/** Captured text for each slot. */
export type Data = Record<string, string | readonly string[]>;

/** The opening of a chat template's marker, such as `<|im_end|>`, which tokenizers obey anywhere. */
const CHAT_MARKER = /<(?=[|｜]|\/?(?:s|bos|eos|think|\w{1,12}_of_\w{1,12})>)|\[(?=\/?INST\])/g;
/** The `@` of `@path`, for which an agent's client attaches the file. */
const FILE_MENTION = /(?<=[\s"]|\\[nrt])@/g;
/** An estimate for English with commands and paths in it. */
export const BYTES_PER_TOKEN = 3.6;
const SHORTEST_TEXT = 60;
const LONGEST_LIST = 80;

/**
 * How captured text enters any prompt: as one line of JSON, which cannot open a section, close a
 * tag, end the model's turn or attach a file. `JSON.parse` gives the value back.
 */
export function asData(value: unknown): string {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(CHAT_MARKER, escape).replace(FILE_MENTION, escape)
    .replaceAll("</", "<\\/");
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

export function tokensIn(bytes: number): number {
  return Math.round(bytes / BYTES_PER_TOKEN);
}

/** Puts each text in its slot as it is. Captured text must have been through `asData`. */
export function withSlots(template: string, slots: Record<string, string>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    if (!Object.hasOwn(slots, name)) throw new Error(`No text for the prompt's slot "${name}"`);
    return slots[name];
  });
}

function dataLines(value: Data[string], longest: number, most: number): string {
  const texts = (typeof value === "string" ? [value] : value).filter((text) => text !== "");
  if (texts.length === 0) return "(none)";
  const show = (text: string): string => asData(cap(text, longest));
  if (texts.length <= most) return texts.map(show).join("\n");
  const head = Math.ceil(most / 2);
  return [
    ...texts.slice(0, head).map(show),
    `(${texts.length - most} more)`,
    ...texts.slice(texts.length - (most - head)).map(show),
  ].join("\n");
}

/**
 * Quotes the data into the slots, one text to a line, and leaves out what does not fit in `bytes`:
 * first the ends of the longest texts, then the middle of lists. A list keeps at most 80 texts.
 */
export function fittedPrompt(template: string, data: Data, bytes: number): string {
  let longest = bytes, most = LONGEST_LIST;
  while (true) {
    const slots = Object.entries(data).map((
      [name, value],
    ) => [name, dataLines(value, longest, most)]);
    const prompt = withSlots(template, Object.fromEntries(slots));
    if (byteLength(prompt) <= bytes || most === 1) return prompt;
    if (longest > SHORTEST_TEXT) longest = Math.max(SHORTEST_TEXT, Math.floor(longest * 0.8));
    else most = Math.floor(most * 0.8);
  }
}
