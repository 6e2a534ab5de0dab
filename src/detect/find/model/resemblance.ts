/** What likeness does for a model's pass: it orders the requests, and checks the groups. @module */
import { cluster } from "../cluster.ts";
import { type Asked, withFollowUps } from "../follow_ups.ts";
import { combined, cosines, stepsOf, type Table, wordsOf } from "../likeness.ts";
import type { Request } from "../request.ts";
import { wordWeights } from "../word_weights.ts";

/** The likenesses at which items are grouped for ordering, from coarse to fine. */
const LEVELS = [0.005, 0.02, 0.05, 0.1, 0.2];
const DOUBT = 0.3;
/** A group holds together at this mean likeness, or at so many times that of any two requests. */
const PLAINLY_ALIKE = 0.08;
const TIMES_USUAL = 1.5;

/** The places of a table's items, with like ones side by side. */
export function likeOnesTogether(table: Table, size: number): number[] {
  const paths = Array.from({ length: size }, (): number[] => []);
  for (const least of LEVELS) {
    for (const group of cluster(table.slice(), size, least)) {
      for (const place of group) paths[place].push(group[0]);
    }
  }
  return [...paths.keys()].sort((a, b) =>
    paths[a].map((group, level) => group - paths[b][level]).find(Boolean) ?? a - b
  );
}

export class Resemblance {
  readonly asked: Asked[];
  readonly #table: Table;
  readonly #usual: number;
  readonly #places = new Map<string, number>();

  /** Takes one project's turns in order. */
  constructor(turns: readonly Request[]) {
    const weightOf = wordWeights(turns);
    const requests = new Map(withFollowUps(turns, weightOf).map((one) => [one.request, one]));
    const covered = new Set([...requests.values()].flatMap((one) => one.turns));
    this.asked = turns.flatMap((request) =>
      requests.get(request) ?? (covered.has(request) ? [] : { request, turns: [request] })
    );
    this.asked.forEach((one, place) => one.turns.forEach(({ id }) => this.#places.set(id, place)));
    this.#table = combined(
      cosines(this.asked.map((one) => wordsOf(one, weightOf)), DOUBT),
      cosines(this.asked.map(stepsOf), DOUBT),
    );
    this.#usual = this.#mean([...this.asked.keys()], [...this.asked.keys()]);
  }

  /** Between requests of different sessions, since those of one session share its subject. */
  #mean(some: readonly number[], others: readonly number[]): number {
    const { asked } = this;
    let [sum, pairs] = [0, 0];
    for (const a of some) {
      for (const b of others) {
        if (asked[a].request.session === asked[b].request.session) continue;
        sum += this.#table[a * asked.length + b];
        pairs++;
      }
    }
    return pairs ? sum / pairs : NaN;
  }

  /**
   * Whether turns have more in common, with one another and with `earlier` ones, than turns picked
   * blindly would. It asks for little, since a model is there to see what words do not show.
   */
  holdTogether(turns: readonly string[], earlier: readonly string[] = []): boolean {
    const placesOf = (ids: readonly string[]): number[] => [
      ...new Set(ids.flatMap((id) => this.#places.get(id) ?? [])),
    ];
    const mean = this.#mean(placesOf(turns), placesOf([...turns, ...earlier]));
    return Number.isNaN(mean) ||
      (mean > 0 && mean >= Math.min(PLAINLY_ALIKE, this.#usual * TIMES_USUAL));
  }

  /** A rank for each turn. Like requests get near ranks, and follow-ups that of their request. */
  ranks(): Map<string, number> {
    return new Map(
      likeOnesTogether(this.#table, this.asked.length)
        .flatMap((place, rank) => this.asked[place].turns.map(({ id }) => [id, rank] as const)),
    );
  }
}
