/**
 * Works out what later views of a session, and better readings of it, make of the runs that were
 * stored before them. What they left out on purpose is void; what they never reached still counts.
 *
 * @module
 */
import { groupBy } from "../../text/collections.ts";
import { byRank, type RunHead } from "../records/run_head.ts";
import { rewoundTimes, type TimedTurn, timedTurnsOf } from "./rewound.ts";

export interface Superseded {
  /** Calls that are no part of the session after all. */
  voidCalls: Set<string>;
  /** Some of its turns were taken back, or were never the person's. */
  hasVoidTurn: boolean;
  /** All of them were. */
  isVoid: boolean;
  /** It ends in work that no better reading has, as when only a shorter copy was read again. */
  goesFurther: boolean;
  /** A run of a better reading that has one of its turns. */
  readAgainAs?: RunHead;
}

export type Supersessions = ReadonlyMap<RunHead, Superseded>;

function readingOf(run: RunHead): number {
  return run.reading ?? 0;
}

/** The place of each call's turn. A call that was trimmed away may be put in the turn before. */
function turnPlacesOf({ calls, turnHeads }: RunHead): number[] {
  const starts = new Map(turnHeads.map(({ call }, place) => [call, place]));
  let place = 0;
  return calls.map((call) => place = starts.get(call) ?? place);
}

function withVoidTurns(run: RunHead, isVoid: boolean[]): Superseded {
  const places = turnPlacesOf(run);
  return {
    voidCalls: new Set(run.calls.filter((_, index) => isVoid[places[index]])),
    hasVoidTurn: isVoid.includes(true),
    isVoid: !isVoid.includes(false),
    goesFurther: false,
  };
}

/** `better` are the turns that a better reading gave the session, and `isHeld` tells its calls. */
function againstBetter(
  run: RunHead,
  better: readonly TimedTurn[],
  isHeld: (call: string) => boolean,
): Superseded {
  const twins = run.turnHeads.map(({ at }) => better.find(({ turn }) => turn.at === at));
  const isRead = run.turnHeads.map(({ call }, place) => !!twins[place] || (!!call && isHeld(call)));
  const isVoid = run.turnHeads.map(({ at }, place) =>
    !isRead[place] && better.some(({ after, turn }) => after !== "" && after < at && at < turn.at)
  );
  const { voidCalls, ...turns } = withVoidTurns(run, isVoid);
  const places = turnPlacesOf(run);
  const isPassed = run.turnHeads.map(({ at }, place) =>
    isRead[place] && better.some(({ after }) => at !== "" && after >= at)
  );
  const lastHeld = run.calls.findLastIndex((call) => !call.startsWith("~") && isHeld(call));
  // A subagent's calls are in a file of their own, which may be gone.
  const delegated = new Set(run.delegated);
  run.calls.forEach((call, index) => {
    const wasReached = isPassed[places[index]] || (isRead[places[index]] && index < lastHeld);
    if (wasReached && !delegated.has(index) && !isHeld(call)) voidCalls.add(call);
  });
  const last = run.turnHeads.findLastIndex(({ call }) => call);
  const isLastHeld = run.calls.some((call, index) => places[index] === last && isHeld(call));
  const goesFurther = last >= 0 && !isRead[last] && !isVoid[last] && !isLastHeld;
  return { ...turns, voidCalls, goesFurther, readAgainAs: twins.find(Boolean)?.run };
}

/** A person's recut, and what hooks alone saw, neither supersede nor are superseded. */
export function supersessionsOf(all: readonly RunHead[]): Supersessions {
  const runs = all.filter(({ source, recut }) => source === "transcript" && recut === 0);
  const bestOfAll = runs.reduce((most, run) => Math.max(most, readingOf(run)), 0);
  const readings = new Map<string, number>();
  for (const run of runs.some((each) => readingOf(each) < bestOfAll) ? runs : []) {
    for (const call of run.calls) {
      readings.set(call, Math.max(readings.get(call) ?? 0, readingOf(run)));
    }
  }
  const found = new Map<RunHead, Superseded>();
  for (const own of groupBy(runs, (run) => run.session).values()) {
    const best = own.reduce((most, run) => Math.max(most, readingOf(run)), 0);
    const newest = own.filter((run) => best > 0 && readingOf(run) === best).sort(byRank);
    const turns = newest.flatMap(timedTurnsOf);
    const rewound = rewoundTimes(turns);
    for (const run of rewound.size > 0 ? newest : []) {
      const isVoid = run.turnHeads.map(({ at }) => rewound.has(at));
      if (isVoid.includes(true)) found.set(run, withVoidTurns(run, isVoid));
    }
    const standing = turns.filter(({ turn }) => !rewound.has(turn.at));
    for (const run of own.filter((each) => readingOf(each) < bestOfAll && !found.has(each))) {
      const isHeld = (call: string): boolean => readings.get(call)! > readingOf(run);
      const better = readingOf(run) < best ? standing : [];
      if (better.length > 0 || run.calls.some(isHeld)) {
        found.set(run, againstBetter(run, better, isHeld));
      }
    }
  }
  return found;
}

/** As `byRank`, but a run with a void turn yields to its reading's others, and one that goes further to none. */
export function byRankWith(supersessions: Supersessions): (a: RunHead, b: RunHead) => number {
  const ranked = new Map([...supersessions].map(([run, { goesFurther, hasVoidTurn }]) => {
    const reading = goesFurther
      ? Number.MAX_SAFE_INTEGER
      : readingOf(run) - Number(hasVoidTurn) / 2;
    return [run, { ...run, reading }];
  }));
  return (a, b) => byRank(ranked.get(a) ?? a, ranked.get(b) ?? b);
}
