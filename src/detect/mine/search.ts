/**
 * The search of mining: grows patterns of steps outwards from each step that not every task has.
 *
 * @module
 */
import { isDistinctive } from "../action/action.ts";
import { extended, type Extension, extensionsOf, weigh } from "./next_step.ts";
import { gapOf } from "./between_steps.ts";
import type { Event, Label } from "./history.ts";
import { isOccasional } from "./particular.ts";
import { onePerRun, type Pattern, runsOf, type Search, withSteps } from "./pattern.ts";

/** The share of a pattern's runs that must have a step for it to be part of the core. */
const CORE_SHARE = 0.8;
/** The nats that everyday steps at one end need: for each, and once for them all. */
const END_COST = { step: 2.5, end: 3 };
/** These bound the work, however long the history is. */
const MOST = { steps: 16, seeds: 3, perRun: 6, occurrences: 400, labels: 1500 };

/** Every pattern that cannot grow further, once each. Many are views of one procedure. */
export function growPatterns(search: Search): Pattern[] {
  const grown = new Map<string, Pattern>();
  const anchors = search.history.labels.filter(isOccasional).filter(canAnchor).sort((a, b) =>
    b.runs - a.runs
  );
  for (const label of anchors.slice(0, MOST.labels)) {
    const alone: Pattern = { steps: [label], occurrences: startsOf(label), surprises: [0] };
    const patterns = seedsOf(alone, search).map((seed) => grow(seed, search));
    for (const pattern of [onePerRun(alone), ...patterns]) {
      const name = `${pattern.steps.map(({ base }) => base).join("\n")}\n${[...runsOf(pattern)]}`;
      if (!grown.has(name) || pattern.steps[0] === label) grown.set(name, pattern);
    }
  }
  return [...grown.values()];
}

/** A habit such as pushing is still worth a try when it takes values that could be handed on. */
function canAnchor({ everyday, events }: Label): boolean {
  const { purpose, step } = events[0].action;
  return !everyday ||
    (purpose === "upkeep" && step.kind === "shell" && events.some(({ given }) => given.length > 0));
}

function startsOf({ events }: Label): Event[][] {
  return events.filter((event, at) => events[at - MOST.perRun]?.run !== event.run)
    .slice(-MOST.occurrences).map((event) => [event]);
}

/** A step may belong to several procedures, so its best partners in different runs each get a try. */
function seedsOf(alone: Pattern, search: Search): Pattern[] {
  const partners = extensionsOf(alone, search, search.minSupport)
    .filter(({ label }) => label.base !== alone.steps[0].base);
  const seeds = new Map<string, Pattern>();
  for (const partner of [...partners.filter(({ label }) => !label.everyday), ...partners]) {
    const seed = extended(alone, partner, false);
    const runs = [...runsOf(seed)].join();
    if (seeds.size < MOST.seeds && !seeds.has(runs)) seeds.set(runs, seed);
  }
  return [...seeds.values()];
}

/** Adds steps while any is likely, then drops those that the others do not bear out. */
export function grow(seed: Pattern, search: Search): Pattern {
  let pattern = seed;
  const least = Math.max(search.minSupport, Math.ceil(runsOf(seed).size * CORE_SHARE));
  while (pattern.steps.length < MOST.steps) {
    const next = extensionsOf(pattern, search, least).find((one) => isNew(one, pattern));
    if (!next) break;
    pattern = extended(pattern, next, true);
  }
  return withoutStrays(withoutWeakEnds(pruned(onePerRun(pattern), search)));
}

function pruned(pattern: Pattern, search: Search): Pattern {
  if (pattern.steps.length < 3) return pattern;
  for (const [place, label] of pattern.steps.entries()) {
    const rest = withSteps(pattern, (other) => other !== place);
    // A step that joined between others has been weighed against them already.
    const inside = place > 0 && place < pattern.steps.length - 1 && pattern.surprises[place] > 0;
    const holds = (inside && label.everyday) ||
      weigh(label, gapOf(rest, place, search), rest, search, search.minSupport);
    if (!holds) return pruned(rest, search);
  }
  return pattern;
}

/** Everyday steps past the last telling one join on little, so they must hold up together. */
function withoutWeakEnds(pattern: Pattern): Pattern {
  const { steps, surprises } = pattern;
  const isFirm = (_: Label, place: number) => !steps[place].everyday || surprises[place] === 0;
  const [first, last] = [steps.findIndex(isFirm), steps.findLastIndex(isFirm)];
  const holds = (end: number[]) =>
    end.reduce((sum, one) => sum + one - END_COST.step, 0) >= END_COST.end;
  const reach = (outwards: number[]) =>
    outwards.findLastIndex((one, at) => one >= END_COST.step && holds(outwards.slice(0, at + 1))) +
    1;
  const start = first - reach(surprises.slice(0, first).reverse());
  const end = last + reach(surprises.slice(last + 1));
  return first < 0 ? pattern : withSteps(pattern, (place) => place >= start && place <= end);
}

/** Lets go of the runs that have little more than the two steps that the pattern grew from. */
function withoutStrays(pattern: Pattern): Pattern {
  const telling = [...pattern.steps.keys()].filter((place) => !pattern.steps[place].everyday);
  const occurrences = pattern.occurrences.filter((one) =>
    telling.filter((place) => one[place]).length >= telling.length * 0.6
  );
  return { ...pattern, occurrences };
}

/** A command may come twice with other arguments. Any other repeat is the same step again. */
export function isNew({ label, hits }: Extension, { steps }: Pattern): boolean {
  const same = [...steps.keys()].filter((place) => steps[place].base === label.base);
  if (same.length === 0) return true;
  const { action } = label.events[0];
  if (action.step.kind !== "shell" || /^[A-Z]+ /.test(action.verb)) return false;
  if (!isDistinctive(action) && (label.everyday || same.length > 1)) return false;
  return hits.every(({ occurrence, event }) =>
    same.every((place) => occurrence[place]?.action.text !== event.action.text)
  );
}
