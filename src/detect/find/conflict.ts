/** Tells two turns that must never be one procedure, however alike their wording is. @module */
import { isCodeEdit, isCommand } from "../action/action.ts";
import { areOpposed, directionsOf } from "../action/directions.ts";
import type { Action } from "../action/types.ts";
import { differBothWays } from "../../text/collections.ts";

/** The commands that were a turn's work. They are empty where commands only came with it. */
export interface Effects {
  /** Each command that changed something, with its flags of safety. */
  commands: [verb: string, modifiers: string][];
  directions: string[];
}

/** With more, a turn wandered, and one of them says little about what it was for. */
const MOST_COMMANDS = 6;

export function effectsOf(actions: readonly Action[]): Effects {
  const done = actions.filter((action) =>
    isCommand(action) && action.step.outcome !== "failed" &&
    (action.purpose === "change" || action.verb === "git push" || action.verb === "git commit")
  );
  // The last form of a command is the one that counted, as after a rehearsal.
  const commands = new Map(done.map(({ verb, modifiers }) => [verb, modifiers.join(" ")]));
  if (commands.size > MOST_COMMANDS || actions.some(isCodeEdit)) {
    return { commands: [], directions: [] };
  }
  return { commands: [...commands], directions: directionsOf(done) };
}

function particular({ commands }: Effects): string[] {
  return commands.map(([verb]) => verb).filter((verb) => !/^git (?:push|commit)$/.test(verb));
}

/** They differ in a flag of safety or a direction, or one ran another subcommand in its place. */
export function areInConflict(one: Effects, other: Effects): boolean {
  if (one.commands.length === 0 || other.commands.length === 0) return false;
  const differInSafety = one.commands.some(([verb, modifiers]) =>
    other.commands.some((each) => each[0] === verb && each[1] !== modifiers)
  );
  if (differInSafety || areOpposed(one.directions, other.directions)) return true;
  const [ours, theirs] = [particular(one), particular(other)];
  return ours.length === theirs.length && differBothWays(ours, theirs);
}
