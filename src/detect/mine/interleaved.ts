/**
 * Splits a mined pattern whose steps alternate between two procedures that share no values.
 *
 * @module
 */
import { FEWEST_STEPS, passedValues, type Pattern, tellingKeys, withSteps } from "./pattern.ts";

/** Two patterns when steps alternate and each side hands values only to itself; else the one. */
export function splitInterleaved(pattern: Pattern): Pattern[] {
  const { length } = pattern.steps;
  const links = length < 2 * FEWEST_STEPS ? [] : passedValues(pattern);
  for (
    let alternating = length;
    links.length > 1 && alternating >= 2 * FEWEST_STEPS - 1;
    alternating--
  ) {
    // The longer procedure goes on alone once the shorter has ended.
    const sideOf = (place: number) => (place < alternating ? place : alternating) % 2;
    const sides = [0, 1].map((side) => withSteps(pattern, (place) => sideOf(place) === side));
    const divides = links.every(([from, to]) => sideOf(from) === sideOf(to)) &&
      new Set(links.map(([from]) => sideOf(from))).size === 2 &&
      sides.every((side) => side.steps.length >= FEWEST_STEPS && tellingKeys(side).length > 1);
    if (divides) return sides;
  }
  return [pattern];
}
