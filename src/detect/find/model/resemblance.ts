/** What likeness does for a model's pass: it orders the requests, and checks the groups. @module */
import { groupBy } from "../../../text/collections.ts";
import { cluster } from "../cluster.ts";
import { type Asked, withFollowUps } from "../follow_ups.ts";
import { combined, cosines, stepsOf, type Table, wordsOf } from "../likeness.ts";
import type { Request } from "../request.ts";
import { wordWeights } from "../word_weights.ts";

/** The likenesses at which items are grouped for ordering, from coarse to fine. */
const LEVELS = [0.005, 0.02, 0.05, 0.1, 0.2];
const DOUBT = 0.3;
/**
 * A group holds together when its words or its steps have this mean likeness, or when both together
 * have so many times that of any two requests.
 */
const PLAINLY_ALIKE = 0.25;
const TIMES_USUAL = 1.5;
/** Chance strays less from the usual in a group of more requests than this, so less is asked. */
const SMALL_GROUP = 8;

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
  readonly #words: Table;
  readonly #steps: Table;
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
    this.#words = cosines(this.asked.map((one) => wordsOf(one, weightOf)), DOUBT);
    this.#steps = cosines(this.asked.map(stepsOf), DOUBT);
    this.#table = combined(this.#words, this.#steps);
    this.#usual = this.#mean(this.#table, [...this.asked.keys()], [...this.asked.keys()]);
  }

  /**
   * Between requests of different sessions, since those of one session share its subject. Every
   * session weighs the same, so that a long talk about one request does not drown the others.
   */
  #mean(table: Table, some: readonly number[], others: readonly number[]): number {
    const { asked } = this;
    const sessionOf = (place: number): string => asked[place].request.session;
    const bySession = groupBy(others, sessionOf);
    let [sum, pairs] = [0, 0];
    for (const [session, own] of groupBy(some, sessionOf)) {
      for (const [other, theirs] of bySession) {
        if (other === session) continue;
        let total = 0;
        for (const a of own) for (const b of theirs) total += table[a * asked.length + b];
        sum += total / own.length / theirs.length;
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
    const places = placesOf(turns);
    const times = 1 + (TIMES_USUAL - 1) * Math.min(1, SMALL_GROUP / places.length) ** 0.5;
    const [both, words, steps] = [this.#table, this.#words, this.#steps]
      .map((table) => this.#mean(table, places, placesOf([...turns, ...earlier])));
    const isOneSession = Number.isNaN(both);
    return isOneSession || both > this.#usual * times || Math.max(words, steps) >= PLAINLY_ALIKE;
  }

  /** A rank for each turn. Like requests get near ranks, and follow-ups that of their request. */
  ranks(): Map<string, number> {
    return new Map(
      likeOnesTogether(this.#table, this.asked.length)
        .flatMap((place, rank) => this.asked[place].turns.map(({ id }) => [id, rank] as const)),
    );
  }
}
