/** Evidence for or against a new task, from the commands run before and after a prompt. @module */
import { type Action, changes, isCodeEdit } from "../action/action.ts";
import { keyOf } from "../action/same_step.ts";
import { isAskedFor } from "../request/asked.ts";
import { isSupport } from "./file_signs.ts";
import {
  type Ahead,
  edits,
  handsOn,
  isOperation,
  type ParsedTurn,
  programOf,
  type Task,
} from "./task.ts";

/** How many actions, looking around aside, show what a turn sets out to do. */
const OPENING = 3;
const SUBSTANTIAL = 10;

export function stepSigns(task: Task, { now, ledTo }: Ahead) {
  const changed = now.actions.filter(changes);
  const early = now.actions.filter((action) => action.purpose !== "look").slice(0, OPENING);
  const delivers = changed.length > 0 && changed.every(handsOn);
  const operations = delivers ? [] : now.actions.filter(isOperation);
  const first = early.find((action) => !isSupport(action));
  const opening = operations[0] === first ? operations.at(0) : undefined;
  const isNew = (action: Action): boolean => !task.operations.has(keyOf(action));
  const isRecent = (action: Action): boolean =>
    (task.operations.get(keyOf(action)) ?? -Infinity) >= task.turns - 1;
  const request = new Set(now.stems);
  return {
    startsOver: startsOver(task, now),
    askedOperation: operations.some((action) => isNew(action) && isAskedFor(action, request)),
    otherProcedure: new Set(operations.map(keyOf)).size > 1 && operations.every(isNew),
    otherProgram: opening !== undefined && !task.programs.has(programOf(opening)),
    fetches: opening?.purpose === "query" && opening.step.kind === "shell" && !now.fault &&
      !changed.slice(0, 1).some(handsOn) &&
      early.some((action) => action.purpose === "query" && !isRecent(action)),
    merges: early.some(merges) &&
      ![task.beforeLast, task.last].some((parsedTurn) => parsedTurn?.actions.some(merges)),
    sameOperation: opening !== undefined && isRecent(opening),
    handsOn: delivers,
    substantial: now.actions.length >= SUBSTANTIAL,
    failed: task.last.turn.steps.at(-1)?.outcome === "failed",
    question: now.asks && !ledTo.some((parsedTurn) => parsedTurn.actions.some(changes)),
    idle: now.actions.length === 0,
  };
}

/** The same commands after a fault, or with the same values after a change of code, are a retry. */
function startsOver(task: Task, { actions, fault }: ParsedTurn): boolean {
  const repeated = actions.filter((action) => !edits(action) && task.changes.has(keyOf(action)));
  const kinds = new Set(repeated.map(keyOf)).size;
  const hadFailed = task.last.turn.steps.at(-1)?.outcome === "failed";
  if (kinds < 2 || kinds * 2 <= task.changes.size || fault || hadFailed) return false;
  const newValues = repeated.some((action) => task.changes.get(keyOf(action)) !== action.text);
  return task.closed ? newValues || !actions.some(isCodeEdit) : newValues && !actions.some(edits);
}

function merges({ verb }: Action): boolean {
  return /^git (?:merge|rebase|pull)(?![\w-])/.test(verb);
}
