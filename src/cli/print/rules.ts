/** Prints the rules and failures that recur, as markdown, and one rule with its quotations. @module */
import type { CurrentRule } from "../../curate/rules/current.ts";
import { failuresIn } from "../../curate/rules/failures.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { findProject } from "../../ledger/lookup.ts";
import { readLedger } from "../../ledger/open.ts";
import { EDITING, type RecurringFailure } from "../../memory/recurring.ts";
import { codeSpan } from "../../skill/document/markup.ts";
import { asText } from "../../skill/rules/block.ts";
import { type RuleRow, ruleRow, ruleRows } from "../../skill/rules/rows.ts";
import { counted } from "../../system/plural.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Context } from "../command.ts";

interface ProjectRules {
  project: string;
  sessions: number;
  rules: RuleRow[];
  corrections: RuleRow[];
  failures: RecurringFailure[];
}

const MOST_SHOWN = 15;
const MOST_QUOTES = 8;

function notesOn({ status, written, said_again, also_in }: RuleRow): string[] {
  return [
    status === "candidate" ? "" : status,
    written ? `already in ${asText(written)}` : "",
    said_again > 0 ? `said again in ${counted(said_again, "session")} since, so reword it` : "",
    also_in.length > 0 ? `also said in ${also_in.map(asText).join(", ")}` : "",
  ].filter(Boolean);
}

function ruleLine(row: RuleRow): string {
  const notes = [short(row.id), ...notesOn(row)].join("; ");
  return `- ${asText(row.text)} (${counted(row.sessions, "session")})\n  - ${notes}`;
}

function remedyText(worked: string | null): string {
  if (worked === null) return "nothing that was recorded";
  return worked.startsWith(EDITING) ? asText(worked) : codeSpan(worked);
}

function failureLine({ text, sessions, command, worked }: RecurringFailure): string {
  return [
    `- ${codeSpan(text)} (${sessions} sessions)`,
    `  - Failed: ${codeSpan(command)}`,
    `  - Worked: ${remedyText(worked)}`,
  ].join("\n");
}

function markdownOf(found: ProjectRules, limit: number): string {
  const part = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`### ${title}`, lines.slice(0, limit).join("\n")] : [];
  return [
    `## ${asText(found.project)}: what recurs in ${found.sessions} sessions`,
    ...part("Rules", found.rules.map(ruleLine)),
    ...part("Corrections", found.corrections.map(ruleLine)),
    ...part("Failures", found.failures.map(failureLine)),
  ].join("\n\n");
}

/** Projects in which nothing recurs are left out. */
async function listed(ledger: Ledger, { args }: Context): Promise<ProjectRules[]> {
  const name = args.text("project");
  const projects = name === undefined
    ? ledger.state.projects.all
    : [findProject(ledger.state, name)];
  const rows = (await ruleRows(ledger)).filter(({ offered }) => offered || args.has("all"));
  return projects.map((project) => {
    const { sessions, failures } = failuresIn(ledger, project);
    const [rules, corrections] = ["rule", "correction"]
      .map((kind) => rows.filter((row) => row.project_id === project.id && row.kind === kind));
    return { project: project.name, sessions, rules, corrections, failures };
  }).filter((found) => found.rules.length + found.corrections.length + found.failures.length > 0)
    .sort((a, b) => b.sessions - a.sessions);
}

/** What a person can do next with a rule. */
export function nextFor({ id, status, adopted, also_in }: RuleRow): string {
  if (status === "dismissed") {
    return adopted
      ? `It is still in your instructions. Next: skill-ledger adopt ${short(id)} --remove`
      : `To take it back: skill-ledger reopen ${short(id)}`;
  }
  const scope = also_in.length > 0 ? " --user, since you say it in several projects" : "";
  return `Next: skill-ledger adopt ${short(id)}${scope}`;
}

export async function printRules(context: Context): Promise<void> {
  const { args, host, term } = context;
  const limit = args.number("limit");
  const found = await readLedger(host, term.warn, (ledger) => listed(ledger, context));
  if (args.has("json")) {
    return term.json(found.map(({ rules, corrections, failures, ...project }) => ({
      ...project,
      rules: rules.slice(0, limit),
      corrections: corrections.slice(0, limit),
      failures: failures.slice(0, limit),
    })));
  }
  if (found.length === 0) {
    return term.print("No rule, correction or failure has come up in two sessions yet.");
  }
  const most = limit ?? (args.has("all") ? Infinity : MOST_SHOWN);
  term.print(found.map((project) => markdownOf(project, most)).join("\n\n"));
  const isCut = found.some(({ rules, corrections, failures }) =>
    Math.max(rules.length, corrections.length, failures.length) > most
  );
  const open = found.flatMap(({ rules }) => rules).find((row) => row.offered && !row.written);
  term.tell(
    `\n${isCut ? "More with --all. " : ""}Nothing was written. ${open ? nextFor(open) : ""}`
      .trimEnd(),
  );
}

export async function printRule(
  { args, term }: Context,
  ledger: Ledger,
  rule: CurrentRule,
): Promise<void> {
  const row = await ruleRow(ledger, rule);
  if (args.has("json")) return term.json(row);
  const facts = [short(row.id), oneLine(row.project, 60), counted(row.sessions, "session")];
  term.print(`${term.paint("bold", row.text)}\n${[...facts, ...notesOn(row)].join("; ")}\n`);
  const shown = args.has("all") ? row.said : row.said.slice(0, MOST_QUOTES);
  for (const { text, at, run } of shown) {
    term.print(
      `  ${term.paint("dim", `${at.slice(0, 10) || "undated"}  run ${short(run)}`)}  ${text}`,
    );
  }
  if (shown.length < row.said.length) {
    term.print(`  … ${row.said.length - shown.length} more with --all`);
  }
  term.tell(`\n${nextFor(row)}`);
}
