/** How a task began: the request, what was done for it, and the step that served it. @module */
import type { Step, Turn } from "../../session/types.ts";
import { type Action, actionsIn, isCodeEdit, isCommand, isDistinctive } from "../action/action.ts";
import { namingTerms } from "./asked.ts";
import { isBare, requestTerms } from "./terms.ts";

/** The aim of making the project's checks pass, whichever they are. */
export const CHECKS = "its checks";
/** The aims of a request that is answered by reading. */
export const DIFF = "a diff";
export const HISTORY = "the history";

/** A step that is named deep in a long prompt is a detail. */
const NAMED_WITHIN = 8;
/** After so many prompts with no step, the talk has moved on from the request. */
const TALKED_WITHIN = 5;

export interface Opening {
  /** The first prompt that is more than a bare reply; empty when there is none. */
  prompt: string;
  /** What was done for it, until the person asked for something more. */
  actions: Action[];
  /** The verb of the step that the request is about, one of the aims above, or empty. */
  aim: string;
  /** The step that shows the aim, which trimming must keep. */
  step?: Step;
}

type Aim = Pick<Opening, "aim" | "step">;

export function openingOf(turns: readonly Turn[]): Opening {
  const start = turns.findIndex((turn) => !isBare(turn.prompt));
  if (start < 0) return { prompt: "", actions: actionsIn(turns), aim: "" };
  const actions: Action[] = [];
  for (const [place, turn] of turns.slice(start).entries()) {
    if ((actions.length > 0 || place >= TALKED_WITHIN) && !isBare(turn.prompt)) break;
    for (const action of actionsIn([turn])) actions.push(action);
  }
  const { prompt } = turns[start];
  const aim = namedStep(actions, new Set(requestTerms(prompt).slice(0, NAMED_WITHIN))) ??
    reading(actionsIn([turns[start]]));
  return { prompt, actions, ...aim };
}

function namedStep(actions: readonly Action[], request: ReadonlySet<string>): Aim | undefined {
  const firstEdit = actions.findIndex(isCodeEdit);
  const early = firstEdit < 0 ? actions : actions.slice(0, firstEdit);
  const named = [...new Map(early.filter(isCommand).map((one) => [one.verb, one])).values()]
    .map((action) => ({ action, terms: namingTerms(action) }))
    .filter(({ terms }) => terms.some((term) => request.has(term))).slice(0, 20);
  const own = named.filter(({ action }) => isDistinctive(action));
  // A query whose name is part of another's only finds the thing that the other one is about.
  const first = own.find(({ action, terms }) =>
    action.purpose === "change" ||
    !own.some((other) =>
      other.terms.length > terms.length && terms.every((term) => other.terms.includes(term)) &&
      other.action.purpose === "query"
    )
  );
  if (first) {
    return { aim: isDiff(first.action) ? DIFF : first.action.verb, step: first.action.step };
  }
  const check = named.find(({ action }) => action.purpose === "check")?.action;
  if (check && (request.has("fix") || request.has("error"))) {
    return { aim: CHECKS, step: check.step };
  }
}

function reading(actions: readonly Action[]): Aim {
  if (actions.some((one) => isCodeEdit(one) || one.verb === "git commit")) return { aim: "" };
  const diff = actions.find(isDiff);
  if (diff) return { aim: DIFF, step: diff.step };
  const log = actions.find(({ verb }) => /^(?:git|hg|jj) (?:log|shortlog)$/.test(verb));
  return log ? { aim: HISTORY, step: log.step } : { aim: "" };
}

function isDiff({ verb }: Action): boolean {
  return /^(?:git|hg|jj|svn|gh pr|glab mr) diff$/.test(verb);
}
