/**
 * How alike two texts are, by the words that they share. Each text is given as a list of distinct
 * words, such as `stemsOf` returns.
 *
 * @module
 */

type Words = readonly string[];

/** The words of `one` that `other` has too, in order. */
export function sharedWords(one: Words, other: Words): string[] {
  const others = new Set(other);
  return one.filter((word) => others.has(word));
}

/** From 0 to 1: the share of all the words that both texts have (Dice's coefficient). */
export function likeness(one: Words, other: Words): number {
  const shared = sharedWords(one, other).length;
  return shared && 2 * shared / (one.length + other.length);
}

/** From 0 to 1, for texts of very different lengths, where `likeness` is always low (the cosine). */
export function likenessAcrossLengths(one: Words, other: Words): number {
  const shared = sharedWords(one, other).length;
  return shared && shared / Math.sqrt(one.length * other.length);
}
