/** Gives a chosen pattern its optional steps, and parts the runs that do different things. @module */
import { type Action, changes } from "../action/action.ts";
import { extended, extensionsOf } from "./next_step.ts";
import { hitsIn } from "./between_steps.ts";
import { isNew } from "./search.ts";
import { type Event } from "./history.ts";
import { isLoose } from "./judge.ts";
import { type Occurrence, type Pattern, type Search, withSteps } from "./pattern.ts";
import { looseKeyOf, strictKeyOf } from "../action/same_step.ts";

/** The share of the runs that an optional step needs. */
const OPTIONAL_SHARE = 0.4;
/** A step that this share of the runs has, in one way or another, is part of what they do. */
const DECISIVE_SHARE = 0.8;
/** Nats. Any subset of the runs may have an optional step, so chance has many more ways. */
const OPTIONAL_SURPRISE = 11;
const MOST_OPTIONAL = 6;

/** The largest variant comes first. */
export function finish(core: Pattern, search: Search): Pattern[] {
  let pattern = withRivals(core, search);
  const least = Math.max(search.minSupport, Math.ceil(core.occurrences.length * OPTIONAL_SHARE));
  for (let added = 0; added < MOST_OPTIONAL; added++) {
    const next = extensionsOf(pattern, search, least).find((one) =>
      isNew(one, pattern) && (one.surprise >= OPTIONAL_SURPRISE || one.runs === one.label.runs) &&
      (!one.label.everyday || one.runs > core.occurrences.length * 0.7)
    );
    if (!next) break;
    pattern = withRivals(extended(pattern, next, true), search);
  }
  return variantsOf(withoutDoubtfulEnds(pattern)).filter(({ occurrences }) =>
    occurrences.length >= search.minSupport
  )
    .map((one) => withSteps(one, (place) => one.occurrences.some((each) => each[place])));
}

/** Where a run lacks a change but tells the same program to do something else, that is its step. */
function withRivals(pattern: Pattern, search: Search): Pattern {
  const occurrences = pattern.occurrences.map((occurrence) => {
    const filled = [...occurrence];
    pattern.steps.forEach(({ events: [{ action }] }, place) => {
      if (filled[place] || action.purpose !== "change") return;
      const rivals = hitsIn(filled, place, search).filter(({ event }) =>
        event.action.purpose === "change" && subjectOf(event.action) === subjectOf(action) &&
        pattern.steps.every(({ base }) => base !== looseKeyOf(event.action))
      );
      filled[place] = rivals.sort((a, b) => a.distance - b.distance)[0]?.event ?? null;
    });
    return filled;
  });
  return { ...pattern, occurrences };
}

/** A verb less its operation: the address of an API call, or all but the last word. */
function subjectOf({ verb, step }: Action): string {
  if (step.kind !== "shell" && step.kind !== "mcp") return step.text;
  return /^[A-Z]+ /.test(verb) ? verb.replace(/^\S+/, "") : verb.replace(/ \S+$/, "");
}

/** An everyday step at one end that runs do in different ways is not worth parting them over. */
function withoutDoubtfulEnds(pattern: Pattern): Pattern {
  const ways = (place: number) =>
    new Set(pattern.occurrences.map((one) => wayOf(one[place])).filter(Boolean)).size;
  return withSteps(pattern, (place) => !isLoose(pattern, place) || ways(place) < 2);
}

/** What a step changes, with its words of safety; nothing for a check, a read or no step. */
function wayOf(event: Event | null): string {
  return event && changes(event.action) ? strictKeyOf(event.action) : "";
}

/** Runs whose aligned change differs in a subcommand, a method or a word of safety are parted. */
function variantsOf(pattern: Pattern): Pattern[] {
  let groups = [pattern.occurrences];
  for (const place of pattern.steps.keys()) {
    groups = groups.flatMap((group) => {
      const ways = new Map<string, Occurrence[]>();
      for (const occurrence of group) {
        const way = wayOf(occurrence[place]);
        ways.set(way, [...ways.get(way) ?? [], occurrence]);
      }
      const without = ways.get("") ?? [];
      ways.delete("");
      const [, ...others] = [...ways.values()].sort((a, b) => b.length - a.length);
      if (others.length === 0) return [group];
      const parted = new Set(others.flat());
      if (without.length <= group.length - Math.ceil(group.length * DECISIVE_SHARE)) {
        return [group.filter((one) => !parted.has(one)), ...others];
      }
      return [group.map((one) => parted.has(one) ? one.with(place, null) : one)];
    });
  }
  return groups.sort((a, b) => b.length - a.length)
    .map((group) => ({ ...pattern, occurrences: group.filter((one) => one.some(Boolean)) }));
}
