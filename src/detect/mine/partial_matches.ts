/** Finds the runs that have most of a chosen pattern, but lack the steps that it grew from. @module */
import { type Event, kindOf, type Label } from "./history.ts";
import { definingSteps } from "./judge.ts";
import {
  eventsOf,
  type Occurrence,
  onePerRun,
  type Pattern,
  runOf,
  runsOf,
  type Search,
} from "./pattern.ts";

/** The share of the pattern's defining steps that a run must have. */
const ENOUGH = 0.55;
/** The most that the chance of such a match may be. */
const FALSE_MATCHES = 0.02;

export function widened(pattern: Pattern, search: Search): Pattern {
  const { steps } = pattern;
  const { history, held } = search;
  const known = runsOf(pattern);
  const defining = definingSteps(pattern);
  const rarity = steps.map((step) =>
    defining.includes(step) ? Math.log(history.runs.length / kindOf(step).runs + 1) : 0
  );
  const needed = rarity.reduce((sum, one) => sum + one, 0) * ENOUGH;
  const more = steps.flatMap((step, place) =>
    rarity[place] === 0
      ? []
      : step.events.filter((event) => !known.has(event.run) && !held.has(event))
        .map((event) => around(event, place, steps, search))
        .filter((one) =>
          rarity.reduce((sum, own, at) => sum + (one[at] ? own : 0), 0) >= needed &&
          byChance(one, place, steps, history.size) <= FALSE_MATCHES
        )
  );
  const occurrences = [...pattern.occurrences, ...more].sort((a, b) => runOf(a) - runOf(b));
  return onePerRun({ ...pattern, occurrences });
}

/** The nearest event for each telling step on both sides of one, then everyday steps between. */
function around(event: Event, place: number, steps: readonly Label[], search: Search): Occurrence {
  const occurrence: Occurrence = steps.map((_, at) => at === place ? event : null);
  const outwards = [...steps.keys()].filter((at) => at !== place).sort((a, b) =>
    Number(steps[a].everyday) - Number(steps[b].everyday) ||
    Math.abs(a - place) - Math.abs(b - place)
  );
  const events = search.history.runs[event.run];
  for (const at of outwards) {
    const own = eventsOf(occurrence);
    const before = occurrence.slice(0, at).findLast(Boolean);
    const after = occurrence.slice(at).find(Boolean);
    const fits = (one: Event) =>
      one.labels.some(({ base }) => base === steps[at].base) && !search.held.has(one) &&
      (one.action.purpose !== "look" || one.labels.includes(steps[at])) &&
      Math.max(one.place - own[0].place, own.at(-1)!.place - one.place) < search.maxSpan;
    const between = events.slice((before?.index ?? -1) + 1, after?.index);
    occurrence[at] = (at < place ? between.findLast(fits) : between.find(fits)) ?? null;
  }
  return occurrence;
}

/** The chance that the step at `place` has the other telling steps this near. */
function byChance(one: Occurrence, place: number, steps: readonly Label[], size: number): number {
  const events = eventsOf(one);
  const stretch = (events.at(-1)!.index - events[0].index) / Math.max(1, events.length - 1);
  const others = steps.filter((step, at) => one[at] && at !== place && !step.everyday);
  if (others.length === 0) return Infinity;
  // Steps that belong together are frequent for that reason, so each counts once in a run.
  return others.reduce((count, step) => count * Math.min(1, kindOf(step).runs / size * stretch), 1);
}
