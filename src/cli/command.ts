/** What a command is given, and how it is described for parsing and `--help`. @module */
import type { Host } from "../system/host.ts";
import type { Terminal } from "./print/terminal.ts";

export interface Flag {
  /** The placeholder for the flag's value, as in `TEXT`. A flag without one is a switch. */
  value?: string;
  /** The value may be left out, and is then the empty string. */
  optional?: boolean;
  /** The flag takes every word up to the next flag, and may be repeated. */
  many?: boolean;
  short?: string;
  help: string;
}

export interface Args {
  /** The words that are not flags, already counted against the command's `words`. */
  words: string[];
  has(flag: string): boolean;
  text(flag: string): string | undefined;
  list(flag: string): string[];
  /** A number of 0 or more; anything else is a usage error. */
  number(flag: string): number | undefined;
}

export interface Context {
  args: Args;
  host: Host;
  term: Terminal;
}

export interface Command {
  name: string;
  aliases?: string[];
  /** The positional words, as in `ID`, `[ID]`, `ID ID…` or `[PATH…]`. */
  words?: string;
  summary: string;
  /** More about the command, for its own `--help`. */
  details?: string;
  flags?: Record<string, Flag>;
  /** A command line, without the program's name. */
  example: string;
  /** `run` gives the exit code, or nothing for 0. */
  load(): Promise<{ run(context: Context): number | void | Promise<number | void> }>;
}

export const JSON_FLAG: Flag = { help: "Print JSON" };
export const APPLY_FLAG: Flag = { help: "Do it; without this, only show what would happen" };
export const NOTE_FLAG: Flag = { value: "TEXT", help: "Say why; it goes in the commit" };
export const ENGINE_FLAG: Flag = { value: "NAME", help: "Use this engine: builtin or ollama" };
