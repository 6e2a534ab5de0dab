/** Reads and writes a ledger file's YAML front matter, and checks its fields. @module */
import { extract } from "@std/front-matter/unstable-yaml";
import { AsJson, quoted, writeYaml } from "./yaml.ts";

/** A ledger file that cannot be read. The message completes "the file …", and quotes none of it. */
export class Malformed extends Error {}

export type Fields = Record<string, unknown>;

export const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;

const END = "\n---\n\n";
/** Strings of this form are written without quotes. */
const BARE = /^[a-z][a-z_-]*$/;
const YAML_WORDS = /^(?:true|false|null|yes|no|on|off|y|n)$/;

/** Every release must write the same bytes, or two machines store two versions of one record. */
export function writeDocument(fields: Fields, body: string): string {
  const entries = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, typeof value === "string" ? value : new AsJson(value)] as const);
  return `---\n${writeYaml(new Map(entries), (text) => BARE.test(text))}---\n\n${body}`;
}

function isBareString(text: string): boolean {
  return BARE.test(text) && !YAML_WORDS.test(text);
}

/**
 * Reads front matter in the form that `writeDocument` writes, and gives `null` for any other. A
 * YAML parser takes many times as long, which matters when every run has to be read again.
 */
function asWritten(text: string): { fields: Fields; body: string } | null {
  const end = text.indexOf(END);
  if (end < 0 || !text.startsWith("---\n")) return null;
  const fields: Fields = {};
  for (const line of text.slice(4, end).split("\n")) {
    const [name] = line.split(": ", 1);
    const value = line.slice(name.length + 2);
    if (!isBareString(name) || Object.hasOwn(fields, name)) return null;
    try {
      fields[name] = isBareString(value) ? value : JSON.parse(value);
      if (fields[name] !== value && quoted(fields[name]) !== value) return null;
    } catch {
      return null;
    }
  }
  return { fields, body: text.slice(end + END.length) };
}

export const MOST_DEPTH = 32;
/** YAML parsers take quadratic time in the number of keys. */
const MOST_YAML_CHARACTERS = 64 * 1024;

/** An unquoted date stays text, as it is in the JSON that the fields are cached and written as. */
export function parseFrontMatter(text: string): { fields: unknown; body: string } {
  const { frontMatter, attrs, body } = extract(text, { schema: "core" });
  return { fields: frontMatter ? attrs : {}, body };
}

function asYaml(text: string): { fields: unknown; body: string } {
  if (text.search(/\n---[ \t]*$/m) > MOST_YAML_CHARACTERS) {
    throw new Malformed("has more than 64 KiB of front matter that was written by hand");
  }
  try {
    return parseFrontMatter(text);
  } catch {
    throw new Malformed("has no valid YAML front matter");
  }
}

/** A YAML alias can make a value that holds itself, which is deeper than any limit. */
function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}

export function readDocument(text: string, depth = MOST_DEPTH): { fields: Fields; body: string } {
  if (CONFLICT_MARKER.test(text)) throw new Malformed("holds conflict markers");
  const { fields, body } = asWritten(text) ?? asYaml(text.trimStart());
  if (!isFields(fields)) throw new Malformed("has no fields in its front matter");
  if (isDeeperThan(fields, depth)) {
    throw new Malformed(`has front matter nested more than ${MOST_DEPTH} levels deep`);
  }
  return { fields, body };
}

export type Check = (value: unknown) => boolean;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
export const isText: Check = (value) => typeof value === "string";
export const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
export const isId: Check = (value) => typeof value === "string" && /^[0-9a-f]{16}$/.test(value);
export const optional = (check: Check): Check => (value) => value === undefined || check(value);
export const listOf = (check: Check): Check => (value) =>
  Array.isArray(value) && value.every((item) => check(item));
export const oneOf = (...allowed: unknown[]): Check => (value) => allowed.includes(value);

export function checkFields(fields: Fields, checks: Readonly<Record<string, Check>>): void {
  for (const name in checks) {
    if (!checks[name](fields[name])) throw new Malformed(`has no valid "${name}" field`);
  }
}

/** One line of captured text for a markdown heading or link, where it must not become markup. */
export function inline(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~]/g, "\\$&");
}
