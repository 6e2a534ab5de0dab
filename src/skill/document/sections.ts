/** A skill's body as sections, so that one can be read or changed and the rest kept as written. @module */
import { Lexer, type Token } from "marked";

export interface Section {
  /** Empty for the text before the first heading. */
  heading: string;
  /** As written, with its heading. All the sections joined give the body again. */
  raw: string;
  /** What follows the heading. */
  tokens: Token[];
}

export const QUESTIONS_HEADING = /^(?:open questions|known gaps|questions (?:for|to) the owner)\b/i;

/** Headings of the third level and below stay inside their section. A rule ends the questions. */
export function sectionsOf(body: string): Section[] {
  const starts = [{ heading: "", at: 0, tokens: [] as Token[] }];
  let position = 0;
  for (const token of new Lexer({ gfm: true }).lex(body)) {
    const found = body.indexOf(token.raw, position);
    const current = starts.at(-1)!;
    const asking = QUESTIONS_HEADING.test(current.heading);
    const opens = token.type === "heading" &&
      (token.depth <= 2 || asking || QUESTIONS_HEADING.test(token.text));
    if (found >= 0 && (opens || (asking && token.type === "hr"))) {
      starts.push({ heading: token.type === "heading" ? token.text : "", at: found, tokens: [] });
    } else current.tokens.push(token);
    if (found >= 0) position = found + token.raw.length;
  }
  return starts.map(({ heading, at, tokens }, index) => (
    { heading, tokens, raw: body.slice(at, starts[index + 1]?.at) }
  ));
}

/** The front matter with its fences, and the body. The first is empty when there is none. */
export function partsOf(text: string): [head: string, body: string] {
  const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const end = /^---[ \t]*\n/.test(plain) ? /\n---[ \t]*(?:\n|$)/.exec(plain) : null;
  const length = end ? end.index + end[0].length : 0;
  return [plain.slice(0, length), plain.slice(length)];
}

/**
 * Gives the section under `heading` this content; an empty one removes it. A new section goes
 * before the first heading that `before` matches, else at the end.
 */
export function withSection(
  text: string,
  heading: string,
  content: string,
  { replaces, before }: { replaces?: RegExp; before?: RegExp } = {},
): string {
  const [head, body] = partsOf(text);
  const sections = sectionsOf(body);
  const isIt = (section: Section): boolean =>
    replaces?.test(section.heading) ?? section.heading.toLowerCase() === heading.toLowerCase();
  const place = [sections.findIndex(isIt), sections.findIndex((it) => before?.test(it.heading))]
    .find((index) => index >= 0) ?? sections.length;
  const raws = sections.map((section) => isIt(section) ? "" : section.raw);
  raws.splice(place, 0, content && `## ${heading}\n\n${content}`);
  const kept = raws.map((raw) => raw.replace(/^\n+/, "").trimEnd()).filter(Boolean);
  return `${head}\n${kept.join("\n\n")}\n`;
}

/** What stands under a heading, as written; empty when there is no such section. */
export function sectionText(text: string, heading: string): string {
  const section = sectionsOf(partsOf(text)[1]).find((each) => each.heading === heading);
  return section?.raw.replace(/^[^\n]*/, "").trim() ?? "";
}
