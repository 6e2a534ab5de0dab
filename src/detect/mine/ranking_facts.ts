/**
 * What ranking knows of a procedure's part of a run. It is worked out from a few recorded facts,
 * so that a list of candidates reads no run.
 *
 * @module
 */
import { type Profile, profileOf } from "../match/profile.ts";

/** The keys of the steps that tell a procedure from other work. The ledger stores them as `marks`. */
export interface DefiningKeys {
  changes: string[];
  queries: string[];
}

/** Whether the part was asked for, and what it cost. */
export type Tally = Pick<Profile, "asked" | "recoveries" | "corrections">;

let blank: Profile | undefined;

export function partProfile({ changes, queries }: DefiningKeys, tally: Tally): Profile {
  blank ??= profileOf({ kind: "run", turns: [] });
  const { asked, recoveries, corrections } = tally;
  return { ...blank, changes, queries, asked, recoveries, corrections };
}
