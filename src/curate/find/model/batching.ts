/** Fits a project's digest to a budget, and cuts it into batches that a model can read. @module */
import { inBatches } from "../../../detect/find/model/batches.ts";
import { type Line, sessionsIn, turnsOf } from "../../../detect/find/model/digest.ts";
import type { Known } from "../../../detect/find/model/groups.ts";
import {
  type Batch,
  GROUP_ANSWER_TOKENS,
  groupQuestion,
  lineText,
} from "../../../model/find/group_question.ts";
import type { Model } from "../../../model/model.ts";
import { byteLength } from "../../../model/prompt.ts";
import { groupBy } from "../../../text/collections.ts";
import type { History } from "./history.ts";

/** The most that one call sends, and that 100 sessions cost. */
const BUDGET_BYTES = 195_000;
const BUDGET_SESSIONS = 100;
/** The bytes for one line's words: the widest that keeps to the budget is used. */
const WIDTHS = [600, 480, 400, 320, 260, 220, 180, 150, 120, 100, 80];
/** In a small window, short lines let more requests be seen side by side. */
const SMALL_WINDOW = { bytes: 60_000, width: 220 };
/** Beside its text, a line has a number, and may open a session. */
const NUMBER_BYTES = 6;
const HEADING_BYTES = 12;
/** The share of a prompt that known procedures may take, and known rules again. */
const KNOWN_SHARE = 0.12;

export function roomIn(model: Model, answerTokens: number): number {
  return Math.min(BUDGET_BYTES, model.promptBytes(answerTokens));
}

function firstThatFit(known: readonly Known[], bytes: number): Known[] {
  return known.filter(({ title }) => (bytes -= byteLength(title) + NUMBER_BYTES) >= 0);
}

function sizeOf(lines: readonly Line[], width: number): number {
  return lines.reduce((sum, line) => sum + byteLength(lineText(line, width)) + NUMBER_BYTES, 0) +
    sessionsIn(lines.map(({ times }) => times[0][0])) * HEADING_BYTES;
}

/** A large window takes whole sessions. A small one takes like requests, wherever they were made. */
function blocksOf({ lines, resemblance }: History, isSmall: boolean): Line[][] {
  if (!isSmall) return [...groupBy(lines, ({ times }) => times[0][0].session).values()];
  const ranks = resemblance.ranks();
  return [...groupBy(lines, ({ times }) => ranks.get(times[0][0].id)!)]
    .sort((a, b) => a[0] - b[0]).map(([, block]) => block);
}

/** No batch depends on the answer to another. */
export function batchesOf(history: History, model: Model): Batch[] {
  const { lines, fewestSessions } = history;
  const whole = roomIn(model, GROUP_ANSWER_TOKENS);
  const isSmall = whole < SMALL_WINDOW.bytes;
  const known = firstThatFit(history.known, whole * KNOWN_SHARE);
  const knownRules = firstThatFit(history.knownRules, whole * KNOWN_SHARE);
  const frame = byteLength(groupQuestion({ lines: [], width: 0, known, knownRules }).prompt);
  const budget = (BUDGET_BYTES - frame) * Math.max(1, sessionsIn(turnsOf(lines)) / BUDGET_SESSIONS);
  const width = WIDTHS.filter((one) => !isSmall || one <= SMALL_WINDOW.width)
    .find((one) => sizeOf(lines, one) <= budget) ?? WIDTHS.at(-1)!;
  const room = whole - frame;
  const shared = { width, known, knownRules };
  if (sizeOf(lines, width) <= room) return [{ ...shared, lines, fewestSessions }];
  const blocks = blocksOf(history, isSmall)
    .flatMap((block) => inBatches(block, (line) => sizeOf([line], width), room));
  return inBatches(blocks, (block) => sizeOf(block, width), room).map((batch) => {
    const chosen = new Set(batch.flat());
    return { ...shared, lines: lines.filter((line) => chosen.has(line)) };
  });
}
