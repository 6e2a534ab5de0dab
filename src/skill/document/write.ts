/** Writes a SKILL.md from its fields and body, in YAML that every agent can read. @module */
import type { Fields } from "../../ledger/format/front_matter.ts";
import { unicodeEscape, writeYaml } from "../../ledger/format/yaml.ts";
import { oneLine } from "../../text/shorten.ts";
import { LONGEST_DESCRIPTION } from "./read.ts";

const BARE_KEY = /^[A-Za-z]\w*(?:-\w+)*$/;
/** The middle of `---`, at which some readers end the front matter wherever it stands. */
const INSIDE_DASHES = /(?<=-)-(?=-)/g;

/** Block style with every value quoted, since the strictest readers take no flow collections. */
export function skillYaml(value: unknown): string {
  return writeYaml(value, (text, isKey) => isKey && BARE_KEY.test(text))
    .replace(INSIDE_DASHES, unicodeEscape);
}

/** Agents list descriptions inside XML, so the format allows no tags in one. */
export function descriptionText(text: string): string {
  return oneLine(text.replace(/[<>]/g, ""), LONGEST_DESCRIPTION);
}

export function skillText(fields: Fields, body: string): string {
  return `---\n${skillYaml(fields)}---\n\n${body.trim()}\n`;
}

export function draftMetadata(source: { id: string; runs: unknown[] }, writer: string): Fields {
  return { source: "skill-ledger", candidate: source.id, runs: `${source.runs.length}`, writer };
}
