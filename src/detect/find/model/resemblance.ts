/** What likeness does for a model's pass: it orders the requests, and checks the groups. @module */
import { groupBy } from "../../../text/collections.ts";
import { cluster } from "../cluster.ts";
import { type Asked, withFollowUps } from "../follow_ups.ts";
import { countTerms } from "../judge.ts";
import { combined, cosines, stepsOf, type Table, wordsOf } from "../likeness.ts";
import type { Request } from "../request.ts";
import { wordWeights } from "../word_weights.ts";

/** The likenesses at which items are grouped for ordering, from coarse to fine. */
const LEVELS = [0.005, 0.02, 0.05, 0.1, 0.2];
const DOUBT = 0.3;
/** A group holds together at so many times the mean likeness of any two requests. */
const TIMES_USUAL = 1.5;
/** It also does when half its sessions have a word or a step, at so many times what chance gives. */
const TIMES_CHANCE = 3;
const FEWEST_SHARING = 3;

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

function termsOf({ stems, steps }: Request): string[] {
  return [...stems, ...steps.map(([step]) => `ran ${step}`)];
}

/** In how many of the groups each word and step is. */
function termsIn(groups: Iterable<readonly Request[]>): Map<string, number> {
  return countTerms(
    [...groups].map((turns) => new Map(turns.flatMap(termsOf).map((term) => [term, 1]))),
  );
}

export class Resemblance {
  readonly asked: Asked[];
  readonly #table: Table;
  readonly #usual: number;
  readonly #places = new Map<string, number>();
  readonly #turns: Map<string, Request>;
  readonly #termCounts: Map<string, number>;

  /** Takes one project's turns in order. */
  constructor(turns: readonly Request[]) {
    const weightOf = wordWeights(turns);
    const requests = new Map(withFollowUps(turns, weightOf).map((one) => [one.request, one]));
    const covered = new Set([...requests.values()].flatMap((one) => one.turns));
    this.asked = turns.flatMap((request) =>
      requests.get(request) ?? (covered.has(request) ? [] : { request, turns: [request] })
    );
    this.asked.forEach((one, place) => one.turns.forEach(({ id }) => this.#places.set(id, place)));
    this.#turns = new Map(turns.map((turn) => [turn.id, turn]));
    this.#termCounts = termsIn(turns.map((turn) => [turn]));
    this.#table = combined(
      cosines(this.asked.map((one) => wordsOf(one, weightOf)), DOUBT),
      cosines(this.asked.map(stepsOf), DOUBT),
    );
    this.#usual = this.#meanLikeness(turns);
  }

  /** Between requests of different sessions, since those of one session share its subject. */
  #meanLikeness(turns: readonly Request[]): number {
    const { asked } = this;
    const places = [...new Set(turns.map(({ id }) => this.#places.get(id)!))];
    let [sum, pairs] = [0, 0];
    for (const a of places) {
      for (const b of places) {
        if (asked[a].request.session === asked[b].request.session) continue;
        sum += this.#table[a * asked.length + b];
        pairs++;
      }
    }
    return pairs && sum / pairs;
  }

  #shareATerm(sessions: readonly Request[][]): boolean {
    const turns = sessions.flat();
    const inside = termsIn(turns.map((turn) => [turn]));
    const fewest = Math.max(sessions.length / 2, Math.min(sessions.length, FEWEST_SHARING));
    return [...termsIn(sessions)].some(([term, sharing]) => {
      if (sharing < fewest) return false;
      const elsewhere = (this.#termCounts.get(term)! - inside.get(term)!) /
        (this.#turns.size - turns.length || 1);
      const byChance = sessions.reduce((sum, { length }) => sum + 1 - (1 - elsewhere) ** length, 0);
      return sharing >= byChance * TIMES_CHANCE;
    });
  }

  /**
   * Whether turns have more in common than turns picked blindly would. It asks for little, since a
   * model is there to see what words do not show.
   */
  holdTogether(ids: readonly string[]): boolean {
    const turns = [...new Set(ids)].flatMap((id) => this.#turns.get(id) ?? []);
    const sessions = [...groupBy(turns, ({ session }) => session).values()];
    return sessions.length < 2 || this.#shareATerm(sessions) ||
      this.#meanLikeness(turns) > this.#usual * TIMES_USUAL;
  }

  /** A rank for each turn. Like requests get near ranks, and follow-ups that of their request. */
  ranks(): Map<string, number> {
    return new Map(
      likeOnesTogether(this.#table, this.asked.length)
        .flatMap((place, rank) => this.asked[place].turns.map(({ id }) => [id, rank] as const)),
    );
  }
}
