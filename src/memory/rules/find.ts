/**
 * Finds rules with no model. People word a rule differently each time but keep a word or two, so
 * each such key gathers the clauses that have it. A key is a rule when, in several sessions, its
 * clauses are worded or placed as instructions and are about little else.
 *
 * @module
 */
import { groupBy } from "../../text/collections.ts";
import { FEWEST_SESSIONS } from "./found_rule.ts";
import type { Remark } from "./remarks.ts";

export interface Said extends Remark {
  turn: string;
  session: string;
  /** The start of its prompt, and that prompt's length. */
  opening: string;
  length: number;
}

/** How many stems apart the two of a key may be. */
const REACH = 2;
/** Stands for the clauses of a longer history, so that a short one has rare words too. */
const PRIOR_CLAUSES = 100;
/** A long prompt is a template when this many sessions have its opening, or several of its clauses. */
const TEMPLATE = { length: 400, sessions: 3, clauses: 3 };
/** What each further session adds beside the one before, and what a prompt sent again adds. */
const FURTHER_SESSION = 0.8;
const SENT_AGAIN = 0.5;
/** How much of a clause its group must have in common, under a key of one stem and of two. */
const LEAST_SHARED = { one: 0.25, two: 0.1 };
/** Exponents: how much that share counts, and how much the key's use outside instructions does. */
const SHARED_COUNTS = 0.35;
const PURITY_COUNTS = 0.3;
/** What it takes for a clause to be quoted, and for a group to be a rule. */
const LEAST_VALUE = 0.15;
const LEAST_SCORE = 0.45;

interface Group<T> {
  /** The clearest first. */
  said: T[];
  score: number;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function withoutTemplates<T extends Said>(said: readonly T[]): T[] {
  const long = said.filter(({ length }) => length > TEMPLATE.length);
  const repeated = (keyOf: (one: T) => string): T[] =>
    [...groupBy(long, keyOf).values()]
      .filter((alike) => new Set(alike.map(({ session }) => session)).size >= TEMPLATE.sessions)
      .flat();
  const byClauses = [...groupBy(repeated(({ text }) => text), ({ turn }) => turn).values()]
    .filter((clauses) => clauses.length >= TEMPLATE.clauses).flat();
  const templates = new Set(
    [...repeated(({ opening }) => opening), ...byClauses].map(({ turn }) => turn),
  );
  return said.filter(({ turn }) => !templates.has(turn));
}

function keysOf({ stems }: Remark): string[] {
  return stems.flatMap((stem, at) => [
    stem,
    ...stems.slice(at + 1, at + 1 + REACH).map((next) => [stem, next].sort().join(" ")),
  ]);
}

function groupOf<T extends Said>(
  key: string,
  all: T[],
  rarity: (stem: string) => number,
): Group<T> {
  const total = sum(all.map(({ weight }) => weight));
  const weights = new Map<string, number>();
  for (const { stems, weight } of all) {
    for (const stem of stems) weights.set(stem, (weights.get(stem) ?? 0) + weight);
  }
  const leastShared = key.includes(" ") ? LEAST_SHARED.two : LEAST_SHARED.one;
  const valueOf = ({ stems, weight }: T): number => {
    const inOthers = (stem: string): number => (weights.get(stem)! - weight) / (total - weight);
    const shared = sum(stems.map((stem) => rarity(stem) * inOthers(stem))) / sum(stems.map(rarity));
    return shared >= leastShared ? weight * shared ** SHARED_COUNTS : 0;
  };
  const valued = all.map((one) => ({ one, value: valueOf(one) }))
    .filter(({ value }) => value >= LEAST_VALUE).sort((a, b) => b.value - a.value);
  const side = valued.find(({ one }) => one.side !== 0)?.one.side ?? 0;
  const agreeing = valued.filter(({ one }) => one.side !== -side || side === 0);
  const perSession = [...groupBy(agreeing, ({ one }) => one.session).values()].map(([top]) => top);
  const [first = 0, ...rest] = [...groupBy(perSession, ({ one }) => one.opening).values()]
    .flatMap((alike) => alike.map(({ value }, at) => at > 0 ? value * SENT_AGAIN : value))
    .sort((a, b) => b - a);
  const again = sum(rest.map((value, at) => value * FURTHER_SESSION ** at));
  // A key that is mostly used outside instructions is a topic.
  const score = Math.sqrt(first * again) * (total / all.length) ** PURITY_COUNTS;
  return { said: agreeing.map(({ one }) => one), score };
}

/** The clauses of each rule, the surest rule first. No clause is in two. */
export function findRules<T extends Said>(all: readonly T[]): Group<T>[] {
  const said = withoutTemplates(all);
  const byKey = new Map<string, T[]>();
  for (const one of said) {
    for (const key of keysOf(one)) {
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)!.push(one);
    }
  }
  const rarity = (stem: string): number =>
    Math.log(1 + (said.length + PRIOR_CLAUSES) / byKey.get(stem)!.length);
  const groups = [...byKey]
    .filter(([, own]) => own.filter(({ weight }) => weight > 0).length >= FEWEST_SESSIONS)
    .map(([key, own]) => groupOf(key, own, rarity))
    .filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score);
  const taken = new Set<T>();
  return groups.flatMap(({ said, score }) => {
    const free = said.filter((one) => !taken.has(one));
    const repeats = said.slice(0, 2).some((one) => taken.has(one)) ||
      free.length < said.length * 2 / 3;
    if (repeats) return [];
    for (const one of free) taken.add(one);
    return [{ said: free, score }];
  });
}
