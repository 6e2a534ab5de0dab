/** Fits the pinning weights by gradient descent. It has no randomness. @module */
import {
  chancesOf,
  type Kind,
  KINDS,
  type Weights,
} from "../../../src/memory/statement/probabilities.ts";
import { folded, holds } from "../../../src/text/exact.ts";
import type { Sign } from "../../../src/memory/statement/signs.ts";
import { weighPrompt } from "../../../src/memory/statement/classify.ts";
import { type Labelled, talksOf, type Written } from "./labels.ts";

export interface Example {
  signs: Sign[];
  kind: Kind | null;
  weight: number;
}

const ROUNDS = 150;
const STEP = 6;
/** Pulls weights towards zero, so that a rare sign is not fitted to the few sentences with it. */
const SHRINKAGE = 0.03;
/** A made-up prompt counts as this many real sentences, since the corpus is of one team. */
const WRITTEN = 2;

/** Most of what people type need not be pinned, and most of the made-up prompts must be. */
const PLAIN = 3;

export function sessionExamples({ session: { turns }, labels }: Labelled): Example[] {
  return turns.flatMap((_, index) => weighPrompt(turns, index)).map(({ text, signs }) => {
    const kind = labels.find(({ words }) => holds(folded(text), words))?.kind ?? null;
    return { signs, kind, weight: 1 };
  });
}

export function writtenExamples(written: Written): Example[] {
  const talks = talksOf(written);
  return talks.flatMap((turns) => weighPrompt(turns, turns.length - 1))
    .filter(({ text }) => written.text.includes(text))
    .map(({ signs }) => ({
      signs,
      kind: written.kind,
      weight: (written.kind ? 1 : PLAIN) * WRITTEN / talks.length,
    }));
}

export function fitWeights(examples: readonly Example[]): Weights {
  const signs = [...new Set(examples.flatMap((example) => example.signs))].sort();
  const table = (): Record<string, number[]> =>
    Object.fromEntries(signs.map((sign) => [sign, KINDS.map(() => 0)]));
  const [weights, squares] = [table(), table()];
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = table();
    for (const example of examples) {
      chancesOf(example.signs, weights).forEach((chance, kind) => {
        const error = example.weight * (chance - Number(KINDS[kind] === example.kind));
        for (const sign of example.signs) slopes[sign][kind] += error;
      });
    }
    for (const sign of signs) {
      for (const kind of KINDS.keys()) {
        const pull = sign === "always" ? 0 : 10 * SHRINKAGE * weights[sign][kind];
        const slope = slopes[sign][kind] + pull;
        squares[sign][kind] += slope ** 2;
        weights[sign][kind] -= STEP * slope / Math.sqrt(1 + squares[sign][kind]);
      }
    }
  }
  return Object.fromEntries(
    signs.map((sign) => [sign, weights[sign].map((w) => Math.round(w) || 0)]),
  );
}
