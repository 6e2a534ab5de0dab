/** Finds what a project's requests repeat, with no model. docs/finding.md has the method. @module */
import { groupBy, numbered } from "../../text/collections.ts";
import { procedureTitle } from "../title/found.ts";
import { cluster } from "./cluster.ts";
import { bySafety, conflictsAmong, type Effects } from "./conflict.ts";
import type { FoundProcedure } from "./finding.ts";
import { type Asked, withFollowUps, withoutCopies } from "./follow_ups.ts";
import { countTerms, isClear, markingTerms, strengthOf, worthOf } from "./judge.ts";
import {
  combine,
  comparedAs,
  halfOfCosines,
  mirror,
  stepsOf,
  type Table,
  wordsOf,
} from "./likeness.ts";
import type { Request } from "./request.ts";
import { straysOf } from "./strays.ts";
import { wordWeights } from "./word_weights.ts";

/** The mean likeness at which two groups of requests join. */
const LEAST_LIKENESS = 0.14;
/** A stray needs only this much, and joins only a group from this many sessions. */
const STRAY_LIKENESS = 0.08;
const FIRM_SESSIONS = 3;
/** Requests of one session share its subject, which says less about their job. */
const SAME_SESSION = 0.5;
/** Two requests that needed no tool have only their words to agree in. */
const BOTH_TALK = 1.8;
/** How well a command must mark a group out, for its title to name it. */
const MARKING_COMMAND = 0.4;
/** See `halfOfCosines`. */
const WORD_DOUBT = 0.2;
const STEP_DOUBT = 0.5;

/**
 * Turns the table of words into that of likeness, with what is known beside it: which requests are
 * one procedure, and which cannot be.
 */
function constrain(table: Table, bySteps: Table, all: readonly Asked[]): void {
  const size = all.length;
  const requests = all.map(({ request }) => request);
  const isTalk = Uint8Array.from(all, (asked) => Number(stepsOf(asked).size === 0));
  const isKnown = Uint8Array.from(requests, ({ known }) => Number(!!known));
  const isCommand = Uint8Array.from(requests, ({ isCommand }) => Number(!!isCommand));
  const sessions = numbered(requests.map(({ session }) => session));
  const areInConflict = conflictsAmong(requests.map(({ effects }) => effects));
  for (let a = 0; a < size; a++) {
    for (let b = 0, at = a * size; b < a; b++, at++) {
      let likeness = combine(table[at], bySteps[at]) * (isTalk[a] && isTalk[b] ? BOTH_TALK : 1);
      if (isKnown[a] && isKnown[b]) {
        likeness = requests[a].known === requests[b].known ? 1 : -Infinity;
      } else if (isCommand[a] || isCommand[b]) {
        const isSame = isCommand[a] && isCommand[b] && requests[a].skill === requests[b].skill;
        likeness = isSame ? 1 : -Infinity;
      } else if (likeness > LEAST_LIKENESS / 4 && areInConflict(a, b)) likeness = -Infinity;
      else if (sessions[a] === sessions[b]) likeness *= SAME_SESSION;
      table[at] = likeness;
    }
  }
  mirror(table, size);
}

/** Requests that follow one another in a run are one occurrence. */
function occurrencesOf(group: readonly Asked[]): string[][] {
  const occurrences: string[][] = [];
  group.forEach(({ request, turns }, at) => {
    if (group[at - 1]?.next !== request) occurrences.push([]);
    occurrences.at(-1)!.push(...turns.map(({ id }) => id));
  });
  return occurrences;
}

function meanAcrossSessions(
  table: Table,
  all: readonly Asked[],
  places: readonly number[],
): number {
  const sessions = numbered(places.map((place) => all[place].request.session));
  let [sum, pairs] = [0, 0];
  for (let a = 0; a < places.length; a++) {
    for (let b = 0; b < places.length; b++) {
      if (sessions[a] === sessions[b]) continue;
      sum += table[Math.max(places[a], places[b]) * all.length + Math.min(places[a], places[b])];
      pairs++;
    }
  }
  return pairs && sum / pairs;
}

/**
 * Gives every group of like requests from two sessions or more. Takes one project's turns, each
 * run's in order. Time and memory grow with their number squared.
 */
export function findProcedures(requests: readonly Request[]): FoundProcedure[] {
  const weightOf = wordWeights(requests);
  const all = withoutCopies(withFollowUps(requests, weightOf));
  const [words, steps] = [all.map((asked) => wordsOf(asked, weightOf)), all.map(stepsOf)];
  const [wordCounts, stepCounts] = [countTerms(words), countTerms(steps)];
  const bySkill = groupBy(all, ({ request }) => request.skill);
  const bySteps = halfOfCosines(steps, STEP_DOUBT);
  const likeness = halfOfCosines(words, WORD_DOUBT);
  constrain(likeness, bySteps, all);

  const effectsAt = (place: number): Effects => all[place].request.effects;
  const sessionsAt = (places: readonly number[]): number =>
    new Set(places.map((place) => all[place].request.session)).size;
  const groups = cluster(likeness.slice(), all.length, LEAST_LIKENESS)
    .flatMap((places) => bySafety(places, effectsAt));
  const loose = new Set(groups.filter((places) => sessionsAt(places) < FIRM_SESSIONS).flat());
  const joined = new Set<number>();
  /** What is clear of a group does not hang on its strays, so they join once it is judged. */
  const withStrays = (places: readonly number[]): number[] => {
    const strays = straysOf(places, words, steps).filter((stray) =>
      loose.has(stray) && !joined.has(stray) &&
      places.reduce((sum, place) => sum + likeness[stray * all.length + place], 0) >=
        STRAY_LIKENESS * places.length &&
      bySafety([...places, stray], effectsAt).length === 1
    );
    for (const stray of strays) joined.add(stray);
    return [...places, ...strays].sort((a, b) => a - b);
  };

  return groups.sort((a, b) => sessionsAt(b) - sessionsAt(a)).flatMap((found) => {
    const places = found.filter((place) => !joined.has(place));
    const sessions = sessionsAt(places);
    if (sessions < 2) return [];
    const group = places.map((place) => all[place]);
    const signs = {
      words: markingTerms(places.map((place) => words[place]), wordCounts),
      steps: markingTerms(places.map((place) => steps[place]), stepCounts),
      stepLikeness: meanAcrossSessions(bySteps, all, places),
    };
    const marks = new Map(signs.words);
    const verbs = new Set(group.flatMap(({ request }) => request.commands));
    const { title, id } = procedureTitle(
      group.map(({ request }) => request),
      (stem) => marks.get(comparedAs(stem)) ?? 0,
      signs.steps.filter(([step, score]) => score >= MARKING_COMMAND && verbs.has(step)).map((
        [step],
      ) => step),
    );
    const judgement = {
      ...worthOf(group, signs, (skill) => bySkill.get(skill)!.length),
      strength: strengthOf(group, signs),
    };
    const mayGrow = sessions >= FIRM_SESSIONS && isClear(judgement.strength, sessions);
    const members = mayGrow ? withStrays(places).map((place) => all[place]) : group;
    return { title, sources: [id], ...judgement, occurrences: occurrencesOf(members) };
  });
}
