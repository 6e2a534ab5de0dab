/** Shows what `mine --with agent` or `--with ollama` would send, and what came of it. @module */
import { droppedText, type PassOutcome, type PassPlan } from "../../curate/find/model/pass.ts";
import { sizeOfPass } from "../../guide/models.ts";
import { counted } from "../../system/plural.ts";
import { columns } from "./columns.ts";
import type { Terminal } from "./terminal.ts";

const NOTHING_NEW =
  "There is nothing new to send. A project needs three sessions; --again sends all of it again.";

function summaryOf({ model, destination, fitness, jobs, work }: PassPlan): object {
  const projects = work.map(({ project, sessions, turns }) => (
    { project: project.name, sessions, turns }
  ));
  return { with: model.kind, ...destination, jobs, fitness: fitness ?? null, projects };
}

function printJobs(term: Terminal, { model, fitness, jobs }: PassPlan): void {
  if (!fitness) return;
  for (const { text } of fitness) term.print(text);
  const own = jobs.includes("group") ? "" : " The groups are the builtin finder's.";
  term.print(`Jobs for ${model.name}: ${jobs.join(", ") || "none"}.${own}`);
}

export function printPlan(term: Terminal, plan: PassPlan, asJson: boolean): void {
  const { model, destination, fitness, work } = plan;
  const all = work.flatMap((one) => one.prompts);
  const { prompts, calls, bytes, tokens } = sizeOfPass(plan);
  const joins = calls - prompts.length;
  if (asJson) {
    return term.json({ applied: false, ...summaryOf(plan), calls, bytes, tokens, prompts });
  }
  for (const prompt of prompts) term.print(`${prompt.trimEnd()}\n`);
  printJobs(term, plan);
  if (work.length === 0) return plan.jobs.length > 0 ? term.print(NOTHING_NEW) : undefined;
  for (const { project, sessions, turns } of work) {
    term.print(`${project.name}: ${counted(turns, "turn")} of ${counted(sessions, "session")}`);
  }
  const size = `${counted(calls, "call")}, about ${counted(tokens, "token")}`;
  term.print(term.paint("bold", `The text above would go to ${destination.to}: ${size}.`));
  if (joins > 0) {
    term.print(`That includes ${counted(joins, "short call")} to join what the others find.`);
  }
  if (prompts.length < all.length) {
    term.print(`An unfinished pass left ${counted(all.length - prompts.length, "answer")}.`);
  }
  if (model.kind === "ollama" && !fitness) {
    term.print(`${model.name} is tested first, and gets only the jobs that it passes.`);
  }
  if (!destination.resolves) term.warn(`${destination.to} was not found.`);
  term.tell("Nothing was sent. Add --apply to send it.");
}

export function printPass(term: Terminal, outcome: PassOutcome, asJson: boolean): void {
  const { plan, procedures, rules, dropped } = outcome;
  const { all, kept, unused } = plan.answers.count;
  if (asJson) {
    const counts = { calls: all - kept, answers: all, used: all - unused };
    return term.json({ applied: true, ...summaryOf(plan), ...counts, procedures, rules, dropped });
  }
  printJobs(term, plan);
  if (plan.work.length === 0) return term.print(NOTHING_NEW);
  const rows = procedures.toSorted((a, b) =>
    Number(b.worth === "skill") - Number(a.worth === "skill") || b.occurrences - a.occurrences
  ).map(({ title, worth, occurrences, project }) => [`${occurrences}×`, worth, project, title]);
  if (rows.length > 0) term.print(`${columns(rows)}\n`);
  const what = counted(procedures.length, "procedure");
  term.print(
    plan.jobs.includes("group")
      ? `Found ${what} and ${counted(rules.length, "rule")}.`
      : `Went over ${what}.`,
  );
  term.print(
    `Used ${all - unused} of ${counted(all, "answer")}. ` +
      `Dropped: ${droppedText(dropped) || "nothing"}.`,
  );
  if (outcome.commit) term.tell("Next: skill-ledger review. To take it back: skill-ledger undo");
}
