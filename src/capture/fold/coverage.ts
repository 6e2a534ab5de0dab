/** Tells, before any engine is asked, whether the ledger already has all of a session. @module */
import type { Scope } from "../../ledger/cache/scope.ts";
import type { State } from "../../ledger/derive/state.ts";
import { byStanding, type Standing } from "../../ledger/records/run_head.ts";
import { READING, type Run } from "../../session/run.ts";
import type { Session } from "../../session/types.ts";
import { callsOfTask, extentOf, type Filing, latestOf } from "./to_runs.ts";

type Holder = Standing & Pick<Run, "keys">;

/** The part of a large ledger that tells whether it has all of a session. */
export function scopeToCover(session: Session): Scope {
  return { work: [session.id, ...callsOfTask(session.id, 0, session.turns)] };
}

export class Coverage {
  readonly #holders = new Map<string, Holder>();
  readonly #recut = new Set<string>();
  readonly #withdrawn = new Set<string>();
  /** When the last stored turn of each session began. */
  readonly #latest = new Map<string, string>();
  #isForgotten: State["isForgotten"] = () => false;

  constructor(state?: State) {
    if (state) this.learn(state);
  }

  /** A part of the ledger will do, if it has the sessions and calls that are asked about. */
  learn(state: State): void {
    this.#isForgotten = state.isForgotten;
    for (const run of state.runs) {
      this.#add(run, latestOf(run.turnHeads), state.withdrawn.has(run.blob));
    }
  }

  add(runs: readonly Run[]): void {
    for (const run of runs) this.#add(run, latestOf(run.turns), false);
  }

  #add(run: Omit<Run, "turns">, latest: string, isWithdrawn: boolean): void {
    const { calls, source, seen, reading, recut, keys, session } = run;
    // A recut says how the session is cut, and not how much of it is known.
    const holder = { calls, source, seen, reading, keys, recut: 0 };
    for (const call of calls) {
      const old = this.#holders.get(call);
      if (!old || byStanding(holder, old) < 0) this.#holders.set(call, holder);
      if (isWithdrawn) this.#withdrawn.add(call);
      else if (recut > 0) this.#recut.add(call);
    }
    if (latest > (this.#latest.get(session) ?? "")) this.#latest.set(session, latest);
  }

  holderOf(call: string): Holder | undefined {
    return this.#holders.get(call);
  }

  /** True when folding the session could add nothing, and could better nothing. */
  covers(session: Session, { keys }: Filing): boolean {
    if (this.#isForgotten({ calls: [], session: session.id, keys })) return true;
    const calls = callsOfTask(session.id, 0, session.turns)
      .filter((call) => !this.#isForgotten({ calls: [call], session: "", keys: {} }));
    if (calls.length === 0) return true;
    const holders = calls.flatMap((call) => this.#holders.get(call) ?? []);
    if (holders.length < calls.length) return false;
    const extent = extentOf(session);
    if (session.source === "buffer") {
      return holders.some(({ source, seen }) => source !== "buffer" || seen >= extent);
    }
    if (holders.some(({ source }) => source === "buffer")) return false;
    const isPoorer = calls.some((call, index) =>
      (holders[index].reading ?? 0) < READING && !this.#recut.has(call)
    );
    // To read it again would bring back what a person withdrew.
    if (isPoorer && !calls.some((call) => this.#withdrawn.has(call))) return false;
    // After a rewind a session has gone on, although it may hold less than it did.
    const hasGoneOn = latestOf(session.turns) > (this.#latest.get(session.id) ?? "~");
    return !hasGoneOn &&
      holders.some(({ source, seen }) => source !== "transcript" || seen >= extent);
  }
}
