/** The commands that say nothing of what a shell line is for, such as `cd`, `echo` and `| tail`. @module */
import { commandEffects } from "../effects/effects.ts";
import { onlyLooks } from "../effects/read_only.ts";
import type { ShellCommand } from "./parse.ts";
import { setOf } from "./words.ts";

const SHELL_CONTROL = setOf(
  "cd pushd popd echo printf sleep true false : set export unset exit test [ [[ read",
);
const FILE_VIEWERS = setOf(
  "git ls cat head tail grep rg find sed awk pwd tree which wc sort jq tee",
);

/** Whether a program only moves about, prints, waits, tests or sets a variable. */
export function isShellControl(program: string): boolean {
  return SHELL_CONTROL.has(program);
}

/** Whether a program is one that an agent looks at files and their history with, whatever the task. */
export function isFileViewer(program: string): boolean {
  return FILE_VIEWERS.has(program);
}

/** Such a command does no work, but the commands after it may depend on it. */
export function setsVariable({ program }: ShellCommand): boolean {
  return program === "export" || program === "unset";
}

/** Whether a command only trims or reshapes what the one before it printed. */
export function isOutputFilter(command: ShellCommand): boolean {
  return command.piped && commandEffects(command).readOnly;
}

/** Whether a command is shell control, an output filter, or a look at files. */
export function isIncidental(command: ShellCommand): boolean {
  const { program, args } = command;
  return isShellControl(program) || isOutputFilter(command) ||
    (isFileViewer(program) && onlyLooks(program, args));
}
