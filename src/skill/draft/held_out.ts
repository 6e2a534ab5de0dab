/** Which occurrences keep their request from a draft's writer, so that `check --triggers` is fair. @module */

/** With fewer, the writer needs every one. */
const FEWEST_OCCURRENCES = 5;
const PLACES = [1, 4, 7, 10];
/** The latest say most about how the work is done now. */
const LATEST = 2;

/** `place` counts from the oldest, which is 0, so it stays as more occurrences come. */
export function isHeldOut(place: number, occurrences: number): boolean {
  return occurrences >= FEWEST_OCCURRENCES && PLACES.includes(place) &&
    place < occurrences - LATEST;
}
