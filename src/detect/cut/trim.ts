/** Turns a cut session into tasks, and trims each to the steps that are worth storing. @module */
import { isAlwaysKept, stepsOf, type Work } from "../../session/run.ts";
import type { Session, Step, Turn } from "../../session/types.ts";
import { actionsIn, actionsOf, changes } from "../action/action.ts";
import { keyOf } from "../action/same_step.ts";
import { readsMaterial } from "../request/asked.ts";
import type { Gap } from "../engine.ts";
import { isBare } from "../request/terms.ts";

const FEWEST_STEPS = 2;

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

/**
 * Drops the agent's bookkeeping, and the files and pages that it read before the work began. Every
 * turn stays, and every command.
 */
export function trim(turns: Turn[]): Work {
  const all = stepsOf({ turns });
  const steps = all.filter((step) => actionsOf(step).length > 0);
  const kind = didWork(steps) && !onlyHandsIn(turns) ? "run" : "sighting";
  const kept = new Set([
    ...kind === "run" ? withoutExploring(steps, turns) : steps,
    ...all.filter(isAlwaysKept),
  ]);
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
  const kept = steps.filter((step, index) =>
    index >= start || isAlwaysKept(step) ||
    (!step.refused && actionsOf(step).some((action) => readsMaterial(action, turns)))
  );
  return kept.length >= FEWEST_STEPS ? kept : steps.slice(-FEWEST_STEPS);
}
