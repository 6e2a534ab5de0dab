/** Prints `--help`: the list of commands, or one command's flags. @module */
import { columns } from "./print/columns.ts";
import type { Command } from "./command.ts";
import { GLOBAL_FLAGS, usageOf } from "./parse.ts";
import { COMMANDS, GROUPS, MAIN_GROUPS } from "./definitions/all.ts";
import type { Terminal } from "./print/terminal.ts";

export const TAGLINE =
  "skill-ledger finds the work that you repeat with a coding agent, and drafts skills.";

function printGroups(term: Terminal, groups: typeof GROUPS): void {
  term.print(TAGLINE);
  term.print("\nUsage: skill-ledger COMMAND [FLAGS]");
  const width = Math.max(...groups.flatMap(([, all]) => all.map(({ name }) => name.length)));
  for (const [heading, commands] of groups) {
    term.print(`\n${term.paint("bold", heading)}`);
    for (const { name, summary } of commands) term.print(`  ${name.padEnd(width)}  ${summary}`);
  }
  term.print("\n`skill-ledger COMMAND --help` has the flags and an example.");
}

export function printOverview(term: Terminal, { all = false } = {}): void {
  printGroups(term, all ? GROUPS : MAIN_GROUPS);
  if (!all) term.print(`\`skill-ledger help --all\` lists all ${COMMANDS.length} commands.`);
}

export function printHelp(term: Terminal, command: Command): void {
  const flags = Object.entries({ ...command.flags, ...GLOBAL_FLAGS }).map(([name, flag]) => {
    const value = flag.value && `${flag.value}${flag.many ? "…" : ""}`;
    const shown = value ? ` ${flag.optional ? `[${value}]` : value}` : "";
    return [`  ${flag.short ? `-${flag.short}, ` : ""}--${name}${shown}`, flag.help];
  });
  term.print(`${command.summary}\n\nUsage: ${usageOf(command)} [FLAGS]`);
  if (command.aliases) term.print(`Also: ${command.aliases.join(", ")}`);
  if (command.details) {
    term.print(`\n${command.details.replace(/(.{1,90})(?: |$)/gm, "$1\n").trimEnd()}`);
  }
  term.print(`\n${term.paint("bold", "Flags")}\n${columns(flags)}`);
  term.print(`\n${term.paint("bold", "Example")}\n  skill-ledger ${command.example}`);
}
