/** Whether a command in a skill is one that a run really ran, with its inputs filled in. @module */
import type { ShellCommand } from "../../session/shell/parse.ts";
import { commandsIn, INPUT } from "../document/commands.ts";
import { isOutputFilter, isShellControl, setsVariable } from "../../session/shell/incidental.ts";

/** Parts words, so that a space inside one is not taken for the gap between two. */
const GAP = "\0";

/** A script of the skill's own, read where the runs had it inline. */
const SCRIPT_FILE = /\$\(cat <skill-folder>\/scripts\/[\w.-]+\)/g;

function wordsOf({ program, args, writes }: ShellCommand): string {
  const own = program === "git" && args[0] === "-C" ? args.slice(2) : args;
  return [program, ...own, ...writes.flatMap((file) => [">", file])]
    .map((word) => word.replace(/^\.\/(?=.)/, "").replace(/\s+/g, " ")).join(GAP);
}

/** The variables and wrappers in front of the program, such as `sudo`. */
function prefixOf({ text, program }: ShellCommand): string {
  const words = text.split(/\s+/);
  return words.slice(0, Math.max(0, words.indexOf(program))).join(GAP);
}

/** An input stands for one or more words, but never for a flag that the pattern lacks. */
function fits(pattern: string, seen: string): boolean {
  const [first, ...pieces] = pattern.split(INPUT).filter((_, index) => index % 2 === 0);
  if (pieces.length === 0 || pattern === seen) return pattern === seen;
  if (!seen.startsWith(first)) return false;
  let position = first.length;
  return pieces.every((piece, index) => {
    const isLast = index === pieces.length - 1;
    const found = isLast ? seen.length - piece.length : seen.indexOf(piece, position + 1);
    const value = seen.slice(position, found);
    const holds = found > position && seen.startsWith(piece, found) &&
      !`${seen[position - 1]}${value}`.includes(`${GAP}-`);
    position = found + piece.length;
    return holds;
  });
}

/** The commands of a line that need evidence: not `cd`, `echo` or a filter of output. */
export function claimsOf(line: string): ShellCommand[] {
  return commandsIn(line.replace(SCRIPT_FILE, "<script>")).filter((command) =>
    command.writes.length > 0 || setsVariable(command) ||
    !(isShellControl(command.program) || isOutputFilter(command))
  );
}

export function isInstance(claim: ShellCommand, seen: ShellCommand): boolean {
  if (claim.program.startsWith("<") && !claim.program.includes("/")) return false;
  // Taken out of its loop or script, a command has lost what fed it.
  if (seen.enclosed && !claim.enclosed && (claim.piped || /\$\{?[a-z\d]/.test(claim.text))) {
    return false;
  }
  const prefix = prefixOf(claim);
  return fits(wordsOf(claim), wordsOf(seen)) && (prefix === "" || fits(prefix, prefixOf(seen)));
}

/** Whether the claim's words stand together in a command, as `just build` does in `nix develop -c just build all`. */
export function isMentionOf(claim: ShellCommand, seen: ShellCommand): boolean {
  const words = [seen.program, ...seen.args].flatMap((word) => word.split(" "));
  return words.some((program, at) =>
    isInstance(claim, { ...seen, program, args: words.slice(at + 1, at + 1 + claim.args.length) })
  );
}
