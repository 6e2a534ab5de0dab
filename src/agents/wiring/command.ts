/** Writes the shell command that an agent runs as our hook, and recognises it later. @module */
import { shellQuote } from "../../text/shell_quote.ts";
import { basename, isAbsolute, join } from "@std/path";
import { type Host, hostOf } from "../../system/host.ts";
import { DEFAULT_AGENT } from "../hooks.ts";

const OWN_NAME = /^skill-ledger(?:$|[-_.](?:v?\d|linux|darwin|macos))/;
const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;
/** Before a command, this has it ignore SIGTERM from its first instant. */
export const IGNORING_SIGTERM = "trap '' TERM; exec ";

/** Where a shell would find the program; `null` when it could not run it. */
export function findProgram(host: Host, program: string): string | null {
  const paths = program.includes("/")
    ? [program.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => host.home)]
    : (host.env.PATH ?? "").split(":").filter(isAbsolute).map((folder) => join(folder, program));
  return paths.find((path) => {
    try {
      const file = Deno.statSync(path);
      return file.isFile && ((file.mode ?? 0) & 0o111) !== 0;
    } catch {
      return false;
    }
  }) ?? null;
}

/** A link on PATH is preferred to its target, since it is the link that survives an upgrade. */
function ownPath(host: Host): string {
  const linked = findProgram(host, "skill-ledger");
  return linked && Deno.realPathSync(linked) === Deno.execPath() ? linked : Deno.execPath();
}

/** An agent started from a desktop lacks the shell's variables, so a moved root is spelled out. */
export function hookCommand(host: Host, agent: string, pin = false): string {
  const usualRoot = host.home && hostOf({ HOME: host.home }, host.cwd).root;
  return [
    ownPath(host),
    "hook",
    ...(pin ? ["--pin"] : []),
    ...(agent === DEFAULT_AGENT ? [] : ["--agent", agent]),
    ...(host.root === usualRoot ? [] : ["--root", host.root]),
  ].map(shellQuote).join(" ");
}

export interface OwnHook {
  program: string;
  root?: string;
  /** It steers compaction, and records nothing. */
  pin: boolean;
}

/** Reads a hook's entry; `null` when it is another tool's, or a line that also does other things. */
export function parseOwnHook(entry: { command?: unknown; args?: unknown } | null): OwnHook | null {
  if (typeof entry?.command !== "string" || entry.command.length > 4096) return null;
  const raw: string[] = entry.command.replace(IGNORING_SIGTERM, "").match(WORD) ?? [];
  if (raw.some((word) => /^(?:&&|\|\|?|;)$|;$/.test(word))) return null;
  const unquote = (word: string) => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");
  const [program = "", verb, ...rest] = Array.isArray(entry.args)
    ? [entry.command, ...entry.args.map(String)]
    : raw.map(unquote);
  const name = basename(program);
  if (verb !== "hook" || !(OWN_NAME.test(name) || program === Deno.execPath())) return null;
  const root = rest.includes("--root") ? rest[rest.indexOf("--root") + 1] : undefined;
  return { program, root, pin: rest.includes("--pin") };
}
