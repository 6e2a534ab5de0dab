/** What an agent is sent to write or revise a draft: the brief, then the evidence as JSON. @module */
import BRIEF from "../../../commands/draft-skill.md" with { type: "text" };
import REVISE from "../../../commands/revise-skill.md" with { type: "text" };
import { asData, byteLength, withSlots } from "../../model/prompt.ts";
import type { Run } from "../../session/run.ts";
import { cap } from "../../text/shorten.ts";
import type { Step } from "../../session/types.ts";
import { codeBlock } from "../document/markup.ts";
import type { Source } from "./subject.ts";

const MOST_RUNS = 8;
/** With the brief and the draft, this stays under the 128 KiB that one argument may have. */
const EVIDENCE_BYTES = 60_000;

function stepView({ tool, text, outcome, output, refused }: Step): unknown {
  const printed = outcome === "failed" && output ? { output } : {};
  return { tool, text: cap(text, 500), outcome: refused ? "refused" : outcome, ...printed };
}

/** A line for each prompt and each step. A run that is too long loses its middle. */
function runLines(run: Run, number: number, bytes: number): string[] {
  const lines = run.turns.flatMap(({ prompt, steps }) => [
    ...prompt ? [{ [run.source === "dictation" ? "dictated" : "prompt"]: cap(prompt, 1500) }] : [],
    ...steps.filter(({ kind }) => kind !== "meta" && kind !== "search").map(stepView),
  ]).map(asData);
  const sizes = lines.map(byteLength);
  let [start, end, size] = [0, lines.length, 0];
  while (start < end) {
    const fromStart = start <= lines.length - end;
    size += sizes[fromStart ? start : end - 1];
    if (size > bytes) break;
    if (fromStart) start++;
    else end--;
  }
  const gap = start < end ? [asData({ left_out: end - start })] : [];
  return [asData({ run: number }), ...lines.slice(0, start), ...gap, ...lines.slice(end)];
}

function filled(template: string, { runs }: Source, draft: string, words: string): string {
  const latest = runs.slice(-MOST_RUNS);
  const lines = latest.flatMap((run, at) => runLines(run, at + 1, EVIDENCE_BYTES / latest.length));
  return withSlots(template, {
    draft: codeBlock(draft.trim(), "markdown"),
    evidence: codeBlock(lines.join("\n"), "json"),
    words,
  });
}

export function draftBrief(source: Source, builtin: string, note?: string): string {
  return filled(BRIEF, source, builtin, note || "(none)");
}

export function reviseBrief(source: Source, draft: string, instruction: string): string {
  return filled(REVISE, source, draft, instruction);
}
