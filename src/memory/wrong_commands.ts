/** Tells a command that was the wrong one from a command that found a fault in the work. @module */
import { parseShell, type ShellCommand } from "../session/shell/parse.ts";
import { verbOf } from "../session/shell/verb.ts";
import type { Step, Turn } from "../session/types.ts";
import { oneLine } from "../text/shorten.ts";
import { type Failure, isAboutTheWork, workIn } from "./failures.ts";
import type { Item } from "./types.ts";

const LONGEST_COMMAND = 160;
/** The same command may well pass the next time, or in the right folder. */
const PASSING = /timed? ?out|\[rejected\]|\.lock\b|no such file|does not exist|could not find/i;
const NOT_INSTALLED = /command not found|: not found$/;
const ASKS_HELP = /^(?:--?(?:help|list|version)|-h)$/;
/** A second try that adds more words than this is another job. */
const MOST_ADDED = 3;

/** A command apart from its values: the program, its subcommand and its flags. */
function wayOf(command: ShellCommand): string {
  const flags = command.args.filter((word) => word.startsWith("-"))
    .map((flag) => flag.split("=")[0]);
  return [command.program, verbOf(command), ...flags.sort()].join(" ");
}

function wordsIn(text: string): string[] {
  return text.split(/[\s"'`]+/).filter(Boolean);
}

function isNamed(word: string, error: string): boolean {
  return error.split(/[\s"'`“”,]+|: |[:.]$/).includes(word.split("=")[0]);
}

/** Of several commands on a line, only one that the error names is known to be at fault. */
function blamed({ step, error }: Failure): ShellCommand | undefined {
  const commands = workIn(step).filter(({ text }) => !step.text.includes(`\`${text}\``));
  const named = commands.find(({ program }) => isNamed(program, error));
  return named ?? (commands.length === 1 && !NOT_INSTALLED.test(error) ? commands[0] : undefined);
}

/**
 * The command of a later try whose difference explains the error: it drops a word that the error
 * names, or it is the same command with a little added.
 */
function replacement(wrong: ShellCommand, failure: Failure, worked: Step): string | undefined {
  const { error, misuse, edited } = failure;
  const before = wordsIn(wrong.text);
  return workIn(worked).find(({ text, program, args }) => {
    const after = wordsIn(text);
    const [dropped, added] = [[before, after], [after, before]]
      .map(([one, other]) => one.filter((word) => !other.includes(word)));
    if (/^(?:which|command|type)$/.test(program) || args.some((word) => ASKS_HELP.test(word))) {
      return false;
    }
    if (!misuse && edited.length > 0) return false;
    if (dropped.length === before.length && !NOT_INSTALLED.test(error)) return false;
    const isSwap = misuse && dropped.length === 1 && dropped[0] === before[0];
    return isSwap || (dropped.length <= before.length / 2 + 1 && dropped.some((word) =>
      isNamed(word, error)
    )) ||
      (dropped.length === 0 && added.length > 0 && added.length <= MOST_ADDED);
  })?.text;
}

/** The command at fault and what worked instead, unless the failure says nothing of the command. */
export function wrongCommandIn(failure: Failure): { wrong: ShellCommand; worked?: string } | null {
  const { step, error } = failure;
  if (step.kind !== "shell" || PASSING.test(error) || isAboutTheWork(error)) return null;
  const wrong = blamed(failure);
  if (!wrong || wrong.text.includes("$") || wrong.args.some((word) => ASKS_HELP.test(word))) {
    return null;
  }
  const worked = failure.worked && replacement(wrong, failure, failure.worked);
  return worked || NOT_INSTALLED.test(error) ? { wrong, worked } : null;
}

/** The wrong commands of a session that never passed later, one for each error. */
export function wrongCommands(failures: Failure[], turns: readonly Turn[]): Item[] {
  const steps = turns.flatMap((turn) => turn.steps);
  const lastPassed = new Map<string, number>();
  steps.forEach((step, at) => {
    if (step.kind !== "shell" || step.outcome !== "ok") return;
    for (const command of parseShell(step.text)) lastPassed.set(wayOf(command), at);
  });
  const byError = new Map<string, Item>();
  for (const failure of failures) {
    const { step, turn, error } = failure;
    const found = step.subagent || byError.has(error) ? null : wrongCommandIn(failure);
    if (!found || (lastPassed.get(wayOf(found.wrong)) ?? -1) > steps.indexOf(step)) continue;
    byError.set(error, {
      text: oneLine(found.wrong.text, LONGEST_COMMAND),
      turn,
      reason: error,
      ...found.worked && { worked: oneLine(found.worked, LONGEST_COMMAND) },
    });
  }
  return [...byError.values()];
}
