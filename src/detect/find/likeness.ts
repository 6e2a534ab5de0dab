/** How alike every two requests of a project are, by their words and by what ran. @module */
import type { Asked } from "./follow_ups.ts";

/** Stems that begin alike count as one, as with "failing" and "failure" or a typing mistake. */
const LETTERS_COMPARED = 6;
/** How much less each word weighs than the one before it. */
const WORD_DECAY = 0.04;
/** The weight of what ran beside the words, and that of their agreement beside both. */
const STEP_SHARE = 0.2;
const AGREEMENT = 2;

export type Terms = ReadonlyMap<string, number>;

/** A square table of numbers from 0 to 1, row after row. */
export type Table = Float32Array;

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

/**
 * The cosine of each two lists of terms, with rare terms weighing most. `doubt` is added to every
 * list's length, so that two which hold nothing but common terms are not alike.
 */
export function cosines(lists: readonly Terms[], doubt: number): Table {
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
  const table = new Float32Array(size * size);
  for (const { places, weights } of holders.values()) {
    const scale = (rarity(places.length) / rarity(1)) ** 2;
    for (let a = 0; a < places.length; a++) {
      const [row, weight] = [places[a] * size, weights[a] * scale];
      squares[places[a]] += weight * weights[a];
      for (let b = 0; b < a; b++) table[row + places[b]] += weight * weights[b];
    }
  }
  const lengths = squares.map(Math.sqrt);
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) {
      table[b * size + a] = table[a * size + b] /= lengths[a] * lengths[b];
    }
  }
  return table;
}

/** Most of it needs both to agree: like words that led to other steps are another job. */
export function combined(words: Table, steps: Table): Table {
  const table = new Float32Array(words.length);
  for (let at = 0; at < table.length; at++) {
    const [byWords, bySteps] = [words[at], steps[at]];
    table[at] = ((1 - STEP_SHARE) * byWords + STEP_SHARE * bySteps +
      AGREEMENT * Math.sqrt(byWords * bySteps)) /
      (1 + AGREEMENT);
  }
  return table;
}
