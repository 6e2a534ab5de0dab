/**
 * Learns from a project's own history which words say what is wanted. The agent takes such words up
 * in its reply and its commands, and they open sessions. "Yes", "please" and "go ahead" do neither,
 * in any language.
 *
 * @module
 */
import type { Request } from "./request.ts";

/** A word counts as if it had been used this often more, and been taken up as any word is. */
const PRIOR_USES = 2;
const LEAST_WEIGHT = 0.1;

/** Gives each stem a weight from 0.1 to 1. */
export function wordWeights(requests: readonly Request[]): (stem: string) => number {
  const counts = new Map<string, { used: number; takenUp: number }>();
  const total = { used: 0, takenUp: 0 };
  for (const { stems, echoed, opensSession } of requests) {
    for (const stem of stems) {
      if (!counts.has(stem)) counts.set(stem, { used: 0, takenUp: 0 });
      for (const count of [counts.get(stem)!, total]) {
        count.used++;
        if (opensSession || echoed.includes(stem)) count.takenUp++;
      }
    }
  }
  const usual = (total.takenUp + 1) / (total.used + 1);
  return (stem) => {
    const { used, takenUp } = counts.get(stem)!;
    const rate = (takenUp + PRIOR_USES * usual) / (used + PRIOR_USES);
    return Math.min(1, LEAST_WEIGHT + rate / usual);
  };
}
