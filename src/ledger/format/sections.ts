/**
 * Reads and writes the body of a ledger file: headings that carry a few facts, each over an
 * indented block of text. Indenting keeps captured text from being read as a heading, a fence or a
 * conflict marker.
 *
 * @module
 */
import { Malformed } from "./front_matter.ts";
import { quoted } from "./yaml.ts";

export interface Section {
  level: number;
  name: string;
  facts: Record<string, string | undefined>;
  text: string;
}

const INDENT = "    ";
/** What an editor or git may change or choke on. Such text is stored as one JSON string. */
// deno-lint-ignore no-control-regex
const FRAGILE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\p{Cs}]|^\n|\s$/u;

export function indented(text: string): string {
  return text.split("\n").map((line) => line && INDENT + line).join("\n");
}

function encodeFact(value: string): string {
  return value.replace(/[^\w~.:@/+-]/g, (unit) => `%${unit.charCodeAt(0).toString(16)};`);
}

function decodeFact(value: string): string {
  return value.replace(/%([0-9a-f]{1,4});/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

export function writeSection({ level, name, facts, text }: Section): string {
  const fragile = FRAGILE.test(text);
  const pairs = Object.entries({ ...facts, text: fragile ? "json" : undefined })
    .flatMap(([key, value]) => value === undefined ? [] : [`${key}=${encodeFact(value)}`]);
  const heading = `${"#".repeat(level)} ${name}${pairs.length ? ` \`${pairs.join(" ")}\`` : ""}\n`;
  return text === "" ? heading : `${heading}\n${indented(fragile ? quoted(text) : text)}\n`;
}

function unquoted(text: string): string {
  try {
    const value = JSON.parse(text);
    if (typeof value === "string") return value;
  } catch { /* reported below */ }
  throw new Malformed("has a block marked text=json that is no JSON string");
}

/** Lines that are neither such a heading nor indented are a person's remarks, and are passed over. */
export function readSections(body: string): Section[] {
  const found: (Omit<Section, "text"> & { lines: string[] })[] = [];
  for (const line of body.split("\n")) {
    const heading = /^(#{2,4}) (\w+)(?: `([^`]*)`)? *$/.exec(line);
    if (heading) {
      const pairs = (heading[3] ?? "").split(" ").filter(Boolean).map((pair) => pair.split("="));
      const facts = Object.fromEntries(pairs.map(([key, value = ""]) => [key, decodeFact(value)]));
      found.push({ level: heading[1].length, name: heading[2], facts, lines: [] });
    } else if (line === "" || line.startsWith(INDENT)) {
      found.at(-1)?.lines.push(line.slice(INDENT.length));
    }
  }
  return found.map(({ lines, ...section }) => {
    const text = lines.join("\n").replace(/^\n+/, "").trimEnd();
    return { ...section, text: section.facts.text === "json" ? unquoted(text) : text };
  });
}
