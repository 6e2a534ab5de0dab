/** The actions of a run that belong in a template, with repeats folded into one. @module */
import { stepsOf, type Work } from "../../session/run.ts";
import { type Action, actionsOf, isCodeEdit } from "../action/action.ts";
import { readsMaterial } from "../request/asked.ts";
import { withoutTakenBack } from "../action/detours.ts";
import { openingOf } from "../request/opening.ts";
import { requestTerms } from "../request/terms.ts";
import { actionsToFollow } from "../action/set_up.ts";
import { withSourceText } from "./source_text.ts";
import { strictKeyOf } from "../action/same_step.ts";

/** A run, or those of its steps that were picked as a procedure. */
export interface Source extends Work {
  picked?: boolean;
}

/** One thing that a run did. Only those with equal keys can be the same step of a template. */
export interface RunStep {
  key: string;
  action: Action;
  /** The action, and every repeat of it. */
  all: Action[];
}

/** Bounds the cost of aligning. No procedure is this long. */
const MOST_STEPS = 200;

/** Leaves out what failed or was taken back, and looking around unless looking is the work. */
export function runStepsOf(work: Source): RunStep[] {
  const done = doneIn(work);
  const meant = work.picked
    ? done
    : withoutTakenBack(done, requestTerms(openingOf(work.turns).prompt));
  const actions = meant.map(withSourceText).map(withFileList);
  const onlyLooks = actions.every(({ purpose }) => purpose === "look" || purpose === "query");
  const runSteps = new Map<string, RunStep>();
  for (const action of actions) {
    const material = readsMaterial(action, work.turns);
    const { kind } = action.step;
    const wanted = material || (work.picked && kind === "read") ||
      ((work.picked || onlyLooks) && kind === "shell");
    if (action.purpose === "look" && !wanted) continue;
    if (action.verb.endsWith(" scratch") && !work.picked) continue;
    const key = material ? action.verb : strictKeyOf(action);
    const identity = `${key}\0${material ? "" : detailOf(action, work.picked)}`;
    const earlier = runSteps.get(identity);
    if (!earlier) runSteps.set(identity, { key, action, all: [action] });
    else earlier.all.push(action);
    if (earlier && action.purpose === "check") {
      // A check counts where it last passed, in its last form.
      runSteps.delete(identity);
      runSteps.set(identity, { ...earlier, action });
    }
  }
  return [...runSteps.values()].slice(0, MOST_STEPS);
}

/** The actions that did not fail, less those like the `cat` that hands a heredoc to a command. */
export function doneIn(work: Work): Action[] {
  const steps = stepsOf(work);
  // A last `cd` sets up nothing.
  const end = steps.findLastIndex((step) => actionsOf(step).length > 0) + 1;
  return steps.slice(0, end).filter((step) => step.outcome !== "failed").flatMap((step) =>
    actionsToFollow(step).filter((action, _, all) =>
      all.length === 1 || action.purpose !== "look" || action.values.length > 0 ||
      action.verb.includes(" ")
    )
  );
}

/** Files that are named one after another are one value, since their number varies. */
export function withFileList(action: Action): Action {
  const isFile = (text = "") => /^[\w./-]+\.[a-z]{1,5}$/.test(text) || action.verb === "git add";
  const start = action.values.findLastIndex(({ text }) => !isFile(text)) + 1;
  const files = action.values.slice(start);
  const text = files.map((value) => value.text).join(" ");
  const hasRoles = files.length < 3 && action.purpose !== "check" &&
    !action.verb.startsWith("git ");
  if (files.length < 2 || hasRoles || !action.text.includes(text)) return action;
  return { ...action, values: [...action.values.slice(0, start), { ...files[0], text }] };
}

/** What makes a second action with one key a step of its own, rather than a repeat. */
function detailOf(action: Action, picked = false): string {
  if (action.step.kind !== "shell") {
    return picked && (isCodeEdit(action) || action.purpose === "look") ? action.text : "";
  }
  if (/^[A-Z]+ /.test(action.verb) || action.purpose === "check") return "";
  const distinct = picked || action.purpose === "change" || /^(?:git push|cd)$/.test(action.verb);
  if (distinct) return action.text;
  return action.purpose === "upkeep" && action.verb !== "git commit" ? action.options.join() : "";
}
