/** Finds what a project's requests repeat, with no model. docs/finding.md has the method. @module */
import { numbered } from "../../text/collections.ts";
import { cluster } from "./cluster.ts";
import { bySafety, conflictsAmong } from "./conflict.ts";
import type { FoundProcedure } from "./finding.ts";
import { type Asked, withFollowUps, withoutCopies } from "./follow_ups.ts";
import { countTerms, isClear, markingTerms, strengthOf, worthOf } from "./judge.ts";
import {
  combine,
  type Compared,
  type Half,
  halfOfCosines,
  mirror,
  pairAt,
  stepsOf,
  wordsOf,
} from "./likeness.ts";
import { titleFor } from "./naming.ts";
import type { Request } from "./request.ts";
import { withStrays } from "./strays.ts";
import { wordWeights } from "./word_weights.ts";

/** The mean likeness at which two groups of requests join. */
const LEAST_LIKENESS = 0.14;
/** Only a group from this many sessions takes in strays. */
const FIRM_SESSIONS = 3;
/** Requests of one session share its subject, which says less about their job. */
const SAME_SESSION = 0.5;
/** Two requests that needed no tool have only their words to agree in. */
const BOTH_TALK = 1.8;
/** See `halfOfCosines`. */
const WORD_DOUBT = 0.2;
const STEP_DOUBT = 0.5;

/**
 * Turns the table of words into that of likeness, with what is known beside it: which requests are
 * one procedure, and which cannot be.
 */
function constrain(table: Half, bySteps: Half, all: readonly Asked[]): void {
  const size = all.length;
  const requests = all.map(({ request }) => request);
  const isTalk = Uint8Array.from(all, (asked) => Number(stepsOf(asked).size === 0));
  const isKnown = Uint8Array.from(requests, ({ known }) => Number(!!known));
  const isCommand = Uint8Array.from(requests, ({ isCommand }) => Number(!!isCommand));
  const sessions = numbered(requests.map(({ session }) => session));
  const areInConflict = conflictsAmong(requests.map(({ effects }) => effects));
  for (let a = 0, at = 0; a < size; a++) {
    for (let b = 0; b < a; b++, at++) {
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
  table: Half,
  all: readonly Asked[],
  places: readonly number[],
): number {
  const sessions = numbered(places.map((place) => all[place].request.session));
  let [sum, pairs] = [0, 0];
  for (let a = 0; a < places.length; a++) {
    for (let b = 0; b < a; b++) {
      if (sessions[a] === sessions[b]) continue;
      sum += table[pairAt(places[a], places[b])];
      pairs++;
    }
  }
  return pairs && sum / pairs;
}

/** Every two of a project's requests, compared. */
function compare(requests: readonly Request[]): Compared & { bySteps: Half } {
  const weightOf = wordWeights(requests);
  const all = withoutCopies(withFollowUps(requests, weightOf));
  const [words, steps] = [all.map((asked) => wordsOf(asked, weightOf)), all.map(stepsOf)];
  const bySteps = halfOfCosines(steps, STEP_DOUBT);
  const likeness = halfOfCosines(words, WORD_DOUBT);
  constrain(likeness, bySteps, all);
  return { all, words, steps, likeness, bySteps };
}

/**
 * Gives every group of like requests from two sessions or more. Takes one project's turns, each
 * run's in order. Time and memory grow with their number squared.
 */
export function findProcedures(requests: readonly Request[]): FoundProcedure[] {
  const compared = compare(requests);
  const { all, words, steps, likeness, bySteps } = compared;
  const [wordCounts, stepCounts] = [countTerms(words), countTerms(steps)];
  const asked = all.map(({ request }) => request);
  const sessionsAt = (places: readonly number[]): number =>
    new Set(places.map((place) => all[place].request.session)).size;
  const groups = cluster(mirror(likeness, all.length), all.length, LEAST_LIKENESS)
    .flatMap((places) => bySafety(places, (place) => all[place].request.effects))
    .filter((places) => sessionsAt(places) > 1)
    .sort((a, b) => sessionsAt(b) - sessionsAt(a))
    .map((places) => {
      const group = places.map((place) => all[place]);
      const signs = {
        words: markingTerms(places.map((place) => words[place]), wordCounts),
        steps: markingTerms(places.map((place) => steps[place]), stepCounts),
        stepLikeness: meanAcrossSessions(bySteps, all, places),
      };
      const described = {
        ...titleFor(group, signs),
        ...worthOf(group, signs, asked),
        strength: strengthOf(group, signs),
      };
      const sessions = sessionsAt(places);
      const isFirm = sessions >= FIRM_SESSIONS && isClear(described.strength, sessions);
      return { places, isFirm, described };
    });
  // What is clear of a group does not hang on its strays, so they join once it is judged.
  return withStrays(groups, compared).filter(({ places }) => sessionsAt(places) > 1).map((
    { places, described },
  ) => ({ ...described, occurrences: occurrencesOf(places.map((place) => all[place])) }));
}
