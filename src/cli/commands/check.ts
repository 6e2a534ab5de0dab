/**
 * The `check` command: checks a draft or a skill against the format, the runs and this machine.
 *
 * @module
 */
import { checkSkill, type Target } from "../../skill/check/check.ts";
import { planTriggers, runTriggers } from "../../skill/check/triggers.ts";
import { UsageError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Context } from "../command.ts";
import {
  listenerOf,
  printEvidence,
  printFindings,
  printQuestion,
  printSending,
  printTriggers,
} from "../print/drafts.ts";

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

async function tryTriggers(context: Context): Promise<number> {
  const { args, host, term } = context;
  const kind = args.text("with") ?? "agent";
  if (kind !== "agent" && kind !== "ollama") {
    throw new UsageError(`"${kind}" is no model to ask; use agent or ollama.`);
  }
  const listener = listenerOf(term);
  const timeout = args.number("timeout");
  const plan = await planTriggers(host, listener, targetOf(context), { kind, timeout });
  if (args.has("apply")) {
    const report = await runTriggers(plan, listener);
    if (args.has("json")) term.json({ ...report, applied: true });
    else printTriggers(term, report);
  } else if (args.has("json")) {
    const { path, skill: { name }, prompts, sending } = plan;
    term.json({ path, name, prompts, sending, applied: false });
  } else {
    term.tell(
      "After a miss or a false fire, a second call sends the skill and asks for a better description.",
    );
    printSending(term, plan.sending);
  }
  return 0;
}

export async function run(context: Context): Promise<number> {
  const { args, host, term } = context;
  if (args.has("triggers")) return tryTriggers(context);
  const stray = ["with", "timeout", "apply"].find(args.has);
  if (stray) throw new UsageError(`--${stray} goes with --triggers; add that, or leave it out.`);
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
