/** The `Action` type: one thing that a step does, in a form that compares across runs. @module */
import type { Step } from "../../session/types.ts";
import type { Purpose } from "./purpose.ts";

/** A step with the words that other steps of its run show to be inputs. See inputs.ts. */
export type StepWithInputs = Step & { inputs?: string[] };

export interface Action {
  /** As in `git tag`, `POST repos/*\/*\/issues`, `edit test` or `tracker create_issue`. */
  verb: string;
  /** A word of the verb that is taken for a subcommand only because it comes first. */
  guess?: string;
  /** The name of a file that is not code, with numbers masked. Otherwise empty. */
  target: string;
  /** Words that change safety or meaning, such as `--force`, sorted. They are never inputs. */
  modifiers: string[];
  /** The other flags, or the names of an MCP call's arguments, sorted. */
  options: string[];
  /** What may differ between two runs of one procedure, each with the option before it. */
  values: { option: string; text: string }[];
  /** The files that it reads or changes. */
  files: string[];
  purpose: Purpose;
  /** Why it is destructive. */
  destructive: string | null;
  /** What repeats it: the command with its folder and its input, the path, or the arguments. */
  text: string;
  step: Step;
}

/** Whether an action changes something, other than by checking it. */
export function changes(action: Action): boolean {
  return action.purpose === "change" || action.purpose === "upkeep";
}
