/**
 * Orders mined procedures by their worth as skills, and by how many steps they account for.
 *
 * @module
 */
import { rank } from "../rank/rank.ts";
import type { Procedure } from "./mine.ts";
import { partProfile } from "./ranking_facts.ts";

interface Found {
  procedure: Procedure;
  /** The run of each part. */
  runs: readonly { at: string; session: string }[];
}

export function inOrderOfWorth<T extends Found>(found: readonly T[]): T[] {
  const items = found.map((one, place) => {
    const { parts, defining, saved } = one.procedure;
    const members = parts.map(({ tally }, at) => (
      { ...one.runs[at], profile: partProfile(defining, tally) }
    ));
    // Each stands alone, since habits were set aside against the whole history already.
    return { one, saved, members, id: String(place), project: String(place), hint: null };
  });
  const merit = ({ saved, worth }: { saved: number; worth: number }) =>
    Math.log2(2 + saved) * worth;
  return rank(items).sort((a, b) => merit(b) - merit(a)).map(({ one }) => one);
}
