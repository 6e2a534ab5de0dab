/** Which of the steps that recur are worth telling, given the others. @module */
import { handsIn } from "../../../detect/find/routine.ts";
import { isAskedFor } from "../../../detect/request/asked.ts";
import { stemsOf } from "../../../text/words.ts";
import { goesWith } from "./commands.ts";
import { isNeededByAnother, pushesTagOf } from "./conditions.ts";
import { changesFile, doesTheJob, type DraftStep } from "./draft_step.ts";
import { inputsIn } from "./inputs.ts";
import { labelOf } from "./labels.ts";
import { resumes, runsWith } from "./uses.ts";

const MOST_OPTIONAL_CHECKS = 2;
const FEWEST_RUNS = 3;

function rankAmong(step: DraftStep, some: readonly DraftStep[]): number {
  return some.toSorted((a, b) => b.runs - a.runs).indexOf(step);
}

/** Edits that differ every time are strays where a named file or a command does the job. */
function isSideWork({ runs, when }: DraftStep, all: readonly DraftStep[], total: number): boolean {
  const doesMore = (other: DraftStep): boolean =>
    changesFile(other) || (when !== "always" && other.purpose === "change" && !handsIn(other.verb));
  return runs * 3 < total * 2 && all.some((other) => other.runs > runs && doesMore(other));
}

/** One look of each sort is enough, and git's other looks only find the agent its bearings. */
function isIdleLook(step: DraftStep, all: readonly DraftStep[], runs: number): boolean {
  if (step.purpose !== "look" || !step.verb.startsWith("git ")) return false;
  if (
    step.when !== "always" && inputsIn(step.text).some((name) => /^(?:hash|revision)/.test(name))
  ) return true;
  const same = all.filter(({ verb, purpose }) => verb === step.verb && purpose === "look");
  return labelOf(step) ? rankAmong(step, same) > 0 : step.runs < runs;
}

/** A query with neither a command nor a known purpose says nothing, where commands do the job. */
function isBlankQuery(step: DraftStep, all: readonly DraftStep[]): boolean {
  return step.kind === "program" && step.purpose === "query" && !labelOf(step) &&
    all.some((other) => other.kind === "shell" && doesTheJob(other));
}

/** A pop needs its stash, and staging needs something that takes what was staged. */
function lacksItsPair({ text, verb }: DraftStep, all: readonly DraftStep[]): boolean {
  if (verb === "git add") {
    return !all.some((other) => other.verb === "git commit" || resumes(other.uses[0].action));
  }
  return text.startsWith("git stash pop") &&
    !all.some((other) => other.when === "always" && /^git stash(?! pop)/.test(other.text));
}

/** What a few opening requests asked for by name, on top of the job, was their own business. */
function isExtra({ uses, verb, runs }: DraftStep): boolean {
  return handsIn(verb) && runs < FEWEST_RUNS &&
    uses.every(({ phase, action, turn }) =>
      phase === "first" && isAskedFor(action, new Set(stemsOf(turn.prompt)))
    );
}

function isOfReview({ verb }: DraftStep): boolean {
  return /^(?:GET|POST) \S+\/pulls\/\*\/comments\b/.test(verb);
}

/** For a step that under half of the runs have. */
function isWorthOffering(step: DraftStep, all: readonly DraftStep[], runs: number): boolean {
  const { kind, purpose, text, uses, cue, verb } = step;
  const isLabelled = labelOf(step) !== undefined;
  const isUsual = step.runs * 3 >= runs || runsWith(uses) * 2 >= runs;
  const isAlongside = all.some((other) => other.when === "asked" && goesWith(uses, other.uses));
  if (isAlongside && kind !== "program" && !(isLabelled && purpose === "query")) return true;
  if (pushesTagOf(step, all)) return true;
  if (isExtra(step)) return false;
  // A review is read in order to be answered, and cannot be answered unread.
  const methods = all.filter(isOfReview).map(({ verb }) => verb.split(" ")[0]);
  if (isOfReview(step) && kind !== "program" && new Set(methods).size > 1) return true;
  if (changesFile(step)) return isUsual || cue !== undefined;
  if (kind === "program") return isLabelled && isUsual;
  // A call that is given its code says no more than the tool's own description.
  if (kind === "mcp" && inputsIn(text).some((name) => /code|command/.test(name))) return false;
  if (purpose === "check") {
    const checks = all.filter((other) =>
      other.purpose === "check" && other.kind !== "program" && other.when !== "always"
    );
    return all.some(changesFile) && rankAmong(step, checks) < MOST_OPTIONAL_CHECKS;
  }
  if (/^git (?:add|commit|push)$/.test(verb)) return runsWith(uses) * 3 >= runs;
  if (isLabelled) return isUsual || purpose === "look";
  return purpose === "change" &&
    (cue !== undefined || runsWith(uses) >= Math.max(FEWEST_RUNS, runs / 3));
}

export function worthTelling(steps: readonly DraftStep[], runs: number): DraftStep[] {
  return steps.filter((step) => {
    if (step.kind === "code") return !isSideWork(step, steps, runs);
    if (isIdleLook(step, steps, runs) || isBlankQuery(step, steps)) return false;
    return step.kind === "read" || step.when === "always" || isNeededByAnother(step, steps) ||
      isWorthOffering(step, steps, runs);
  }).filter((step, _, kept) => !lacksItsPair(step, kept));
}
