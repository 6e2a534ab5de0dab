/** Adds the steps of a subagent that has a file of its own to its parent's session. @module */
import { stepsOf } from "../../session/run.ts";
import type { Step, Turn } from "../../session/types.ts";
import { withoutFolder } from "./folder.ts";
import { firstUseOf, repeatOf } from "./repeated_ids.ts";

/**
 * The steps of each of its turns go after the last launch, in the parent's turn during which it
 * began. A subagent's file may start with a copy of the parent's calls, which are left out.
 */
export function addSubagent(turns: Turn[], own: Turn[]): void {
  const known = new Map(stepsOf({ turns }).map((step) => [step.id, step]));
  const isCopy = ({ id, text }: Step): boolean =>
    known.has(id) && withoutFolder(known.get(id)!.text) === withoutFolder(text);
  // Behind a server that repeats ids, another call may have this one's.
  const asOwn = (step: Step): Step => {
    let { id } = step;
    for (let uses = 1; known.has(id); uses++) id = repeatOf(firstUseOf(step.id), uses);
    known.set(id, step);
    return { ...step, id, subagent: true };
  };
  for (const { at: began = "", steps } of own) {
    const turn = turns.findLast(({ at = "" }) => at <= began) ?? turns[0];
    const launch = turn.steps.findLastIndex((step) => step.kind === "agent" || step.subagent);
    const added = steps.filter((step) => !isCopy(step)).map(asOwn);
    const at = launch < 0 ? turn.steps.length : launch + 1;
    turn.steps = turn.steps.slice(0, at).concat(added, turn.steps.slice(at));
  }
}
