/** Turns a cut session into tasks, and trims each to the steps that are worth storing. @module */
import { stepsOf, type Work } from "../../session/run.ts";
import type { Session, Step, Turn } from "../../session/types.ts";
import { actionsIn, actionsOf, changes, isCodeEdit } from "../action/action.ts";
import { keyOf } from "../action/same_step.ts";
import { isAskedFor, readsMaterial } from "../request/asked.ts";
import type { Gap } from "../engine.ts";
import { meaningsIn } from "../request/synonyms.ts";
import { DIFF, HISTORY, openingOf } from "../request/opening.ts";
import { isBare, requestTerms } from "../request/terms.ts";
import { setsUp } from "../action/set_up.ts";
import { requestStems } from "../../session/request.ts";

const FEWEST_STEPS = 2;
/** A request with one of these terms is for the reading of a diff or the history. */
const ASKS_TO_READ = meaningsIn(
  "review diff compare summarise changelog history log blame commit branch pr changes staged",
);

/** The session's tasks, untrimmed, each with the place of its first turn. */
export function tasksOf(session: Session, gaps: readonly Gap[]): { turn: number; turns: Turn[] }[] {
  if (session.turns.length === 0) return [];
  const cuts = new Set(gaps.filter((gap) => gap.cut).map((gap) => gap.turn));
  const starts = [...session.turns.keys()].filter((turn) => turn === 0 || cuts.has(turn));
  return starts.map((turn, index) => ({
    turn,
    turns: session.turns.slice(turn, starts[index + 1]),
  }));
}

/** Drops the agent's bookkeeping, and the exploring before the work began. Every turn stays. */
export function trim(turns: Turn[]): Work {
  const steps = stepsOf({ turns }).filter((step) => actionsOf(step).length > 0);
  const kind = didWork(steps) && !onlyHandsIn(turns) ? "run" : "sighting";
  const kept = new Set(kind === "run" ? withoutExploring(steps, turns) : steps);
  if (kind === "run") {
    const all = stepsOf({ turns });
    const last = all.findLastIndex((step) => kept.has(step));
    all.slice(0, last).filter(setsUp).forEach((step) => kept.add(step));
  }
  return {
    kind,
    turns: turns.map((turn) => ({ ...turn, steps: turn.steps.filter((step) => kept.has(step)) })),
  };
}

/** Running one check, however often, is a way of looking. */
function didWork(steps: readonly Step[]): boolean {
  const ran = steps.filter((step) => !step.refused);
  const actions = ran.flatMap(actionsOf);
  const checks = new Set(actions.filter((one) => one.purpose === "check").map((one) => one.verb));
  return ran.length >= FEWEST_STEPS && (actions.some(changes) || checks.size > 1);
}

/** "Commit this" ends work that was done elsewhere, and teaches nothing. */
function onlyHandsIn(turns: readonly Turn[]): boolean {
  const done = actionsIn(turns).filter((action) => action.purpose !== "look");
  return done.every((action) => /^git (?:add|commit|push)$/.test(keyOf(action))) &&
    turns.every((turn) => isBare(turn.prompt));
}

function withoutExploring(steps: readonly Step[], turns: readonly Turn[]): Step[] {
  const start = steps.findIndex((step) =>
    !step.refused && actionsOf(step).some((action) => changes(action) || action.purpose === "check")
  );
  const request = new Set(turns.flatMap((turn) => requestStems(turn.prompt)));
  const served = servingStep(turns);
  const kept = steps.filter((step, index) =>
    index >= start || step === served || fetchesInput(step, turns, request)
  );
  if (kept.length >= FEWEST_STEPS) return kept;
  return steps.slice(-FEWEST_STEPS);
}

/** The step that shows the aim, unless it only read its way towards a change of code. */
function servingStep(turns: readonly Turn[]): Step | undefined {
  const { aim, prompt, step } = openingOf(turns);
  const explores = (aim === DIFF || aim === HISTORY) && actionsIn(turns).some(isCodeEdit) &&
    !prompt.startsWith("/") && !requestTerms(prompt).some((term) => ASKS_TO_READ.has(term));
  return explores ? undefined : step;
}

/** Fetching the ticket, the comments or the notes to work from is a step of the procedure. */
function fetchesInput(step: Step, turns: readonly Turn[], request: ReadonlySet<string>): boolean {
  return !step.refused &&
    actionsOf(step).some((action) =>
      action.purpose === "query"
        ? step.kind !== "shell" || isAskedFor(action, request)
        : readsMaterial(action, turns)
    );
}
