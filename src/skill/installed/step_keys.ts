/** Puts a command written in a skill into the form in which the steps of runs are compared. @module */
import { actionsOf } from "../../detect/action/action.ts";
import { keyOf } from "../../detect/action/same_step.ts";
import { INPUT } from "../document/commands.ts";

/** The key of each thing that the command does, looking around aside. */
export function keysOfCommand(command: string): string[] {
  // To a shell, `<version>` would be two redirections.
  const text = command.replace(INPUT, "1");
  return actionsOf({ id: "", tool: "", kind: "shell", text, outcome: "unknown" })
    .filter(({ purpose }) => purpose !== "look").map(keyOf);
}
