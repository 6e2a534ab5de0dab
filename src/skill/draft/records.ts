/** Lays a candidate's occurrences out for a model: a line of JSON each, the latest first. @module */
import { asData, byteLength } from "../../model/prompt.ts";
import { effectsOf } from "../../session/effects/effects.ts";
import type { Run } from "../../session/run.ts";
import type { Step, Turn } from "../../session/types.ts";
import { cap, GAP, headOf, tailOf } from "../../text/shorten.ts";
import { usualSteps } from "../check/usual_steps.ts";
import { isHeldOut } from "./held_out.ts";
import { recurringScripts } from "./scripts.ts";
import type { Source } from "./read_candidate.ts";

/** How many characters of each text are shown. */
interface Detail {
  prompt: number;
  command: number;
  output: number;
  reply: number;
  /** For a command that only looks. */
  look: number;
}

/** An occurrence is shown in the first of these that fits its share. */
const DETAILS: readonly Detail[] = [
  { prompt: 4000, command: 4000, output: 400, reply: 1500, look: 600 },
  { prompt: 1800, command: 1200, output: 200, reply: 900, look: 240 },
  { prompt: 900, command: 500, output: 120, reply: 500, look: 140 },
];
/** The room is shared among this many; more are shown whole when these leave some over. */
const WHOLE_OCCURRENCES = 7;
/** Below this, an occurrence is cut too short to learn from, so fewer are shown. */
const SMALLEST_SHARE = 4000;
/** The part of the room that is kept for the prompts of older occurrences. */
const FOR_OLDER = 0.15;
const MOST_USUAL = 15;
const MOST_SCRIPTS = 4;
const MOST_NEXT_STEPS = 5;
const MOST_FILES = 8;

function bothEnds(text: string, most: number): string {
  return text.length <= most ? text : headOf(text, most * 0.7) + GAP + tailOf(text, most * 0.3);
}

function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + byteLength(line) + 1, 0);
}

function stepRecord(step: Step, detail: Detail): object {
  const { kind, tool, text, outcome, output, refused } = step;
  const most = kind === "shell" && effectsOf(step).readOnly ? detail.look : detail.command;
  return {
    ...kind === "shell" ? { ran: cap(text, most) } : { tool, with: cap(text, most) },
    outcome: refused ? "refused" : outcome,
    output: output && bothEnds(output, outcome === "failed" ? 2 * detail.output : detail.output),
  };
}

/** Files that were read or changed one after another share a record. */
function stepRecords(steps: readonly Step[], detail: Detail): object[] {
  const records: object[] = [];
  let files: Record<string, string[]> | null = null;
  for (const step of steps) {
    if (step.kind === "meta" || step.kind === "search") continue;
    if (!["read", "edit", "write"].includes(step.kind) || step.refused) {
      records.push(stepRecord(step, detail));
      files = null;
    } else if (step.outcome !== "failed") {
      if (!files) records.push(files = {});
      const paths = files[step.kind === "read" ? "read" : "changed"] ??= [];
      if (!paths.includes(step.text) && paths.length < MOST_FILES) paths.push(step.text);
    }
  }
  return records;
}

function promptRecords({ source }: Run, { prompt }: Turn, most: number): object[] {
  if (prompt === "") return [];
  return [source === "dictation" ? { dictated: prompt } : { prompt: bothEnds(prompt, most) }];
}

/** A job often ends in the next turn, as when the person merges and says to go on. */
function nextRecord({ prompt, steps }: Turn, detail: Detail): object {
  const ran = steps.filter((step) =>
    step.kind === "shell" && step.outcome !== "failed" && !effectsOf(step).readOnly
  ).slice(0, MOST_NEXT_STEPS).map(({ text }) => cap(text, detail.look * 1.5));
  return {
    next_prompt: bothEnds(prompt, detail.reply / 2),
    then_ran: ran.length > 0 ? ran : undefined,
  };
}

/** Takes from both ends while there is room. */
function withoutMiddle(lines: readonly string[], bytes: number): string[] {
  let [start, end, size] = [0, lines.length, 0];
  while (start < end) {
    const fromStart = start <= lines.length - end;
    size += sizeOf([lines[fromStart ? start : end - 1]]);
    if (size > bytes) break;
    if (fromStart) start++;
    else end--;
  }
  const gap = start < end ? [asData({ left_out: end - start })] : [];
  return [...lines.slice(0, start), ...gap, ...lines.slice(end)];
}

/** When even the least detail is too long, steps give way before the person's words do. */
function occurrenceLines(run: Run, next: Turn | undefined, bytes: number): string[] {
  const linesAt = (detail: Detail, stepBytes = Infinity): string[] => [
    ...run.turns.flatMap((turn) => [
      ...promptRecords(run, turn, detail.prompt).map(asData),
      ...withoutMiddle(stepRecords(turn.steps, detail).map(asData), stepBytes),
      ...turn.reply ? [asData({ reply: bothEnds(turn.reply, detail.reply) })] : [],
    ]),
    ...next?.prompt ? [asData(nextRecord(next, detail))] : [],
  ];
  for (const detail of DETAILS) {
    const lines = linesAt(detail);
    if (sizeOf(lines) <= bytes) return lines;
  }
  let [lines, stepBytes] = [linesAt(DETAILS.at(-1)!), bytes];
  while (sizeOf(lines) > bytes && stepBytes > SMALLEST_SHARE / 8) {
    lines = linesAt(DETAILS.at(-1)!, stepBytes *= 0.85);
  }
  return withoutMiddle(lines, bytes);
}

function withoutRequest(run: Run): Run {
  const first = run.source === "dictation"
    ? -1
    : run.turns.findIndex(({ prompt }) => prompt !== "");
  return {
    ...run,
    turns: run.turns.map((turn, at) => at === first ? { ...turn, prompt: "" } : turn),
  };
}

/** At most `bytes` long. The occurrences that there is no room for give their prompts alone. */
export function recordLines({ runs, nextTurns = [] }: Source, bytes: number): string[] {
  const lines = usualSteps(runs).slice(0, MOST_USUAL)
    .map(({ name, count }) => asData({ usual: cap(name, 80), in: count, of: runs.length }));
  for (const { call, inline } of recurringScripts(runs).slice(0, MOST_SCRIPTS)) {
    lines.push(asData({ script_file: call, in_place_of: cap(inline, 200) }));
  }
  const whole = Math.max(1, Math.min(WHOLE_OCCURRENCES, Math.floor(bytes / SMALLEST_SHARE) - 1));
  const kept = runs.length > whole ? bytes * FOR_OLDER : 0;
  const shown = runs.map((run, place) => isHeldOut(place, runs.length) ? withoutRequest(run) : run);
  shown.toReversed().forEach((run, age) => {
    const number = runs.length - age;
    const head = { occurrence: number, date: run.at.slice(0, 10) || undefined };
    const room = bytes - sizeOf(lines) - 2 * sizeOf([asData(head)]);
    const share = (room - kept) / Math.max(1, Math.min(whole - age, number));
    const own = age < whole || share >= SMALLEST_SHARE
      ? [asData(head), ...occurrenceLines(run, nextTurns[number - 1], share)]
      : [
        asData({ ...head, only: "prompts" }),
        ...run.turns.slice(0, 3).flatMap((turn) => promptRecords(run, turn, 300)).map(asData),
      ];
    if (sizeOf(lines) + sizeOf(own) <= bytes) lines.push(...own);
  });
  return lines;
}
