/** Checks a command line against its command's description. @module */
import { parseArgs } from "@std/cli/parse-args";
import { UsageError } from "../system/errors.ts";
import type { Args, Command, Flag } from "./command.ts";
import { closest } from "./did_you_mean.ts";

export const GLOBAL_FLAGS: Readonly<Record<string, Flag>> = {
  root: { value: "DIR", help: "Keep the data in this folder" },
  help: { short: "h", help: "Show this help" },
};

export function usageOf(command: Command): string {
  return ["skill-ledger", command.name, command.words].filter(Boolean).join(" ");
}

/**
 * Joins each flag to its value with `=`, and moves the words behind `--`. Left to itself the
 * parser would read an id like `1e5` as a number, and a note like `-1` as a flag.
 */
function normalised(line: string[], flags: Record<string, Flag>, name: string): string[][] {
  const [options, words]: string[][] = [[], []];
  const isFlag = (word?: string): boolean => word !== undefined && /^--?[a-zA-Z]|^--$/.test(word);
  for (let at = 0; at < line.length; at++) {
    if (line[at] === "--") return [options, [...words, ...line.slice(at + 1)]];
    if (!isFlag(line[at])) {
      words.push(line[at]);
      continue;
    }
    const [, dashes, given, value] = /^(--?)([^=]*)(?:=(.*))?$/s.exec(line[at])!;
    const long = Object.keys(flags)
      .find((each) => (dashes === "--" ? each : flags[each].short) === given);
    if (!long) {
      const near = closest(given, Object.keys(flags));
      const fix = near ? `did you mean --${near}?` : `see \`skill-ledger ${name} --help\`.`;
      throw new UsageError(`${name} has no flag ${dashes}${given}; ${fix}`);
    }
    const flag = flags[long];
    const values = value === undefined ? [] : [value];
    if (!flag.value && value !== undefined) {
      throw new UsageError(`--${long} takes no value; write it alone, or leave it out.`);
    }
    const takes = (next?: string): boolean =>
      next !== undefined && (!isFlag(next) || (/\s/.test(next) && !/^--[\w-]+=/.test(next)));
    while (flag.value && (flag.many || values.length === 0) && takes(line[at + 1])) {
      values.push(line[++at]);
    }
    if (flag.value && values.length === 0 && !flag.optional) {
      throw new UsageError(`--${long} needs a value; write --${long} ${flag.value}.`);
    }
    // The leading colon keeps an empty value, which the parser would drop.
    options.push(...(values.length > 0 ? values : [""]).map((each) => `--${long}=:${each}`));
  }
  return [options, words];
}

function checkWords(command: Command, words: string[]): void {
  const shapes = command.words?.match(/\[[^\]]*\]|\S+/g) ?? [];
  const fewest = shapes.filter((shape) => !shape.startsWith("[")).length;
  const most = command.words?.includes("…") ? Infinity : command.words?.split(" ").length ?? 0;
  if (words.length < fewest) {
    throw new UsageError(
      `${command.name} needs ${command.words}, as in \`skill-ledger ${command.example}\`.`,
    );
  }
  if (words.length > 0 && most === 0) {
    throw new UsageError(
      `${command.name} takes only flags, as in \`skill-ledger ${command.example}\`; ` +
        `\`skill-ledger ${command.name} --help\` lists them.`,
    );
  }
  if (words.length > most) {
    throw new UsageError(`"${words[most]}" is one word too many; write \`${usageOf(command)}\`.`);
  }
}

export function parseCommandLine(command: Command, line: string[]): Args {
  const flags = { ...command.flags, ...GLOBAL_FLAGS };
  const [options, words] = normalised(line, flags, command.name);
  const names = Object.keys(flags);
  const parsed: Record<string, unknown> = parseArgs(options, { string: names, collect: names });
  const list = (flag: string): string[] =>
    [parsed[flag] ?? []].flat().map((value) => String(value).slice(1));
  const has = (flag: string): boolean => list(flag).length > 0;
  if (!has("help")) checkWords(command, words);
  return {
    words,
    has,
    list,
    text: (flag) => list(flag).at(-1),
    number(flag) {
      const text = list(flag).at(-1);
      if (text === undefined || /^\d+(?:\.\d+)?$/.test(text)) {
        return text ? Number(text) : undefined;
      }
      throw new UsageError(`--${flag} takes a number of 0 or more, not "${text}".`);
    },
  };
}
