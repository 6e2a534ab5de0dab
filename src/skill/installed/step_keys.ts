import { actionsOf, keyOf } from "../../detect/action/action.ts";

/** A written command's steps in their normal form, so that they compare with those of runs. */
export function keysOfCommand(command: string): string[] {
  // To a shell, `<version>` would be two redirections.
  const text = command.replace(/<[\w-]{1,60}>/g, "1");
  return actionsOf({ id: "", tool: "", kind: "shell", text, outcome: "unknown" })
    .filter(({ purpose }) => purpose !== "look").map(keyOf);
}
