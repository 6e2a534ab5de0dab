/** Finds the program that a launcher such as `npx` or `uv run` starts. @module */
import type { ShellCommand } from "./parse.ts";

const LAUNCHER = /^(?:npx|bunx|uvx|(?:uv|poetry|pipenv|pipx) run|(?:bundle|pnpm|npm) exec) /;
const LAUNCHER_TAKES_VALUE = /^(?:--with|--from|--python|--package|--project|--group|--extra|-p)$/;

/** `npx jest` is `jest`, and `python3 -m pytest` is `pytest`. */
export function withoutLauncher(command: ShellCommand): ShellCommand {
  let words = [command.program, ...command.args];
  const launcher = LAUNCHER.exec(words.slice(0, 3).join(" "));
  if (launcher) {
    const skipped = launcher[0].trim().split(" ").length;
    const start = words.findIndex((word, index) =>
      index >= skipped && !word.startsWith("-") && !LAUNCHER_TAKES_VALUE.test(words[index - 1])
    );
    if (start > 0) words = words.slice(start);
  }
  const program = words[0].replace(/^(python|pip)[\d.]+$/, "$1");
  if (program === "python" && words[1] === "-m" && words[2]) {
    return { ...command, program: words[2], args: words.slice(3) };
  }
  return { ...command, program, args: words.slice(1) };
}
