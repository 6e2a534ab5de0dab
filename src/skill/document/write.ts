/** Writes a draft's front matter so that the strictest reader takes it back unchanged. @module */
import { type Fields, isFields } from "../../ledger/format/front_matter.ts";
import { oneLine } from "../../text/shorten.ts";
import { LONGEST_DESCRIPTION } from "./read.ts";
import { yamlString } from "./markup.ts";

function linesOf(fields: Fields, indent = ""): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const name = `${indent}${/^[A-Za-z][\w-]*$/.test(key) ? key : yamlString(key)}:`;
    if (isFields(value)) return [name, ...linesOf(value, `${indent}  `)];
    return [`${name} ${typeof value === "string" ? yamlString(value) : JSON.stringify(value)}`];
  });
}

/** Agents list descriptions inside XML, so the format allows no tags in one. */
export function descriptionText(text: string): string {
  return oneLine(text.replace(/[<>]/g, ""), LONGEST_DESCRIPTION);
}

export function skillText(fields: Fields, body: string): string {
  return `---\n${linesOf(fields).join("\n")}\n---\n\n${body.trim()}\n`;
}

export function draftMetadata(source: { id: string; runs: unknown[] }, writer: string): Fields {
  return { source: "skill-ledger", candidate: source.id, runs: `${source.runs.length}`, writer };
}
