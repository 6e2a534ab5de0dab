/**
 * Calls that only enter a folder or set a variable for the calls after them. Matching passes over
 * them, but one who follows the steps cannot do without them.
 *
 * @module
 */
import { parseShell, type ShellCommand } from "../../session/shell/parse.ts";
import type { Step } from "../../session/types.ts";
import { type Action, actionsOf } from "./action.ts";

/** A step's actions, or where it has none, what it sets up. */
export function actionsToFollow(step: Step): readonly Action[] {
  const actions = actionsOf(step);
  if (actions.length > 0 || step.kind !== "shell" || step.outcome === "failed") return actions;
  return parseShell(step.text).filter(lasts).map(({ program, args, text }) => ({
    verb: program,
    target: program === "cd" ? "" : args[0].split("=")[0],
    modifiers: [],
    options: [],
    values: args.map((text) => ({ option: program === "cd" ? "--directory" : "", text })),
    files: [],
    purpose: "upkeep",
    destructive: null,
    text,
    step,
  }));
}

/** A folder outside the project is one machine's own. */
function lasts({ program, args: [first = ""] }: ShellCommand): boolean {
  if (program === "cd") return !/^[/~-]|^\.?\/?$/.test(first);
  return program === "unset" ? /^\w+$/.test(first) : program === "export" && /^\w+=/.test(first);
}
