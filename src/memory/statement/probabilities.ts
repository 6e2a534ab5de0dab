/**
 * Turns the evidence on a sentence into its probability of being a rule, a correction or a
 * rejection.
 *
 * @module
 */
import type { Sign } from "./signs.ts";

export const KINDS = ["constraints", "corrections", "rejected"] as const;
export type Kind = typeof KINDS[number];

/** For each sign, tenths of log odds for each of `KINDS`, against a sentence that is none. */
export type Weights = Partial<Record<Sign, number[]>>;

/** The chance of each of `KINDS`. What they leave of 1 is the chance that it need not be pinned. */
export function chancesOf(signs: readonly Sign[], weights: Weights): number[] {
  const odds = KINDS.map((_, kind) =>
    Math.exp(signs.reduce((sum, sign) => sum + (weights[sign]?.[kind] ?? 0), 0) / 10)
  );
  const total = odds.reduce((sum, each) => sum + each, 1);
  return odds.map((each) => each / total);
}
