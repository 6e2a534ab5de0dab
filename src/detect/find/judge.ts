/** Says of a group of requests whether it is worth a skill, with no model. @module */
import { groupBy } from "../../text/collections.ts";
import type { Judgement } from "./finding.ts";
import type { Asked } from "./follow_ups.ts";
import type { Terms } from "./likeness.ts";
import type { Request } from "./request.ts";
import { handsIn } from "./routine.ts";

/** The shares of a group that make it routine, or done under a skill. */
const ROUTINE_SHARE = 0.5;
const WRITTEN_SHARE = 0.5;
/** The share of a skill's uses that a group must have, for the skill to be that job. */
const OWN_SKILL_SHARE = 0.7;
/** The weight of a group's own steps beside its own words, and what plain coding takes off. */
const STEP_WEIGHT = 0.4;
const CODING_DISCOUNT = 0.7;
/** Strength, times the logarithm of the sessions. */
const LEAST_EVIDENCE = 60;

/** People seldom type this much, and never the same way again and again. */
const LONG_PROMPT = 1500;
/** The same for a session that gets one prompt and no other. */
const LONG_ONLY_PROMPT = 400;

function shareOf<T>(group: readonly T[], holds: (member: T) => boolean): number {
  return group.filter(holds).length / group.length;
}

function isByProgram(group: readonly Asked[]): boolean {
  const openings = groupBy(group, ({ request }) => request.opening.slice(0, 60));
  return shareOf(group, ({ request, turns, next }) => {
    const isOnly = turns.length === 1 && !next;
    return request.isWrapped ||
      (request.opensSession && openings.get(request.opening.slice(0, 60))!.length > 1 &&
        request.length > (isOnly ? LONG_ONLY_PROMPT : LONG_PROMPT));
  }) >= 0.5;
}

/** The skill that is this job written down, if any. `project` is all of the project's requests. */
export function skillOf(
  group: readonly Request[],
  project: readonly Request[],
): string | undefined {
  const [[skill, uses] = []] = [...groupBy(group, ({ skill }) => skill)]
    .filter(([name]) => name).sort((a, b) => b[1].length - a[1].length);
  if (!uses) return undefined;
  if (shareOf(group, ({ namesSkill }) => namesSkill) >= WRITTEN_SHARE) return skill;
  // A skill that the agent reaches for in many jobs is not this one written down.
  const isTheJob = shareOf(uses, ({ namesSkill }) => namesSkill) >= 0.5 ||
    uses.length >= project.filter((one) => one.skill === skill).length * OWN_SKILL_SHARE;
  return isTheJob && uses.length >= group.length * WRITTEN_SHARE ? skill : undefined;
}

export function worthOf(
  group: readonly Asked[],
  { steps }: Signs,
  project: readonly Request[],
): Pick<Judgement, "worth" | "skill"> {
  if (isByProgram(group)) return { worth: "program" };
  const skill = skillOf(group.map(({ request }) => request), project);
  if (skill) return { worth: "written", skill };
  const isRoutine = ({ turns }: Asked): boolean =>
    (turns.find(({ changed }) => changed) ?? turns[0]).routine;
  return {
    worth: handsIn(steps[0]?.[0] ?? "") || shareOf(group, isRoutine) >= ROUTINE_SHARE
      ? "routine"
      : "skill",
  };
}

/** In how many of the lists each term is. */
export function countTerms(lists: readonly Terms[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const terms of lists) {
    for (const term of terms.keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

/**
 * The terms that mark a group out, best first. One scores 1 when every member has it and no other
 * request does.
 */
export function markingTerms(
  group: readonly Terms[],
  inProject: ReadonlyMap<string, number>,
): [term: string, score: number][] {
  return [...countTerms(group)]
    .map(([term, count]): [string, number] => [
      term,
      count > 1 ? 2 * count / (group.length + inProject.get(term)!) : 0,
    ])
    .sort((a, b) => b[1] - a[1]);
}

export interface Signs {
  words: [string, number][];
  steps: [string, number][];
  /** The mean likeness of what ran. */
  stepLikeness: number;
}

/** A job has words and steps of its own. Changes to code with no command of their own are a topic. */
export function strengthOf(group: readonly Asked[], { words, steps, stepLikeness }: Signs): number {
  const byWords = words.slice(0, 3).reduce((sum, [, score]) => sum + score / 3, 0);
  const bySteps = ((steps[0]?.[1] ?? 0) + stepLikeness) / 2;
  const commands = new Set(group.flatMap(({ request }) => request.commands));
  const byCommand = steps.find(([step]) => commands.has(step))?.[1] ?? 0;
  const coding = shareOf(group, ({ request }) => request.editedCode) * (1 - byCommand);
  return Math.round(
    100 * (byWords + STEP_WEIGHT * bySteps) / (1 + STEP_WEIGHT) * (1 - coding * CODING_DISCOUNT),
  );
}

/** A group from a few sessions must be stronger than one from many, to be taken for one job. */
export function isClear(strength: number, sessions: number): boolean {
  return strength * Math.log2(sessions) >= LEAST_EVIDENCE;
}
