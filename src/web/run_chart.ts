/** Counts a candidate's runs in equal stretches of time, for its small bar chart. @module */
import type { Candidate } from "../ledger/derive/state.ts";
import { startOf } from "../ledger/derive/member.ts";

/** In milliseconds since 1970. */
export interface Span {
  from: number;
  to: number;
}

const BARS = 24;
export const HOUR = 3_600_000;
const DAY = 24 * HOUR;

export function timesOf({ members }: Pick<Candidate, "members">): number[] {
  return members.map((member) => Date.parse(startOf(member))).filter(Number.isFinite);
}

/** At least `shortest` for each bar, and at most a year in all, ending with the latest run. */
export function spanOf(times: readonly number[], shortest = DAY): Span {
  const to = times.reduce((most, time) => Math.max(most, time), times[0] ?? Date.now());
  const first = times.reduce((least, time) => Math.min(least, time), to - BARS * shortest);
  return { from: Math.max(first, to - 365 * DAY), to };
}

/** What is older than the span counts in the first bar. */
export function barsOf(times: readonly number[], { from, to }: Span): number[] {
  const bars = new Array<number>(BARS).fill(0);
  for (const time of times) {
    bars[Math.max(0, Math.min(BARS - 1, Math.floor((time - from) / (to - from) * BARS)))]++;
  }
  return bars;
}
