/** Works out where a session's commands ran, since what git prints elsewhere is no clue. @module */
import { stepsOf } from "../session/run.ts";
import { parseShell, type ShellCommand } from "../session/shell/parse.ts";
import { operandsOf, valuesOf } from "../session/shell/words.ts";
import type { Session, Step } from "../session/types.ts";
import { resolveFrom } from "./git_checkout.ts";
import { fromWindows } from "./windows_path.ts";

/** Stands for a folder that a variable or a substitution names. */
export const UNKNOWN_FOLDER = "/\0";

/** An absolute POSIX path, or one from `fromWindows`. */
export function pathFrom(folder: string, path: string, home: string): string {
  const expanded = path.replace(/^(?:~|\$HOME)(?=[\\/]|$)/, () => home);
  const windows = fromWindows(expanded);
  if (windows) return windows;
  const isLost = folder === UNKNOWN_FOLDER && !expanded.startsWith("/");
  if (isLost || /[$`]/.test(expanded) || expanded === "-") return UNKNOWN_FOLDER;
  return resolveFrom(folder, fromWindows(folder) ? expanded.replaceAll("\\", "/") : expanded);
}

const WORTH_PARSING = /\b(?:cd|pushd|popd|set-location|git|gh|mv)\b/i;

export interface PlacedCommand extends ShellCommand {
  folder: string;
}

/** Only Claude Code's shell stays where a command left it, unless it says that it went back. */
function staysPut(agent: string, { output = "" }: Step): boolean {
  return agent === "claude-code" && !output.includes("Shell cwd was reset");
}

const FAILED_TO_MOVE = /\bcd:.*no such file/i;

/** The commands of each step that moves or uses git, with the folder that each worked on. */
export function placeCommands(
  session: Pick<Session, "cwd" | "agent" | "turns">,
  home: string,
): Map<Step, PlacedCommand[]> {
  const start = pathFrom("/", session.cwd, home);
  const placed = new Map<Step, PlacedCommand[]>();
  let current = start;
  for (const step of stepsOf(session)) {
    if (step.kind !== "shell" || step.refused || !WORTH_PARSING.test(step.text)) continue;
    let folder = step.subagent ? start : current;
    const commands = parseShell(step.text).map((command): PlacedCommand => {
      const { program, args } = command;
      if (/^(?:cd|pushd|set-location)$/i.test(program)) {
        // The parser takes the backslashes of a bare Windows path for escapes.
        const bare = /\s([a-z]:\\\S*)$/i.exec(command.text)?.[1];
        const target = bare ?? operandsOf(args)[0] ?? "-";
        // A reader puts a `cd` from the session's folder before a command that ran below it.
        if (pathFrom(start, target, home) !== folder) folder = pathFrom(folder, target, home);
      } else if (program === "popd") folder = UNKNOWN_FOLDER;
      if (program === "gh" && valuesOf(args, "-R --repo").length > 0) {
        return { ...command, folder: UNKNOWN_FOLDER };
      }
      const given = program === "git" && args[0] === "-C" ? args[1] : undefined;
      return { ...command, folder: given ? pathFrom(folder, given, home) : folder };
    });
    placed.set(step, commands);
    if (step.subagent || FAILED_TO_MOVE.test(step.output ?? "")) continue;
    current = staysPut(session.agent, step) ? folder : start;
  }
  return placed;
}
