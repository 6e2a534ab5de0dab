/** Makes the same work count once, however many times and ways it was stored. @module */
import type { RunHead } from "../records/run_head.ts";
import { LastResult } from "../../text/memo.ts";
import { isOnlyTalk } from "../../session/run.ts";
import { halvesOf } from "../records/turn_head.ts";
import { byRankWith, supersessionsOf } from "./superseded.ts";

export interface Counted {
  run: RunHead;
  /** Runs that lost to this one, with the calls that only they hold. */
  extras: { run: RunHead; calls: string[] }[];
}

export interface Overlaps {
  /** The runs that count, by id. */
  counted: Map<string, Counted>;
  /** Each losing run, with the run that counts in its place. */
  losers: { run: RunHead; winner: Counted }[];
  /** The run that counts for each call. */
  owners: Map<string, Counted>;
}

/** Most changes are decisions, which leave the runs as they were. */
const settled = new LastResult<Overlaps>();

export function settleOverlaps(runs: readonly RunHead[]): Overlaps {
  return settled.of(runs, () => settle(runs));
}

function settle(runs: readonly RunHead[]): Overlaps {
  const counted = new Map<string, Counted>();
  const owners = new Map<string, Counted>();
  const losers: Overlaps["losers"] = [];
  // A task that was only talk shares no call with the version of it that went on to do something.
  const talked = new Set(runs.filter(isOnlyTalk).map(({ session }) => session));
  const byTurn = new Map<string, Counted>();
  const supersessions = supersessionsOf(runs);
  for (const run of [...runs].sort(byRankWith(supersessions))) {
    const { isVoid, goesFurther, readAgainAs } = supersessions.get(run) ?? {};
    const shared = run.calls.find((call) => owners.has(call));
    const places = talked.has(run.session) ? run.turnHeads.map(({ id }) => halvesOf(id)[1]) : [];
    const winner = counted.get(run.id) ?? (shared === undefined ? undefined : owners.get(shared)) ??
      (isOnlyTalk(run) ? byTurn.get(places[0]) : undefined) ??
      // A better reading may give the same turn other call ids.
      (readAgainAs && !goesFurther ? counted.get(readAgainAs.id) : undefined);
    if (winner) {
      losers.push({ run, winner });
      continue;
    }
    if (isVoid) continue;
    const own: Counted = { run, extras: [] };
    counted.set(run.id, own);
    for (const place of places) byTurn.set(place, own);
    for (const call of run.calls) owners.set(call, own);
  }
  for (const { run, winner } of losers) {
    const voidCalls = supersessions.get(run)?.voidCalls;
    const calls = run.calls.filter((call) => !owners.has(call) && !voidCalls?.has(call));
    for (const call of calls) owners.set(call, winner);
    // A made-up id may stand for a call that the winner holds under its real id.
    const madeUp = (call: string): boolean => call.startsWith("~");
    const kept = run.source === winner.run.source ? calls : calls.filter((call) => !madeUp(call));
    if (kept.length > 0) winner.extras.push({ run, calls: kept });
  }
  return { counted, losers, owners };
}
