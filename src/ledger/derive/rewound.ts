/**
 * Finds turns that were stored and later taken back. Each turn of a session follows another, so two
 * that follow the same one are branches, and the person stood by the branch that went on longest.
 *
 * @module
 */
import { groupBy } from "../../text/collections.ts";
import type { RunHead } from "../records/run_head.ts";
import { halvesOf, type TurnHead } from "../records/turn_head.ts";

export interface TimedTurn {
  run: RunHead;
  turn: TurnHead;
  /** The latest time of the turns before it; empty for a session's first. */
  after: string;
}

export function timedTurnsOf(run: RunHead): TimedTurn[] {
  let latest = run.after ?? "";
  return run.turnHeads.flatMap((turn) => {
    const after = latest;
    if (turn.at <= latest) return [];
    latest = turn.at;
    return [{ run, turn, after }];
  });
}

/** Hooks and a transcript give one turn two times, so its calls or its prompt tell. */
function isSameTurn(a: TimedTurn, b: TimedTurn): boolean {
  return a.turn.call && b.turn.call
    ? a.run.calls.includes(b.turn.call) && b.run.calls.includes(a.turn.call)
    : halvesOf(a.turn.id)[1] === halvesOf(b.turn.id)[1];
}

/** The times of the turns on branches that were left. `turns` are of one session and one reading. */
export function rewoundTimes(turns: readonly TimedTurn[]): Set<string> {
  const following = groupBy(turns, ({ after }) => after);
  const branchFrom = (first: TimedTurn[]): { turns: TimedTurn[]; end: string } => {
    const branch = new Set(first);
    for (const { turn } of branch) following.get(turn.at)?.forEach((next) => branch.add(next));
    return { turns: [...branch], end: [...branch].map(({ turn }) => turn.at).sort().at(-1)! };
  };
  const rewound = new Set<string>();
  for (const [after, next] of following) {
    // Some agents keep the id of a session that was cleared, so it may have several first turns.
    if (after === "" || next.every(({ turn }) => turn.at === next[0].turn.at)) continue;
    const branches = [...groupBy(next, ({ turn }) => turn.at).values()].map(branchFrom);
    const end = branches.map((branch) => branch.end).sort().at(-1);
    const kept = branches.filter((branch) => branch.end === end).flatMap((each) => each.turns);
    for (const { turns } of branches.filter((branch) => branch.end !== end)) {
      if (turns.some((one) => kept.some((other) => isSameTurn(one, other)))) continue;
      for (const { turn } of turns) rewound.add(turn.at);
    }
  }
  return rewound;
}
