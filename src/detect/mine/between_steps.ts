/** Lists what happened between two steps of a mined pattern, or past one of its ends. @module */
import { handedBetween } from "./passed_values.ts";
import type { Event, Label } from "./history.ts";
import { eventsOf, type Occurrence, type Pattern, runOf, type Search } from "./pattern.ts";

export interface Hit {
  occurrence: Occurrence;
  event: Event;
  /** Events from it to the nearest step of the pattern, itself included. */
  distance: number;
  /** A value that it shares with a step of the pattern. */
  handed?: string;
}

export interface Gap {
  /** How many steps come before it. */
  place: number;
  outside: boolean;
  /** For each label, its best hit in each occurrence. */
  hits: Map<Label, Hit[]>;
  /** For each run, its occurrences and how many events lie in this gap of them all. */
  runs: Map<number, { occurrences: number; events: number }>;
}

/** Looking around is free within a span, up to this many events for each step of it. */
const EVENTS_PER_STEP = 3;

export function gapOf(pattern: Pattern, place: number, search: Search): Gap {
  const outside = place === 0 || place === pattern.steps.length;
  const gap: Gap = { place, outside, hits: new Map(), runs: new Map() };
  for (const occurrence of pattern.occurrences) {
    const hits = hitsIn(occurrence, place, search);
    const { occurrences = 0, events = 0 } = gap.runs.get(runOf(occurrence)) ?? {};
    gap.runs.set(runOf(occurrence), { occurrences: occurrences + 1, events: events + hits.length });
    for (const hit of hits) note(hit, gap.hits);
  }
  return gap;
}

/** Every free event in one gap of an occurrence that would keep it within the span. */
export function hitsIn(occurrence: Occurrence, place: number, search: Search): Hit[] {
  const { history, held, maxSpan } = search;
  const own = eventsOf(occurrence);
  const events = history.runs[own[0].run];
  const before = occurrence.slice(0, place).findLast(Boolean)?.index ?? -Infinity;
  const after = occurrence.slice(place).find(Boolean)?.index ?? Infinity;
  const reach = maxSpan * EVENTS_PER_STEP;
  const end = Math.min(events.length, after, own.at(-1)!.index + reach);
  const hits: Hit[] = [];
  for (let index = Math.max(0, before + 1, own[0].index - reach); index < end; index++) {
    const event = events[index];
    const span = Math.max(event.place - own[0].place, own.at(-1)!.place - event.place) + 1;
    if (span > maxSpan || held.has(event)) continue;
    let handed: string | undefined;
    for (const step of own) handed ??= handedBetween(step, event);
    hits.push({ occurrence, event, distance: Math.min(index - before, after - index), handed });
  }
  return hits;
}

/** A hit that shares a value is better than one that does not; then the nearer is. */
function note(hit: Hit, hits: Gap["hits"]): void {
  for (const label of hit.event.labels) {
    const list = hits.get(label);
    const last = list?.at(-1);
    if (!list || !last) hits.set(label, [hit]);
    else if (last.occurrence !== hit.occurrence) list.push(hit);
    else if ((Number(!hit.handed) - Number(!last.handed) || hit.distance - last.distance) < 0) {
      list[list.length - 1] = hit;
    }
  }
}
