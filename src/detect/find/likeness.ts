/** How alike every two requests of a project are, by their words and by what ran. @module */
import type { Asked } from "./follow_ups.ts";

/** Stems that begin alike count as one, as with "failing" and "failure" or a typing mistake. */
const LETTERS_COMPARED = 6;
/** How much less each word weighs than the one before it. */
const WORD_DECAY = 0.04;
/** The weight of what ran beside the words, and that of their agreement beside both. */
const STEP_SHARE = 0.2;
const AGREEMENT = 2;
const STRIP = 16;

export type Terms = ReadonlyMap<string, number>;

/** A square table of numbers from 0 to 1, row after row. */
export type Table = Float32Array;

/** The half of such a table below its diagonal. */
export type Half = Float32Array;

/** Where a half has the number for two different places. */
export function pairAt(a: number, b: number): number {
  return a > b ? a * (a - 1) / 2 + b : b * (b - 1) / 2 + a;
}

/** A project's requests, with the terms of each and the likeness of every two. */
export interface Compared {
  all: Asked[];
  words: Terms[];
  steps: Terms[];
  likeness: Half;
}

export function comparedAs(stem: string): string {
  return stem.slice(0, LETTERS_COMPARED);
}

export function wordsOf({ request }: Asked, weightOf: (stem: string) => number): Terms {
  return new Map(
    request.stems.map((stem, place) =>
      [comparedAs(stem), weightOf(stem) / (1 + place * WORD_DECAY)] as const
    ).reverse(),
  );
}

/** A request often only gets a proposal, and the work follows a "go ahead". */
export function stepsOf({ turns }: Asked): Terms {
  const done = turns.findIndex(({ changed }) => changed);
  return new Map(turns.slice(0, done < 0 ? undefined : done + 1).flatMap(({ steps }) => steps));
}

/** A term that most lists have takes as long as the whole table, so this loop is kept plain. */
function addProducts(
  table: Half,
  places: Int32Array,
  weights: Float64Array,
  scale: number,
): void {
  for (let a = 1; a < places.length; a++) {
    const row = pairAt(places[a], 0);
    const weight = weights[a] * scale;
    for (let b = 0; b < a; b++) table[row + places[b]] += weight * weights[b];
  }
}

/**
 * The cosine of each two lists of terms, with rare terms weighing most. `doubt` is added to every
 * list's length, so that two which hold nothing but common terms are not alike.
 */
export function halfOfCosines(lists: readonly Terms[], doubt: number): Half {
  const size = lists.length;
  const holders = new Map<string, { places: number[]; weights: number[] }>();
  lists.forEach((terms, place) => {
    for (const [term, weight] of terms) {
      if (!holders.has(term)) holders.set(term, { places: [], weights: [] });
      holders.get(term)!.places.push(place);
      holders.get(term)!.weights.push(weight);
    }
  });
  const rarity = (count: number): number => Math.log((size + 1) / (count + 0.5));
  const squares = new Float64Array(size).fill(doubt ** 2);
  const table = new Float32Array(pairAt(size, 0));
  for (const { places, weights } of holders.values()) {
    const scale = (rarity(places.length) / rarity(1)) ** 2;
    places.forEach((place, at) => squares[place] += weights[at] * scale * weights[at]);
    addProducts(table, Int32Array.from(places), Float64Array.from(weights), scale);
  }
  const lengths = squares.map(Math.sqrt);
  for (let a = 0, at = 0; a < size; a++) {
    for (let b = 0; b < a; b++) table[at++] /= lengths[a] * lengths[b];
  }
  return table;
}

/** Most of it needs both to agree: like words that led to other steps are another job. */
export function combine(byWords: number, bySteps: number): number {
  const sum = (1 - STEP_SHARE) * byWords + STEP_SHARE * bySteps +
    AGREEMENT * Math.sqrt(byWords * bySteps);
  return Math.fround(sum / (1 + AGREEMENT));
}

/** Fills the upper half in a strip at a time, so that it stays in cache. */
export function mirror(half: Half, size: number): Table {
  const table = new Float32Array(size * size);
  for (let a = 1; a < size; a++) table.set(half.subarray(pairAt(a, 0), pairAt(a + 1, 0)), a * size);
  for (let from = 0; from < size; from += STRIP) {
    for (let a = from + 1; a < size; a++) {
      const end = Math.min(a, from + STRIP);
      for (let b = from; b < end; b++) table[b * size + a] = table[a * size + b];
    }
  }
  return table;
}

export function cosines(lists: readonly Terms[], doubt: number): Table {
  return mirror(halfOfCosines(lists, doubt), lists.length);
}

export function combined(words: Table, steps: Table): Table {
  return words.map((byWords, at) => combine(byWords, steps[at]));
}
