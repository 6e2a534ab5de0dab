/**
 * What ranking knows of a procedure's part of a run. It is worked out from a few recorded facts,
 * so that a list of candidates reads no run.
 *
 * @module
 */
import { DIFF } from "../request/opening.ts";
import { type Profile, profileOf } from "../match/profile.ts";

/** The keys of the steps that tell a procedure from other work. The ledger stores them as `marks`. */
export interface DefiningKeys {
  changes: string[];
  queries: string[];
}

/** Whether the part was asked for, and what it cost. */
export type Tally = Pick<Profile, "asked" | "recoveries" | "corrections">;

let blank: Profile | undefined;

/** The aim of the whole run stays only when the part is what serves it. */
export function partProfile(
  { changes, queries }: DefiningKeys,
  tally: Tally,
  runsAim = "",
): Profile {
  blank ??= profileOf({ kind: "run", turns: [] });
  const { asked, recoveries, corrections } = tally;
  const aim = serves([...changes, ...queries], runsAim) ? runsAim : "";
  return { ...blank, changes, queries, aim, asked, recoveries, corrections };
}

/** Whether one of the steps is what a task with this aim set out to do. */
export function serves(keys: readonly string[], aim: string): boolean {
  return keys.some((key) => aim === DIFF ? key.endsWith(" diff") : key.split(" --")[0] === aim);
}
