/**
 * Decides whether a mined pattern is a procedure, or only routine, a fragment or chance.
 *
 * @module
 */
import { changes, isDistinctive } from "../action/action.ts";
import { kindOf, type Label } from "./history.ts";
import { FEWEST_STEPS, passedValues, type Pattern, type Search } from "./pattern.ts";

/** What an everyday step adds to a description, beside a step that has to be spelled out. */
const EVERYDAY_WEIGHT = 0.2;
/** The surprise, in nats, above which an everyday step is surely part of the procedure. */
const SURE = 8;

export function isProcedure(pattern: Pattern, { history, minSupport, isWanted }: Search): boolean {
  const { steps, occurrences } = pattern;
  if (occurrences.length < minSupport) return false;
  // One call is a procedure when it takes a form to fill in, and people ask for it.
  if (steps.length === 1) {
    const { action } = steps[0].events[0];
    return action.step.kind === "mcp" && action.purpose === "change" && action.values.length > 2 &&
      isWanted(pattern);
  }
  const links = passedValues(pattern);
  // Any pair of labels might have been the seed, so one pair in all of them is no surprise.
  if (evidenceOf(pattern, links.flat()) < 2 * Math.log(history.labels.length) + 1) return false;
  const telling = definingSteps(pattern);
  const distinctive = telling.some(isDistinctiveStep);
  const handsOver = links.length > 0;
  const own = telling.filter((step) => belongsTo(step, pattern));
  if (new Set(steps.map(({ base }) => base)).size < FEWEST_STEPS) {
    // Any other pair is how a tool is used: to look a thing up and read it, or write and post it.
    const commands = own.filter(({ events: [{ action }] }) =>
      action.purpose === "change" && action.step.kind === "shell"
    );
    return commands.length > 1;
  }
  if (distinctive) return handsOver || own.length > 0 || telling.length > 2;
  // To check, look and commit is the routine of every project, in whatever words.
  const isRoutine = steps.some(({ base }) => base === "git commit") &&
    telling.every(({ events }) => !changes(events[0].action));
  if (isRoutine && !handsOver) return own.length >= FEWEST_STEPS;
  if (own.length + Number(handsOver) > 1) return true;
  const isChange = (place: number) => changes(steps[place].events[0].action);
  if (links.some((link) => link.every(isChange))) return true;
  return telling.length > 1 && !steps.some((_, place) => isChange(place)) && isWanted(pattern);
}

/** Everyday steps come with each other anyway, so they count as one unless handed a value. */
function evidenceOf({ steps, surprises }: Pattern, linked: readonly number[]): number {
  const isFree = (place: number) => steps[place].everyday && !linked.includes(place);
  const everyday = surprises.filter((_, place) => isFree(place));
  const telling = surprises.filter((_, place) => !isFree(place));
  return telling.reduce((sum, one) => sum + one, 0) +
    (everyday.length > 0 ? Math.min(...everyday) + everyday.length : 0);
}

/** The steps that tell a procedure from other work. Looking around does so only where nothing is changed. */
export function definingSteps({ steps }: Pattern): Label[] {
  const readOnly = steps.every(({ events }) => !changes(events[0].action));
  return steps.filter((step) =>
    !step.everyday &&
    (readOnly || !kindOf(step).everyday || step.events[0].action.purpose !== "look")
  );
}

/** Whether an everyday step lies past the last telling one, on little evidence. */
export function isLoose({ steps, surprises }: Pattern, place: number): boolean {
  const isWeak = (step: Label, at: number) =>
    step.everyday && surprises[at] > 0 && surprises[at] < SURE;
  const weak = steps.map(isWeak);
  return weak.slice(0, place + 1).every(Boolean) || weak.slice(place).every(Boolean);
}

export function isDistinctiveStep({ events }: Label): boolean {
  return isDistinctive(events[0].action);
}

/** Whether a step seldom occurs apart from a pattern. There are many ways to look at one thing. */
export function belongsTo(step: Label, { occurrences }: Pattern): boolean {
  const looks = step.events[0].action.purpose === "look";
  return occurrences.length >= (looks ? kindOf(step) : step).runs / 2;
}

/** How long the pattern's description is, in steps. */
export function weightOf(steps: readonly Label[]): number {
  return steps.reduce((sum, step) => sum + (step.everyday ? EVERYDAY_WEIGHT : 1), 0);
}

/** The steps that a template spares the history: all its uses, less itself and a call for each. */
export function saved({ steps, occurrences }: Pattern): number {
  const uses = occurrences.map((one) => weightOf(steps.filter((_, place) => one[place])));
  return uses.reduce((sum, use) => sum + use - EVERYDAY_WEIGHT, 0) - weightOf(steps);
}
