/** Tells, before any engine is asked, whether the ledger already has all of a session. @module */
import type { State } from "../../ledger/derive/state.ts";
import type { Run } from "../../session/run.ts";
import type { Session } from "../../session/types.ts";
import { callsOfTask, extentOf, type Filing } from "./to_runs.ts";

type Holder = Pick<Run, "calls" | "source" | "seen" | "keys">;

export class Coverage {
  readonly #holders = new Map<string, Holder>();
  readonly #isForgotten: State["isForgotten"];

  constructor(state: State) {
    this.#isForgotten = state.isForgotten;
    this.add(state.runs);
  }

  add(runs: readonly Holder[]): void {
    for (const { calls, source, seen, keys } of runs) {
      const holder = { calls, source, seen, keys };
      for (const call of calls) {
        const old = this.#holders.get(call);
        const better = !old || (old.source === source ? seen > old.seen : source === "transcript");
        if (better) this.#holders.set(call, holder);
      }
    }
  }

  holderOf(call: string): Holder | undefined {
    return this.#holders.get(call);
  }

  /** True when folding the session could add nothing. */
  covers(session: Session, { keys }: Filing): boolean {
    if (this.#isForgotten({ calls: [], session: session.id, keys })) return true;
    const extent = extentOf(session);
    const calls = callsOfTask(session.id, 0, session.turns)
      .filter((call) => !this.#isForgotten({ calls: [call], session: "", keys: {} }));
    let asFull = calls.length === 0;
    for (const call of calls) {
      const holder = this.#holders.get(call);
      if (!holder || (holder.source === "buffer" && session.source === "transcript")) return false;
      asFull ||= holder.seen >= extent || holder.source !== session.source;
    }
    return asFull;
  }
}
