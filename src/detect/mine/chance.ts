/**
 * How likely a step is to turn up by chance, to tell a mined pattern from a coincidence.
 *
 * @module
 */
import type { Gap } from "./between_steps.ts";

/** The chance that a run has an event of this rate within `radius` events of the gap's ends. */
export function chanceWithin({ runs, outside }: Gap, radius: number, rate: number): number {
  let sum = 0;
  for (const { occurrences, events } of runs.values()) {
    sum += 1 - (1 - rate) ** Math.min(events, radius * occurrences * (outside ? 1 : 2));
  }
  return sum / runs.size;
}

/** Chernoff's bound on the binomial tail, in nats. It is exact when every trial is a hit. */
export function surpriseAt(hits: number, trials: number, expected: number): number {
  const share = hits / trials;
  if (share <= expected) return 0;
  const misses = hits === trials ? 0 : (trials - hits) * Math.log((1 - share) / (1 - expected));
  return hits * Math.log(share / expected) + misses;
}
