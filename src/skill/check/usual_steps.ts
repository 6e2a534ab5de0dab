/** The commands and service calls that most of a candidate's occurrences have. @module */
import { type Action, actionsOf, isCommand } from "../../detect/action/action.ts";
import { keyOf } from "../../detect/action/same_step.ts";
import { stepsOf, type Work } from "../../session/run.ts";
import { groupBy } from "../../text/collections.ts";

export interface UsualStep {
  /** What it does, without its values, as in `git push --force`. */
  name: string;
  /** In how many occurrences it ran without failing. */
  count: number;
  latest: Action;
}

function doneIn(run: Work): Action[] {
  const actions = stepsOf(run).filter(({ outcome }) => outcome !== "failed").flatMap(actionsOf)
    .filter((action) => isCommand(action) && action.purpose !== "look");
  return [...new Map(actions.map((action) => [keyOf(action), action])).values()];
}

/** The commonest first. `runs` are oldest first. */
export function usualSteps(runs: readonly Work[]): UsualStep[] {
  return [...groupBy(runs.flatMap(doneIn), keyOf)]
    .map(([name, uses]) => ({ name, count: uses.length, latest: uses.at(-1)! }))
    .filter(({ count }) => count > 1 && count * 2 > runs.length)
    .sort((a, b) => b.count - a.count);
}
