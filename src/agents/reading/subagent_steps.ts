/** Adds the steps of a subagent that has a file of its own to its parent's session. @module */
import { stepsOf } from "../../session/run.ts";
import type { Turn } from "../../session/types.ts";

/**
 * The steps of each of its turns go after the last launch, in the parent's turn during which it
 * began. A subagent's file may start with a copy of the parent's calls, which are left out.
 */
export function addSubagent(turns: Turn[], own: Turn[]): void {
  const known = new Set(stepsOf({ turns }).map(({ id }) => id));
  for (const { at: began = "", steps } of own) {
    const turn = turns.findLast(({ at = "" }) => at <= began) ?? turns[0];
    const launch = turn.steps.findLastIndex((step) => step.kind === "agent" || step.subagent);
    const added = steps.filter(({ id }) => !known.has(id))
      .map((step) => ({ ...step, subagent: true }));
    const at = launch < 0 ? turn.steps.length : launch + 1;
    turn.steps = turn.steps.slice(0, at).concat(added, turn.steps.slice(at));
  }
}
