/** Fits the cutter's weights: a logistic regression in which no sign may count the wrong way. @module */
import { type CutModel, FOR, type Sign, SIGNS } from "../../../src/detect/cut/signs.ts";
import { walkGaps } from "../../../src/detect/cut/walk.ts";
import type { Labelled } from "./labels.ts";

export interface Example {
  signs: Sign[];
  start: boolean;
  weight: number;
}

const ROUNDS = 150;
/** Pulls weights towards zero, so that a rare sign cannot be fitted to the few gaps that show it. */
const SHRINKAGE = 0.3;

/** The task so far follows the labels. Gaps that the cutter never weighs give no example. */
export function examplesOf({ session, starts, unsure }: Labelled, weight: number): Example[] {
  const examples: Example[] = [];
  walkGaps(session.turns, (signs, turn) => {
    const start = starts.includes(turn);
    if (!unsure.includes(turn)) examples.push({ signs, start, weight });
    return { cut: start, why: "" };
  });
  return examples;
}

/** Coordinate descent, by Newton steps that are kept short. It has no randomness. */
export function fit(examples: readonly Example[]): CutModel {
  const scores = new Float64Array(examples.length);
  const everyRow = [...examples.keys()];
  const columns = [
    { rows: everyRow, value: 0, least: -Infinity, most: Infinity, shrinkage: 0 },
    ...SIGNS.map((sign) => ({
      rows: everyRow.filter((row) => examples[row].signs.includes(sign)),
      value: 0,
      least: sign in FOR ? 0 : -Infinity,
      most: sign in FOR ? Infinity : 0,
      shrinkage: SHRINKAGE,
    })),
  ];
  for (let round = 0; round < ROUNDS; round++) {
    for (const column of columns) {
      let [slope, curve] = [column.shrinkage * column.value, column.shrinkage];
      for (const row of column.rows) {
        const { start, weight } = examples[row];
        const chance = 1 / (1 + Math.exp(-scores[row]));
        slope += weight * (chance - Number(start));
        curve += weight * chance * (1 - chance);
      }
      const next = clamp(column.value - clamp(slope / curve, -1, 1), column.least, column.most);
      for (const row of column.rows) scores[row] += next - column.value;
      column.value = next;
    }
  }
  const [bias, ...values] = columns.map(({ value }) => Math.round(value * 10));
  const weights = SIGNS.map((sign, index) => [sign, values[index]] as const);
  return {
    enough: -bias,
    weights: Object.fromEntries(weights.sort((a, b) => b[1] - a[1])),
  };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
