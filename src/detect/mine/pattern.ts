/** The `Pattern` type of mining: steps in order, with the places where they were done. @module */
import { handedBetween, vary } from "./passed_values.ts";
import type { Event, History, Label } from "./history.ts";

/** The event of each step, or null where this occurrence does without it. */
export type Occurrence = (Event | null)[];

export interface Pattern {
  steps: Label[];
  /** In order of runs. While a pattern grows, a run may have several. */
  occurrences: Occurrence[];
  /** How unlikely each step was to join by chance, in nats; 0 for the one that it grew from. */
  surprises: number[];
}

export interface Limits {
  /** In how many runs a procedure must occur. */
  minSupport: number;
  /** How many steps it may stretch over, not counting those that only look around. */
  maxSpan: number;
}

export interface Search extends Limits {
  history: History;
  /** The events that are steps of a procedure already. */
  held: Set<Event>;
  /** Whether people asked for a pattern in most of its runs. */
  isWanted(pattern: Pattern): boolean;
}

/** A pattern with fewer steps may well be a fragment of several procedures. */
export const FEWEST_STEPS = 3;

export const DEFAULT_LIMITS: Limits = { minSupport: 3, maxSpan: 40 };

export function eventsOf(occurrence: Occurrence): Event[] {
  return occurrence.filter((event) => event !== null);
}

export function runOf(occurrence: Occurrence): number {
  return occurrence.find(Boolean)!.run;
}

export function runsOf({ occurrences }: Pattern): Set<number> {
  return new Set(occurrences.map(runOf));
}

/** The keys of the steps that not every task has. */
export function tellingKeys({ steps }: Pattern): string[] {
  return [...new Set(steps.filter((step) => !step.everyday).map((step) => step.base))];
}

/** The pairs of steps that share a value in most occurrences, and not always the same value. */
export function passedValues({ steps, occurrences }: Pattern): [number, number][] {
  return steps.flatMap((_, to) =>
    steps.slice(0, to).flatMap((step, from): [number, number][] => {
      if (step.base === steps[to].base && step.name === steps[to].name) return [];
      const values = occurrences.flatMap((one) =>
        one[from] && one[to] && handedBetween(one[from], one[to]) || []
      );
      return values.length > occurrences.length / 2 && vary(values) ? [[from, to]] : [];
    })
  );
}

/** The pattern with only some of its steps. */
export function withSteps(pattern: Pattern, keep: (place: number) => boolean): Pattern {
  return {
    steps: pattern.steps.filter((_, place) => keep(place)),
    surprises: pattern.surprises.filter((_, place) => keep(place)),
    occurrences: pattern.occurrences.map((one) => one.filter((_, place) => keep(place)))
      .filter((one) => one.some(Boolean)),
  };
}

/** Each run's fullest occurrence, and the tightest among equals. */
export function onePerRun(pattern: Pattern): Pattern {
  const merit = (occurrence: Occurrence) => {
    const events = eventsOf(occurrence);
    return events.length + 1 / (2 + events.at(-1)!.index - events[0].index);
  };
  const best = new Map<number, Occurrence>();
  for (const occurrence of pattern.occurrences) {
    const rival = best.get(runOf(occurrence));
    if (!rival || merit(occurrence) > merit(rival)) best.set(runOf(occurrence), occurrence);
  }
  return { ...pattern, occurrences: [...best.values()] };
}
