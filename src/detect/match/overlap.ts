/** The parts of a profile that matching reads, and how much two have in common. @module */
import { FEWEST_ROUTINE_STEPS } from "./limits.ts";
import type { Profile } from "./profile.ts";
import { likeness, sharedWords } from "../../text/likeness.ts";
import { without } from "../../text/collections.ts";

export interface Overlap {
  shared: string[];
  /** From 0 to 1. */
  share: number;
}

export function common(one: readonly string[], other: readonly string[]): string[] {
  return sharedWords(one, other).sort();
}

export function isFileKey(key: string): boolean {
  return key.startsWith("edit ");
}

export function commandsIn(run: Profile, part: "changes" | "opening" = "changes"): string[] {
  return run[part].filter((key) => !isFileKey(key));
}

export function wordsIn(run: Profile): string[] {
  return [...run.request, ...run.later];
}

export function stepsIn(profile: Profile): string[] {
  return [...profile.changes, ...profile.queries];
}

/** The steps of a run that has only everyday commands, and enough of them; else empty. */
export function onlyRoutine(run: Profile): string {
  const plain = run.files + run.changes.length === 0 && run.upkeep.length >= FEWEST_ROUTINE_STEPS;
  return plain ? [...run.upkeep].sort().join(", ") : "";
}

export function outlineOf(run: Profile): string {
  return run.loop.filter((part) => part !== "commit").join();
}

export function codes(run: Profile): boolean {
  return run.files > 0;
}

export function wordOverlap(one: readonly string[], other: readonly string[]): Overlap {
  return { shared: common(one, other), share: likeness(one, other) };
}

/** A file that only one run edited may have been mended on the way, so it counts half. */
function weightOf(keys: readonly string[]): number {
  return keys.reduce((sum, key) => sum + (isFileKey(key) ? 0.5 : 1), 0);
}

/** Agents differ in what they look up on the way, so queries count only where nothing changed. */
export function stepOverlap(one: Profile, other: Profile): Overlap {
  const part = one.changes.length + other.changes.length > 0 ? "changes" : "queries";
  const shared = common(one[part], other[part]).length;
  const unshared = [...without(one[part], other[part]), ...without(other[part], one[part])];
  const all = shared + weightOf(unshared) + one.more + other.more;
  return {
    shared: [...common(one.changes, other.changes), ...common(one.queries, other.queries)],
    share: shared && shared / all,
  };
}
