/** The `completions` command: prints the completion script for a shell. @module */
import { UsageError } from "../../system/errors.ts";
import type { Command, Context } from "../command.ts";
import { COMPLETIONS } from "../completions.ts";

export function completionsCommand(commands: readonly Command[]): { run(context: Context): void } {
  return {
    run({ args, term }) {
      const script = COMPLETIONS.get(args.words[0]);
      if (!script) {
        throw new UsageError(
          `There are no completions for "${args.words[0]}"; use bash, zsh or fish.`,
        );
      }
      term.print(script(commands));
    },
  };
}
