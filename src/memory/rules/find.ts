/**
 * Finds rules with no model. People word a rule differently each time but keep a word or two, so
 * each such key gathers the clauses that have it. A key is a rule when, in several sessions, its
 * clauses are worded or placed as instructions and are about little else.
 *
 * @module
 */
import { groupBy } from "../../text/collections.ts";
import { splitWords } from "../../text/words.ts";
import { FEWEST_SESSIONS } from "./found_rule.ts";
import { FORCE } from "./instruction.ts";
import type { Remark } from "./remarks.ts";
import { wordingOf } from "./wording.ts";

export interface Said extends Remark {
  turn: string;
  session: string;
  day: string;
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
/** The share of a clause that must be common to its group. One that is not plain needs more. */
const LEAST_SHARED = { plain: { pair: 0.2, single: 0.3 }, other: { pair: 0.4, single: 0.6 } };
/** Exponents: how much that share counts, and how much the key's use outside instructions does. */
const SHARED_COUNTS = 0.7;
const PURITY_COUNTS = 0.3;
/** What a session adds beside the one before it, and when it opens alike or is on the same day. */
const ADDS = { further: 0.8, opensAlike: 0.5, sameDay: 0.7 };
/** What is left of a score when chance could do as much: by one word, or in two sessions alone. */
const BY_CHANCE = { singleStem: 0.85, twoSessions: 0.8 };
/** What it takes for a clause to be quoted. */
const LEAST_VALUE = 0.15;

/** A wording that asks, points elsewhere, names too little or runs on keeps this much of its claim to lead. */
const FAULTY = 0.5;
const LONGEST_WORDING = 100;

/** A longer history has more words that meet by chance, so a rule needs more there. */
function leastScore(clauses: number): number {
  return 0.2 + 0.08 * Math.log10(1 + clauses / 200);
}

interface Group<T> {
  /** The stems that gathered it. */
  key: string[];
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

/**
 * Gives a function that takes clauses in turn, and says what each adds to the earlier ones. A
 * request that is sent again, or work that goes on the same day, says little about a rule.
 */
function noveltyInTurn(): (one: Said) => number {
  const [lengthsOf, days] = [new Map<string, Set<number>>(), new Set<string>()];
  return ({ opening, length, text, weight, day }) => {
    const alike = lengthsOf.get(opening);
    const isResent = length > 2 * text.length && alike?.has(length);
    const isSameDay = days.has(day);
    lengthsOf.set(opening, (alike ?? new Set<number>()).add(length));
    days.add(day);
    if (alike && weight < FORCE.forbids) return isResent ? 0 : ADDS.opensAlike;
    return isSameDay ? ADDS.sameDay : 1;
  };
}

/** How well a clause would read as the rule's wording, from 0 to 1. */
function fitnessOf({ text }: Remark): number {
  const wording = wordingOf(text);
  const { length } = splitWords(wording);
  const faults = [
    /[:?？]$|\bthe above\b/.test(text),
    wording.length > LONGEST_WORDING,
    length < 3,
    length < 4,
  ];
  return FAULTY ** faults.filter(Boolean).length;
}

/** The group of a key, unless it scores under `least`. */
function groupOf<T extends Said>(
  key: string,
  all: T[],
  rarity: (stem: string) => number,
  least: number,
): Group<T>[] {
  const total = sum(all.map(({ weight }) => weight));
  const weights = new Map<string, number>();
  for (const { stems, weight } of all) {
    for (const stem of stems) weights.set(stem, (weights.get(stem) ?? 0) + weight);
  }
  const isPair = key.includes(" ");
  const valueOf = ({ stems, weight, isPlain }: T): number => {
    const inOthers = (stem: string): number => (weights.get(stem)! - weight) / (total - weight);
    const shared = sum(stems.map((stem) => rarity(stem) * inOthers(stem))) / sum(stems.map(rarity));
    const enough = LEAST_SHARED[isPlain ? "plain" : "other"][isPair ? "pair" : "single"];
    return shared >= enough ? weight * shared ** SHARED_COUNTS : 0;
  };
  const valued = all.map((one) => ({ one, value: valueOf(one) }))
    .filter(({ value }) => value >= LEAST_VALUE).sort((a, b) => b.value - a.value);
  const side = Math.sign(sum(valued.map(({ one, value }) => one.side * value))) ||
    (valued[0]?.one.side ?? 0);
  const agreeing = valued.filter(({ one }) => one.side !== -side || side === 0);
  const perSession = [...groupBy(agreeing, ({ one }) => one.session).values()].map(([top]) => top);
  const noveltyOf = noveltyInTurn();
  const [first = 0, ...rest] = perSession.map(({ one, value }) => value * noveltyOf(one))
    .sort((a, b) => b - a);
  const again = sum(rest.map((value, at) => value * ADDS.further ** at));
  // A key that is mostly used outside instructions is a topic.
  const score = Math.sqrt(first * again) * (total / all.length) ** PURITY_COUNTS *
    (isPair ? 1 : BY_CHANCE.singleStem) * (rest[1] > 0 ? 1 : BY_CHANCE.twoSessions);
  if (score < least) return [];
  const clearest = agreeing.map(({ one, value }) => ({ one, claim: value * fitnessOf(one) }))
    .sort((a, b) => b.claim - a.claim).map(({ one }) => one);
  return [{ key: key.split(" "), said: clearest, score }];
}

/** A correction needs no wording of a rule, when it comes back about the very same things. */
function repeatedCorrections<T extends Said>(said: readonly T[]): Group<T>[] {
  const corrections = said.filter(({ corrects, stems }) => corrects && stems.length > 1);
  return [...groupBy(corrections, ({ stems }) => stems.toSorted().join(" ")).values()]
    .filter((alike) => new Set(alike.map(({ session }) => session)).size >= FEWEST_SESSIONS)
    .map((alike) => ({ key: alike[0].stems, said: alike, score: LEAST_VALUE }));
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
    .flatMap(([key, own]) => groupOf(key, own, rarity, leastScore(said.length)))
    .sort((a, b) => b.score - a.score);
  const taken = new Set<T>();
  const keys: string[][] = [];
  return [...groups, ...repeatedCorrections(said)].flatMap(({ key, said, score }) => {
    const free = said.filter((one) => !taken.has(one));
    const repeats = said.slice(0, 2).some((one) => taken.has(one)) ||
      free.length < said.length * 2 / 3 ||
      keys.some((earlier) =>
        earlier.length > 1 && earlier.every((stem) => said[0].stems.includes(stem))
      );
    if (repeats) return [];
    for (const one of free) taken.add(one);
    keys.push(key);
    return [{ key, said: free, score }];
  });
}
