/** What a model is sent to write, mend or revise a draft, sized to what it can read. @module */
import BRIEF from "../../../commands/draft-skill.md" with { type: "text" };
import REVISE from "../../../commands/revise-skill.md" with { type: "text" };
import FINDINGS from "../../../prompts/draft_findings.md" with { type: "text" };
import type { Model } from "../../model/model.ts";
import { asData, byteLength, withSlots } from "../../model/prompt.ts";
import { cap } from "../../text/shorten.ts";
import type { Finding } from "../check/findings.ts";
import { codeBlock } from "../document/markup.ts";
import type { AlreadyWritten } from "./already_written.ts";
import type { Choices } from "./assemble.ts";
import { recordLines } from "./records.ts";
import type { Source } from "./read_candidate.ts";

/** Room for a skill in an Ollama model's window. */
export const SKILL_TOKENS = 1400;
/** More costs money, and a skill that is read in a minute does not get better for it. */
const MOST_BYTES = 80_000;
/** The second prompt is the first with the draft and the findings after it. */
const FOR_SECOND_PROMPT = 6000;
/** Records are denser in tokens than the prose that a model's estimate is for. */
const DENSITY = 0.85;
const MOST_FINDINGS = 20;

function roomIn(model: Model): number {
  return Math.min(MOST_BYTES, model.promptBytes(SKILL_TOKENS) * DENSITY - FOR_SECOND_PROMPT);
}

function jsonBlock(lines: readonly string[]): string {
  return lines.length > 0 ? codeBlock(lines.join("\n"), "json") : "(none)";
}

/** Texts are shortened evenly until all fit; at worst, the last names are left out. */
function writtenLines({ skills, instructions }: AlreadyWritten, bytes: number): string[] {
  const linesAt = (most: number): string[] =>
    [
      ...skills.map(({ name, description }) => (
        { skill: name, description: cap(description, Math.floor(most / 30)) || undefined }
      )),
      ...instructions.map(({ file, text }) => ({ file, text: cap(text, most) })),
    ].map(asData);
  let [most, lines] = [9000, linesAt(9000)];
  while (byteLength(lines.join("\n")) > bytes) {
    lines = most > 0 ? linesAt(most = Math.floor(most * 0.7)) : lines.slice(0, -1);
  }
  return lines;
}

function ownersWords({ answers = [] }: Source, { name, description, note }: Choices): string {
  return [
    note,
    name && `The skill's name is ${name}.`,
    description && `Its description is ${asData(description)}.`,
    ...answers.map(({ question, answer }) => `Settled: ${asData({ question, answer })}`),
  ].filter(Boolean).join("\n\n") || "(nothing)";
}

/** The records take whatever room the other slots leave. */
function withRecords(
  template: string,
  slots: Record<string, string>,
  source: Source,
  bytes: number,
): string {
  const room = bytes - byteLength(withSlots(template, { ...slots, evidence: jsonBlock([""]) }));
  return withSlots(template, { ...slots, evidence: jsonBlock(recordLines(source, room)) });
}

export function draftBrief(
  model: Model,
  source: Source,
  written: AlreadyWritten,
  choices: Choices,
): string {
  const bytes = roomIn(model);
  const slots = {
    words: ownersWords(source, choices),
    written: jsonBlock(writtenLines(written, bytes / 7)),
  };
  return withRecords(BRIEF, slots, source, bytes);
}

export function findingsBrief(brief: string, draft: string, findings: readonly Finding[]): string {
  return withSlots(FINDINGS, {
    brief: brief.trimEnd(),
    draft: codeBlock(draft.trim(), "markdown"),
    findings: jsonBlock(findings.slice(0, MOST_FINDINGS).map(asData)),
  });
}

export function reviseBrief(model: Model, source: Source, draft: string, words: string): string {
  const slots = { draft: codeBlock(draft.trim(), "markdown"), words };
  return withRecords(REVISE, slots, source, roomIn(model));
}
