/** What a command needs of a large ledger, and how it asks for more. @module */
import type { RunHead } from "../records/run_head.ts";

/**
 * How far back the passes look that follow new runs. It keeps the cost of one more session level;
 * older occurrences stay where they were found. Step mining goes by `calls` alone.
 */
export const RECENT = { turns: 2000, runs: 1000, calls: 3000 } as const;

/** A run of one turn costs several times what a follow-up does, so runs have a bound of their own. */
export function isFarEnough({ turns, runs }: { turns: number; runs: number }): boolean {
  return turns >= RECENT.turns || runs >= RECENT.runs;
}

/**
 * A candidate with more `members` is opened abridged. Matching compares a new run with the oldest
 * `sample` of a group, which bounds the work and keeps the group from drifting as it grows.
 */
export const LARGE = { members: 50, sample: 15 } as const;

/** An empty scope has the projects, the drafts and the forgets, and no candidate. */
export interface Scope {
  /** The candidates that these lead to: ids of candidates or of records, or their starts. */
  ids?: readonly string[];
  /** The runs that have any of these session ids or call ids. */
  work?: readonly string[];
  /** All that the builtin engine and passes read when these runs are stored. */
  adding?: readonly RunHead[];
  /** The large candidates that are needed with all their runs. */
  unabridged?: readonly string[];
  /** Keys that a change turned out to have. */
  keys?: { ids: readonly number[]; links: readonly number[] };
}

/** The part that is open is too small. The work is done again in a larger one, or in the whole. */
export class NeedsMore extends Error {
  constructor(readonly scope?: Scope) {
    super("The work needs more of the ledger than was opened");
  }
}

export function united(a: Scope, b: Scope): Scope {
  const both = <T>(one: readonly T[] = [], other: readonly T[] = []): T[] => [...one, ...other];
  const keys = { ids: both(a.keys?.ids, b.keys?.ids), links: both(a.keys?.links, b.keys?.links) };
  return {
    ...a,
    ...b,
    ids: both(a.ids, b.ids),
    work: both(a.work, b.work),
    unabridged: both(a.unabridged, b.unabridged),
    ...(a.keys || b.keys) && { keys },
  };
}
