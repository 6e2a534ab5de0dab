/** Scores a summary against the turns that it replaced, by exact match. @module */
import { inert } from "./block.ts";
import { folded, holds, wordsOf } from "../text/exact.ts";
import { bulkPaths } from "./identifiers.ts";
import { type Category, type FullTurn, type Memory, perCategory } from "./types.ts";

export interface Score {
  kept: number;
  total: number;
  missing: string[];
}

export type Retention = Record<Category, Score>;

/** What a summary is scored on: the memory of the turns, and every file that they touched. */
export function wantedOf(memory: Memory, turns: readonly FullTurn[]): Record<Category, string[]> {
  return perCategory((category) => {
    const items = [...memory[category], ...category === "paths" ? bulkPaths(turns) : []];
    return [...new Set(items.map(({ text }) => text))];
  });
}

export function retentionOf(wanted: Record<Category, string[]>, summary: string): Retention {
  const text = folded(summary);
  return perCategory((category) => {
    const missing = wanted[category]
      .filter((item) => !holds(text, wordsOf(item)) && !holds(text, wordsOf(inert(item))));
    const total = wanted[category].length;
    return { kept: total - missing.length, total, missing };
  });
}

export function sumOf(scores: Retention[]): Retention {
  return perCategory((category) => ({
    kept: scores.reduce((sum, score) => sum + score[category].kept, 0),
    total: scores.reduce((sum, score) => sum + score[category].total, 0),
    missing: [...new Set(scores.flatMap((score) => score[category].missing))],
  }));
}
