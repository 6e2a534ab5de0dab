/** What the commands that write a draft print, and the flags that they share. @module */
import { resolve } from "@std/path";
import { short } from "../../ledger/format/paths.ts";
import type { Question } from "../../skill/document/read.ts";
import type { Sending } from "../../model/model.ts";
import type { AgentOptions } from "../../skill/draft/write.ts";
import { describeEvidence, type Evidence, isInDoubt } from "../../skill/check/evidence.ts";
import type { Declined, Listener, Written } from "../../skill/draft/save.ts";
import type { Finding } from "../../skill/check/findings.ts";
import type { TriggerReport } from "../../skill/check/triggers.ts";
import { ALWAYS_SENT } from "../../model/agent/command.ts";
import { oneLine } from "../../text/shorten.ts";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { printDiff } from "./diff.ts";
import type { Terminal } from "./terminal.ts";

export function listenerOf(term: Terminal): Listener {
  return { warn: term.warn, progress: (text) => term.tell(text) };
}

export function agentOptions({ args, host }: Context): AgentOptions {
  const cwd = args.has("cwd") ? resolve(host.cwd, args.text("cwd")!) : undefined;
  if (cwd && !statOf(cwd)?.isDirectory) {
    throw new UserError(`${cwd} is not a folder; give --cwd one, or leave it out.`);
  }
  return { cwd, timeout: args.number("timeout") };
}

export function printSending(term: Terminal, { to, argv, resolves, prompt }: Sending): void {
  term.print(`${prompt.trimEnd()}\n`);
  term.print(
    term.paint("bold", `The ${counted(prompt.length, "character")} above would go to: ${to}`),
  );
  term.print(
    resolves
      ? "It resolves: it was found."
      : term.paint("red", "It does not resolve: it was not found."),
  );
  const added = ALWAYS_SENT.get(argv?.[0] ?? "");
  if (added) term.print(`That agent also sends ${added}, if you have one.`);
  term.tell("Nothing was sent. Add --apply to send it.");
}

export function printEvidence(term: Terminal, evidence: readonly Evidence[]): void {
  const width = Math.max(...evidence.map((each) => describeEvidence(each).length));
  for (const each of evidence) {
    const style = isInDoubt(each) ? "red" : each.verdict === "succeeded" ? "green" : "yellow";
    const mark = term.paint(style, describeEvidence(each).padEnd(width));
    term.print(`  ${mark}  ${oneLine(each.command, 100)}`);
  }
}

export function printFindings(term: Terminal, findings: readonly Finding[]): void {
  if (findings.length > 0) term.print("\nCheck these before you install it");
  for (const { text } of findings) term.print(`  - ${text}`);
}

export function printTriggers(term: Terminal, report: TriggerReport): void {
  const { path, name, hits, misses, false_fires: fires, quiet, no_verdict: unjudged } = report;
  term.print(
    `${name} was chosen for ${hits.length} of ${
      counted(hits.length + misses.length, "prompt")
    } that asked for it, and for ${fires.length} of ${fires.length + quiet.length} that did not.`,
  );
  for (const { prompt, chose } of misses) {
    term.print(`  miss        ${oneLine(prompt, 100)} (chose ${chose})`);
  }
  for (const { prompt } of fires) term.print(`  false fire  ${oneLine(prompt, 100)}`);
  for (const { prompt } of unjudged) term.print(`  no verdict  ${oneLine(prompt, 100)}`);
  if (report.seen_by_writer > 0) {
    term.print(`Its writer had seen ${report.seen_by_writer} of the prompts, so those prove less.`);
  }
  if (!report.better_description) return;
  term.print(`\nA description that may do better, not yet tried:\n  ${report.better_description}`);
  term.tell(`To take it, put it in ${path}`);
}

export function printQuestion(term: Terminal, { number, question, answers }: Question): void {
  term.print(`${number}. ${question}`);
  answers.forEach((answer, at) => term.print(`   ${at + 1}) ${answer}`));
}

/** A first draft is shown by its evidence, and any later one by its diff. */
export function printOutcome({ args, term }: Context, outcome: Written | Declined): void {
  if ("declined" in outcome) {
    if (args.has("json")) return term.json({ ...outcome, applied: false });
    return term.print(`The agent declined: ${outcome.declined}`);
  }
  const { id, path, before, text, commit, evidence, questions, findings } = outcome;
  if (args.has("json")) return term.json({ ...outcome, applied: true });
  if (before !== null) printDiff(term, "SKILL.md", before, text);
  term.print(commit ? `Wrote ${path}` : `${path} is up to date.`);
  if (before === null) printEvidence(term, evidence);
  printFindings(term, findings);
  term.tell(
    questions.length > 0
      ? `It has ${counted(questions.length, "open question")}. Next: skill-ledger answer ${
        short(id)
      }`
      : `Read it. To install it, once it is promoted: skill-ledger adopt ${short(id)}`,
  );
}
