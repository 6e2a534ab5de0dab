/** One occurrence in a candidate: a whole run, some of its turns, or some of its calls. @module */
import { compareText } from "../../text/collections.ts";
import type { RunHead } from "../records/run_head.ts";
import type { Counted } from "./overlap.ts";

/** A task of more prompts than this may have gone on to other things. */
const MOST_TURNS_OF_ONE_JOB = 3;

export interface Member extends Counted {
  /** Set when only these turns of the run belong to the candidate, by their places in the run. */
  turns?: number[];
  /** Set when only these calls do, as after step mining or `split --at`. */
  calls?: string[];
}

export function isWhole({ turns, calls }: Member): boolean {
  return !turns && !calls;
}

function turnsWith({ calls: all, turnHeads }: RunHead, calls: readonly string[]): number[] {
  const starts = turnHeads.map(({ call }) => call ? all.indexOf(call) : Infinity);
  const places = calls.map((call) => {
    const place = all.indexOf(call);
    return Math.max(0, starts.findLastIndex((start) => start <= place));
  });
  return [...new Set(places)].sort((a, b) => a - b);
}

/** The places in the run of the turns that the occurrence lies in. */
export function turnPlacesOf({ run, turns, calls }: Member): number[] {
  return turns ?? (calls ? turnsWith(run, calls) : [...run.turnHeads.keys()]);
}

export function turnIdsOf(member: Member): string[] {
  const { turnHeads } = member.run;
  if (isWhole(member)) return turnHeads.map(({ id }) => id);
  return turnPlacesOf(member).map((place) => turnHeads[place].id);
}

/** When the occurrence began, in ISO 8601; empty when unknown. */
export function startOf({ run, turns }: Member): string {
  return (turns && run.turnHeads[turns[0]].at) || run.at;
}

export function oldestFirst(a: Member, b: Member): number {
  return compareText(startOf(a), startOf(b)) || compareText(a.run.id, b.run.id) ||
    (a.turns?.[0] ?? 0) - (b.turns?.[0] ?? 0);
}

/** Joins two lists that are each oldest first, and looks at few of the `many`. */
export function interleaved(many: readonly Member[], few: readonly Member[]): Member[] {
  const all: Member[] = [];
  let from = 0;
  for (const member of few) {
    let [low, high] = [from, many.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (oldestFirst(many[middle], member) < 0) low = middle + 1;
      else high = middle;
    }
    while (from < low) all.push(many[from++]);
    all.push(member);
  }
  return all.concat(many.slice(from));
}

export function isOneJob(member: Member): boolean {
  return isWhole(member) && member.run.turnHeads.length <= MOST_TURNS_OF_ONE_JOB;
}

/** The turns that say what an occurrence is about. A long run is about how it began. */
export function tellingTurns(member: Member): string[] {
  const ids = turnIdsOf(member);
  return isWhole(member) && !isOneJob(member) ? ids.slice(0, 1) : ids;
}
