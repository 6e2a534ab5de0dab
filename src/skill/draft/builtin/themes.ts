/** Groups the sentences that a person said across runs, where they say the same thing. @module */
import type { Turn } from "../../../session/types.ts";
import { likeness, sharedWords } from "../../../text/likeness.ts";

export interface Saying {
  /** Word for word. */
  text: string;
  run: number;
  turn: Turn;
  /** How far into its run it came, from 0 to 1. */
  place: number;
  stems: string[];
}

/** One thing that was said, in one wording or several. */
export interface Theme {
  /** The wording that has most in common with the others. */
  lead: Saying;
  all: Saying[];
  runs: number;
}

const ALIKE = 0.5;
/** The score of identical text. It is above any likeness, which cannot tell "always" from "never". */
export const SAME = 2;

/** Two requests with one verb and one object are alike, however they go on. */
function likenessOf({ stems: a, text }: Saying, { stems: b, text: other }: Saying): number {
  const shared = sharedWords(a, b).length;
  const opening = (words: string): string => words.toLowerCase().split(" ", 3).join(" ");
  if (text === other) return SAME;
  const sameAct = a[0] === b[0] && (shared > 1 || opening(text) === opening(other));
  // One shared word is chance, unless it is all that both say.
  const overlap = shared > 1 || a.length + b.length === 2 ? likeness(a, b) : 0;
  return shared && Math.max(overlap, sameAct ? ALIKE : 0);
}

export function themesOf(sayings: readonly Saying[], alike = ALIKE): Theme[] {
  const groups: Saying[][] = [];
  for (const saying of sayings) {
    const scores = groups.map((group) =>
      Math.max(
        ...group.map((one) => likenessOf(one, saying)),
      )
    );
    const best = Math.max(...scores);
    if (best >= alike) groups[scores.indexOf(best)].push(saying);
    else groups.push([saying]);
  }
  return groups.map((all) => {
    // Among equals the fuller wording leads, since it holds the criteria.
    const scores = all.map((one) =>
      all.reduce((sum, other) => sum + Math.min(1, likenessOf(one, other)), one.stems.length / 15)
    );
    const lead = all[scores.lastIndexOf(Math.max(...scores))];
    // A group can grow by a chain of likenesses, so only those like its lead count.
    const near = all.filter((one) => likenessOf(one, lead) >= alike);
    return { lead, all: near, runs: new Set(near.map(({ run }) => run)).size };
  });
}
