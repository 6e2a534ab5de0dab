/** Picks the command, runs it, and turns whatever goes wrong into a sentence and an exit code. @module */
import { NoVerdict } from "../detect/engine.ts";
import { messageOf, UsageError, UserError } from "../system/errors.ts";
import { hostOf } from "../system/host.ts";
import { VERSION } from "../system/version.ts";
import type { Command } from "./command.ts";
import { printHelp, printOverview } from "./help.ts";
import { parseCommandLine } from "./parse.ts";
import { closest } from "./did_you_mean.ts";
import { COMMANDS } from "./definitions/all.ts";
import { type Stream, Terminal } from "./print/terminal.ts";
import { tellUntold } from "./tell_untold.ts";

/** When the reader has gone, as after `| head`, the command finishes its work in silence. */
function streamTo(output: typeof Deno.stdout): Stream {
  let closed = false;
  return {
    isTerminal: output.isTerminal(),
    write(text) {
      const bytes = new TextEncoder().encode(text);
      try {
        for (let at = 0; at < bytes.length && !closed;) at += output.writeSync(bytes.subarray(at));
      } catch (error) {
        if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
        closed = true;
      }
    },
  };
}

function commandNamed(name: string): Command {
  const found = COMMANDS.find((each) => each.name === name || each.aliases?.includes(name));
  if (found) return found;
  const near = closest(name, COMMANDS.map((each) => each.name));
  const fix = near
    ? `did you mean \`skill-ledger ${near}\`?`
    : "`skill-ledger help --all` lists them.";
  throw new UsageError(`There is no command "${name}"; ${fix}`);
}

async function dispatch(line: string[], term: Terminal): Promise<number | void> {
  const leading = line[0] === "--root" ? 2 : Number(line[0]?.startsWith("--root=") ?? false);
  const [name, ...rest] = line.slice(leading);
  if (["--version", "-V", "version"].includes(name)) return term.print(`skill-ledger ${VERSION}`);
  if (name === undefined && Deno.env.get("HOME")) {
    const root = line[leading - 1]?.replace(/^--root=/, "");
    const { welcome } = await import("./welcome.ts");
    if (await welcome(term, hostOf(Deno.env.toObject(), Deno.cwd(), root))) return;
  }
  if (name === undefined || ["--help", "-h", "help"].includes(name)) {
    const [topic] = rest.filter((word) => word !== "--all");
    const all = rest.includes("--all");
    return topic ? printHelp(term, commandNamed(topic)) : printOverview(term, { all });
  }
  const command = commandNamed(name);
  const args = parseCommandLine(command, [...line.slice(0, leading), ...rest]);
  if (args.has("help")) return printHelp(term, command);
  const host = { ...hostOf(Deno.env.toObject(), Deno.cwd(), args.text("root")), warn: term.warn };
  // `sync` has them in its own output.
  if (command.name !== "sync") await tellUntold(host, term);
  return (await command.load()).run({ args, host, term });
}

/** The fix for a failure of the system, by its error code. */
const FIXES: Readonly<Record<string, string>> = {
  EACCES: "check who owns it, or choose another data folder with SKILL_LEDGER_ROOT",
  EROFS: "choose a writable data folder with SKILL_LEDGER_ROOT",
  ENOSPC: "free some disk space and run the command again",
  EDQUOT: "free some disk space and run the command again",
};

function explain(error: unknown): string {
  if (error instanceof UserError || error instanceof NoVerdict) return error.message;
  const fix = FIXES[(error as { code?: string })?.code ?? ""] ??
    "run `skill-ledger doctor`, or set SKILL_LEDGER_DEBUG=1 to see where it happened";
  return `${messageOf(error).split("\n", 1)[0]}; ${fix}.`;
}

export async function cliMain(line: string[]): Promise<number> {
  const term = new Terminal(streamTo(Deno.stdout), streamTo(Deno.stderr), Deno.env.toObject());
  try {
    return await dispatch(line, term) ?? 0;
  } catch (error) {
    term.tell(`error: ${explain(error)}`);
    if (Deno.env.get("SKILL_LEDGER_DEBUG")) term.tell(String((error as Error)?.stack));
    return error instanceof UsageError ? 2 : 1;
  }
}
