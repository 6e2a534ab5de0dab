/**
 * Orders candidates by what a skill for them would be worth. By recurrence alone, the loop of
 * edit, lint, test and commit would fill the top of every list.
 *
 * @module
 */
import { habitsIn, type IsHabit } from "./habits.ts";
import { markRepeats, type Standing } from "./repeats.ts";
import { type Summary, summaryOf } from "./summary.ts";
import { worthOf } from "./worth.ts";
import type { Rankable } from "./rankable.ts";

export type { Rankable, Standing };

/** Methods first and doubtful ones last; within each, what is set aside below the rest, then by worth. */
export function rankSummaries<T extends Summary>(
  items: readonly T[],
  isHabit: IsHabit,
): (T & Standing)[] {
  const ranked: (T & Standing)[] = items.map((item) => ({ ...item, ...worthOf(item, isHabit) }));
  markRepeats(ranked.sort(byStanding), isHabit);
  return ranked.sort(byStanding);
}

/** Takes all the candidates of their projects, since habits are counted among them. */
export function rank<T extends Rankable>(items: readonly T[]): (T & Standing)[] {
  return rankSummaries(items.map((item) => ({ ...item, ...summaryOf(item) })), habitsIn(items));
}

function byStanding(a: Summary & Standing, b: Summary & Standing): number {
  return tier(a) - tier(b) || band(a) - band(b) || b.worth - a.worth || (a.id < b.id ? -1 : 1);
}

function tier({ size, hint }: Summary): number {
  if (size > 1 || hint === "method") return 0;
  return hint === null ? 1 : 2;
}

function band({ routine, everyday, repeats, aside }: Standing): number {
  if (routine) return repeats ? 5 : 4;
  return aside ? 3 : everyday ? 2 : repeats ? 1 : 0;
}
