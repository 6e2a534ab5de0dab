/**
 * The `check` command: checks a draft or a skill against the format, the runs and this machine.
 *
 * @module
 */
import { checkSkill, type Target } from "../../skill/check/check.ts";
import { UsageError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Context } from "../command.ts";
import { printEvidence, printFindings, printQuestion } from "../print/drafts.ts";

/** A bare word that is no file is taken for an id if it could be one, else for a name. */
function targetOf({ args }: Context): Target {
  const [word] = args.words;
  const flags = {
    id: args.text("id"),
    name: args.text("name"),
    skillsFolder: args.text("skills-dir"),
  };
  if (word === undefined ? !flags.id && !flags.name : flags.name !== undefined) {
    throw new UsageError("Say what to check: one of a PATH, --name NAME or --id ID.");
  }
  if (word === undefined || statOf(word) || /[/.]/.test(word)) return { ...flags, path: word };
  return /^[0-9a-f]+$/.test(word) && !flags.id ? { id: word } : { ...flags, name: word };
}

export async function run(context: Context): Promise<number> {
  const { args, host, term } = context;
  const report = await checkSkill(host, term.warn, targetOf(context));
  const { path, ok, problems, warnings, missing, commands, questions } = report;
  if (args.has("json")) {
    term.json(report);
    return ok ? 0 : 1;
  }
  const faults = [
    ...problems,
    ...missing.programs.map((name) => `The program ${name} is not on PATH; install it.`),
    ...missing.servers.map((name) => `The MCP server ${name} is in no agent's settings; add it.`),
  ];
  term.print(term.paint("bold", path));
  for (const fault of faults) term.print(`  ${term.paint("red", "problem")}  ${fault}`);
  for (const warning of warnings) term.print(`  ${term.paint("yellow", "warning")}  ${warning}`);
  if (ok) term.print("  It is a valid skill, holds no secret, and has what it needs here.");
  if (commands.length > 0) {
    term.print(`\nCommands, against the ${report.candidate ? "candidate" : "project"}'s runs`);
    printEvidence(term, commands);
  }
  printFindings(term, report.findings);
  if (questions.length > 0) term.print("\nOpen questions");
  questions.forEach((question) => printQuestion(term, question));
  return ok ? 0 : 1;
}
