/**
 * Finds the requests that a group left behind. Much of a request is the detail of its occasion,
 * which lowers its likeness to all others, yet two terms of it may give its job away.
 *
 * @module
 */
import { bySafety } from "./conflict.ts";
import { countTerms } from "./judge.ts";
import { type Compared, pairAt, type Terms } from "./likeness.ts";

/** Two terms tell a group from the rest when this share of its members has both… */
const HELD_SHARE = 0.5;
const FEWEST_HOLDERS = 3;
/** …and its members are this share of all that have both. */
const OWN_SHARE = 1 / 3;
/** The mean likeness to a group's members that a stray needs. */
const LEAST_LIKENESS = 0.08;

/** For each term that is usual in the group, the places of all lists that have it. */
function holdersOf(lists: readonly Terms[], group: readonly number[]): Set<number>[] {
  return [...countTerms(group.map((place) => lists[place]))]
    .filter(([, count]) => count >= group.length * HELD_SHARE)
    .map(([term]) => new Set([...lists.keys()].filter((place) => lists[place].has(term))));
}

/** The places outside a group that have two words, or a word and a step, which tell it. */
export function straysOf(
  group: readonly number[],
  words: readonly Terms[],
  steps: readonly Terms[],
): number[] {
  const members = new Set(group);
  const byWord = holdersOf(words, group);
  const byTerm = [...byWord, ...holdersOf(steps, group)];
  const fewest = Math.max(FEWEST_HOLDERS, group.length * HELD_SHARE);
  const strays = byWord.flatMap((one, at) =>
    byTerm.slice(at + 1).flatMap((other) => {
      const both = [...one].filter((place) => other.has(place));
      const outside = both.filter((place) => !members.has(place));
      const inside = both.length - outside.length;
      return inside >= fewest && inside >= both.length * OWN_SHARE ? outside : [];
    })
  );
  return [...new Set(strays)];
}

/** Each firm group, in the order given, takes its strays from the requests that no firm one holds. */
export function withStrays<Group extends { places: number[]; isFirm: boolean }>(
  groups: readonly Group[],
  { all, words, steps, likeness }: Compared,
): Group[] {
  const held = new Set(groups.flatMap(({ places, isFirm }) => isFirm ? places : []));
  const moved = new Set<number>();
  return groups.map((group) => {
    const { places, isFirm } = group;
    if (!isFirm) return group;
    const strays = straysOf(places, words, steps).filter((stray) =>
      !held.has(stray) && !moved.has(stray) &&
      places.reduce((sum, place) => sum + likeness[pairAt(stray, place)], 0) >=
        LEAST_LIKENESS * places.length &&
      bySafety([...places, stray], (place) => all[place].request.effects).length === 1
    );
    for (const stray of strays) moved.add(stray);
    return { ...group, places: [...places, ...strays].sort((a, b) => a - b) };
  }).map((group) =>
    group.isFirm ? group : { ...group, places: group.places.filter((place) => !moved.has(place)) }
  );
}
