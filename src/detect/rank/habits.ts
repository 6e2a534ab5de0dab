/** The steps that a project takes so often that they say nothing of any one task. @module */
import { stepsIn } from "../match/compare.ts";
import type { Profile } from "../match/profile.ts";
import { profilesOf, type Rankable } from "./rankable.ts";

export type IsHabit = (project: string, step: string) => boolean;

/** A step is a habit when this share of a project's sessions has it, given enough sessions. */
const HABIT_SHARE = 1 / 3;
const HABIT_SESSIONS = 10;

/** Takes how many sessions have the step, and how many the project has. */
export function isHabitual(withStep: number, all: number): boolean {
  return withStep >= Math.max(HABIT_SESSIONS, all * HABIT_SHARE);
}

export function habitsIn(items: readonly Rankable[]): IsHabit {
  const projects = new Map<string, Map<string, Set<string>>>();
  for (const { project, members } of items) {
    if (!projects.has(project)) projects.set(project, new Map());
    const sessions = projects.get(project)!;
    for (const { profile, session } of members) {
      for (const step of ["", ...profile ? stepsIn(profile) : []]) {
        sessions.set(step, (sessions.get(step) ?? new Set<string>()).add(session));
      }
    }
  }
  return (project, step) => {
    const size = (key: string) => projects.get(project)?.get(key)?.size ?? 0;
    return isHabitual(size(step), size(""));
  };
}

/** What more than half of the members have. */
export function typical(
  members: Rankable["members"],
  itemsOf: (profile: Profile) => string[],
): string[] {
  const counts = new Map<string, number>();
  for (const profile of profilesOf(members)) {
    for (const item of new Set(itemsOf(profile))) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count * 2 > members.length).map(([item]) => item);
}
