/**
 * Decides whether a mined pattern is a fragment of another, a variant of it, or a procedure of its
 * own.
 *
 * @module
 */
import { belongsTo, definingSteps, isDistinctiveStep } from "./judge.ts";
import {
  eventsOf,
  FEWEST_STEPS,
  passedValues,
  type Pattern,
  runsOf,
  type Search,
  tellingKeys,
} from "./pattern.ts";

/** A pattern that goes on in more ways than this is one procedure with many endings. */
const MOST_HOLDERS = 3;

function has({ steps }: Pattern, key: string): boolean {
  return steps.some(({ base }) => base === key);
}

function contains(whole: Pattern, part: Pattern): boolean {
  const keys = tellingKeys(part);
  const isLonger = whole.steps.length > part.steps.length ||
    tellingKeys(whole).length > keys.length;
  return isLonger &&
    (keys.length > 0 ? keys : part.steps.map(({ base }) => base)).every((key) => has(whole, key));
}

/** Whether the other has one of the pattern's defining steps, in at least half of the pattern's runs. */
function accompanies(pattern: Pattern, other: Pattern): boolean {
  const runs = runsOf(pattern);
  return definingSteps(pattern).some(({ base }) => has(other, base)) &&
    [...runsOf(other)].filter((run) => runs.has(run)).length >= runs.size / 2;
}

/** Whether a pattern's occurrences divide among longer ones that each have steps of their own. */
export function isSharedBy(others: readonly Pattern[], pattern: Pattern): boolean {
  const standsAlone = definingSteps(pattern).filter(isDistinctiveStep).length >= FEWEST_STEPS;
  if (standsAlone) return false;
  const left = new Set(pattern.occurrences);
  const endings = new Set<string>();
  let holders = 0;
  for (const other of others.filter((one) => contains(one, pattern))) {
    const own = definingSteps(other).filter((step) =>
      step.runs <= other.occurrences.length + 1 && !has(pattern, step.base)
    );
    // Enough steps to stand alone are a second procedure, and no extension of this one.
    const isSecondProcedure = new Set(own.map(({ base }) => base)).size >= FEWEST_STEPS;
    if (own.length === 0 || isSecondProcedure || own.some(({ base }) => endings.has(base))) {
      continue;
    }
    const events = new Set(other.occurrences.flatMap(eventsOf));
    const held = [...left].filter((one) =>
      eventsOf(one).filter((event) => events.has(event)).length >= eventsOf(one).length / 2
    );
    if (held.length < 2) continue;
    held.forEach((one) => left.delete(one));
    own.forEach(({ base }) => endings.add(base));
    holders++;
  }
  return holders > 1 && holders <= MOST_HOLDERS && left.size <= pattern.occurrences.length / 4;
}

/** Whether a pattern is a short chosen one and a step or two, in at least half of that one's runs. */
export function extendsOne(pattern: Pattern, free: Pattern, chosen: readonly Pattern[]): boolean {
  const taken = tellingKeys(pattern).filter((key) => !has(free, key));
  return chosen.some((other) =>
    contains(pattern, other) && tellingKeys(other).length < FEWEST_STEPS &&
    taken.every((key) => has(other, key)) && tellingKeys(free).length < FEWEST_STEPS &&
    pattern.occurrences.length >= other.occurrences.length / 2
  );
}

export function isFragment(pattern: Pattern, chosen: readonly Pattern[]): boolean {
  const isShort = pattern.steps.length < FEWEST_STEPS;
  return chosen.some((other) =>
    contains(other, pattern) ||
    (isShort && other.steps.length >= FEWEST_STEPS && accompanies(pattern, other))
  );
}

/** Whether a pattern is another procedure than the better ones, though it may share a fragment. */
export function differs(
  pattern: Pattern,
  better: readonly Pattern[],
  { isWanted }: Search,
): boolean {
  const { steps, occurrences } = pattern;
  const taken = new Set(better.flatMap(tellingKeys));
  const defining = definingSteps(pattern);
  const own = defining.filter(({ base }) => !taken.has(base));
  if (own.length > 0 && own.length === defining.length) return true;
  // A procedure that people ask for by itself is no fragment of the few runs that go further.
  const goesFurther = (other: Pattern) =>
    contains(pattern, other) && occurrences.length < other.occurrences.length / 3 &&
    isWanted(other);
  if (better.some(goesFurther)) return false;
  if (new Set(own.map(({ base }) => base)).size > 1) return true;
  // With one step of its own, it is a way of doing the procedure whose other steps it has.
  const isWayOf = (other: Pattern) =>
    other.occurrences.length > occurrences.length &&
    definingSteps(other).some((step) => isDistinctiveStep(step) && has(pattern, step.base)) &&
    (steps.length <= FEWEST_STEPS || isWanted(other));
  if (better.some(isWayOf)) return false;
  const handsOver = passedValues(pattern).length > 0;
  const hasOwn = own.some((step) =>
    belongsTo(step, pattern) && (handsOver || isDistinctiveStep(step))
  );
  const isAside = (other: Pattern) =>
    other.steps.length >= FEWEST_STEPS && accompanies(pattern, other) && !contains(pattern, other);
  if (better.some(isAside)) return hasOwn && handsOver;
  if (hasOwn) return true;
  const borrows = defining.some((step) => taken.has(step.base) && belongsTo(step, pattern));
  return steps.length >= FEWEST_STEPS && handsOver && !borrows &&
    (own.length > 0 ||
      better.every((other) => !contains(other, pattern) && !contains(pattern, other)));
}
