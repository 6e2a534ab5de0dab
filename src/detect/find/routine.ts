/** Whether a turn's steps are ones that any agent takes unaided. @module */
import { looseKeyOf } from "../action/same_step.ts";
import { type Action, changes } from "../action/types.ts";

/** Committing, pushing and opening a pull request, with the `cat` that hands them their message. */
const HANDS_IN =
  /^(?:git (?:add|commit|push|checkout|switch|branch|pull|fetch|stash)\b|(?:gh pr|glab mr) (?:create|edit|merge)|cat$)/;
/** So few calls leave nothing to explain. */
const FEW_CALLS = 3;

export function handsIn(verb: string): boolean {
  return HANDS_IN.test(verb);
}

/** It only checked or handed in what was there, or it ran a single command. */
export function isRoutine(actions: readonly Action[]): boolean {
  const own = actions.filter((action) => changes(action) && !handsIn(action.verb));
  if (own.length === 0) return actions.some((one) => changes(one) || one.purpose === "check");
  return new Set(actions.map(({ step }) => step)).size <= FEW_CALLS &&
    own.every(({ step }) => step.kind === "shell") && new Set(own.map(looseKeyOf)).size === 1;
}
