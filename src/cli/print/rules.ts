/** Prints what recurs as markdown that can be pasted into CLAUDE.md or AGENTS.md. @module */
import { type ProjectRules, rulesOf, runsByProject } from "../../curate/rules.ts";
import { findProject } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import { inert } from "../../memory/block.ts";
import { EDITING, type Recurring, type RecurringFailure } from "../../memory/recurring.ts";
import { codeSpan } from "../../skill/document/markup.ts";
import type { Context } from "../command.ts";

const MOST_SHOWN = 15;

/** The person's code spans stay. Outside them, nothing may act as HTML, a link or an `@` import. */
function asText(text: string): string {
  return inert(text).split(/(`[^`]{1,300}`)/)
    .map((part, index) => index % 2 ? part : part.replace(/[\\<[`]|^[#>]|(?<!\w)@/g, "\\$&"))
    .join("");
}

function saidLine({ text, sessions }: Recurring): string {
  return `- ${asText(text)} (${sessions} sessions)`;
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
    ...part("Rules", found.rules.map(saidLine)),
    ...part("Corrections", found.corrections.map(saidLine)),
    ...part("Failures", found.failures.map(failureLine)),
  ].join("\n\n");
}

export async function printRules({ args, host, term }: Context): Promise<void> {
  const limit = args.number("limit");
  const name = args.text("project");
  const runs = await withLedger(
    host,
    term.warn,
    (ledger) =>
      runsByProject(ledger, name === undefined ? undefined : findProject(ledger.state, name)),
  );
  const found = rulesOf(runs);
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
  term.tell(
    `\n${isCut ? "More with --all. " : ""}Nothing was written. ` +
      "Paste what you want to keep into CLAUDE.md or AGENTS.md.",
  );
}
