/**
 * Finds the steps that could join a pattern. Being frequent is not enough: a step must turn up in
 * one gap of the pattern far more often than its rate in the whole history would put it there.
 *
 * @module
 */
import { isCodeEdit } from "../action/action.ts";
import { chanceWithin, surpriseAt } from "./chance.ts";
import { type Gap, gapOf, type Hit } from "./between_steps.ts";
import { vary } from "./passed_values.ts";
import { kindOf, type Label } from "./history.ts";
import { DEFAULT_LIMITS, eventsOf, type Pattern, runOf, type Search } from "./pattern.ts";

export interface Extension {
  label: Label;
  /** How many of the pattern's steps come before it. */
  gap: number;
  hits: Hit[];
  runs: number;
  /** How unlikely the hits are by chance, in nats, less the cost of having tried every distance. */
  surprise: number;
}

/** The chance that an unrelated step nearby shares a rare value. */
const CHANCE_OF_HANDOVER = 0.03;
/** Keeps rates low in a history too short to measure them. */
const UNSEEN_EVENTS = 100;
/** Nats of surprise that a step needs: more where more were tried, less when fewer runs will do. */
const NEEDED = { look: 8, everyday: 3, other: 7 };
/** Past either end there is more room for coincidence than between two steps. */
const NEEDED_OUTSIDE = 1.5;
/** Nats that one more run is worth, when a step further off would bring it in. */
const WORTH_OF_RUN = 2.5;

/** Those that at least `least` runs have, the best first. */
export function extensionsOf(pattern: Pattern, search: Search, least: number): Extension[] {
  const found: Extension[] = [];
  for (let place = 0; place <= pattern.steps.length; place++) {
    const gap = gapOf(pattern, place, search);
    for (const label of gap.hits.keys()) {
      const extension = weigh(label, gap, pattern, search, least);
      if (extension) found.push(extension);
    }
  }
  return found.sort((a, b) => merit(b) - merit(a));
}

/** Adds the step. Runs that lack it stay only with `optional`. */
export function extended(pattern: Pattern, extension: Extension, optional: boolean): Pattern {
  const { label, gap, hits, surprise } = extension;
  const events = new Map(hits.map(({ occurrence, event }) => [occurrence, event]));
  const runs = new Set(hits.map(({ event }) => event.run));
  return {
    steps: pattern.steps.toSpliced(gap, 0, label),
    occurrences: pattern.occurrences
      .filter((one) => events.has(one) || (optional && !runs.has(runOf(one))))
      .map((one) => one.toSpliced(gap, 0, events.get(one) ?? null)),
    surprises: pattern.surprises.toSpliced(gap, 0, surprise),
  };
}

function merit({ surprise, runs }: Extension): number {
  return surprise + runs * WORTH_OF_RUN;
}

/** The best set of a label's hits that is too unlikely for chance, by nearness or by handover. */
export function weigh(
  label: Label,
  gap: Gap,
  pattern: Pattern,
  { history, minSupport }: Search,
  least: number,
): Extension | undefined {
  const hits = gap.hits.get(label) ?? [];
  if (hits.length < least) return undefined;
  const { action } = label.events[0];
  const loose = (action.purpose === "look" && kindOf(label).everyday) || isCodeEdit(action);
  const needed = NEEDED[loose ? "look" : label.everyday ? "everyday" : "other"] +
    (gap.outside && (loose || !label.everyday) ? NEEDED_OUTSIDE : 0);
  const handed = hits.filter((hit) => hit.handed);
  const varies = vary(handed.map((hit) => hit.handed));
  // Every task ends in some routine, which is no part of a procedure that came well before it.
  const near = gap.outside && label.everyday
    ? hits.filter(({ distance }) => distance <= 2 * strideOf(pattern) + 3)
    : hits;
  let best: Extension | undefined;
  for (const some of varies ? [near, handed] : [near]) {
    const radii = radiiOf(some);
    for (let runs = radii.length; runs >= least; runs--) {
      const radius = radii[runs - 1];
      if (radius === radii[runs]) continue;
      const rate = (label.events.length - runs + 1) / (history.size + UNSEEN_EVENTS);
      const expected = chanceWithin(gap, radius, rate) * (some === handed ? CHANCE_OF_HANDOVER : 1);
      const surprise = surpriseAt(runs, gap.runs.size, expected) -
        (gap.outside && !label.everyday ? Math.log(radius) : 0);
      if (surprise < needed * Math.min(1, minSupport / DEFAULT_LIMITS.minSupport)) continue;
      const within = some.filter(({ distance }) => distance <= radius);
      const extension = { label, gap: gap.place, hits: within, runs, surprise };
      if (!best || merit(extension) > merit(best)) best = extension;
    }
  }
  return best;
}

/** How near the nearest hit of each run is, the nearest first. */
function radiiOf(hits: readonly Hit[]): number[] {
  const nearest = new Map<number, number>();
  for (const { event: { run }, distance } of hits) {
    nearest.set(run, Math.min(distance, nearest.get(run) ?? Infinity));
  }
  return [...nearest.values()].sort((a, b) => a - b);
}

/** How many events usually lie between one step and the next; a few while there is one step. */
function strideOf({ occurrences }: Pattern): number {
  const strides = occurrences.slice(-9).map(eventsOf).map((events) =>
    events.length > 1 ? (events.at(-1)!.index - events[0].index) / (events.length - 1) : 3
  );
  return strides.sort((a, b) => a - b)[strides.length >> 1];
}
