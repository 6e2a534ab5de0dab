/** The `forget` command: deletes candidates, runs, sessions or projects for good. @module */
import { forget, type ForgetReport } from "../../curate/forget.ts";
import { short } from "../../ledger/format/paths.ts";
import { UsageError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";

function linesOf(
  { runs, candidates, rules, decisions, drafts, buffers, projects }: ForgetReport,
): string[] {
  return [
    ...candidates.map(({ id, title }) => `candidate ${short(id)}: ${title}`),
    ...rules.map(({ id, text }) =>
      `rule ${short(id)}, but not the runs in which it was said: ${text}`
    ),
    ...runs.map(({ id, title }) => `run ${short(id)}: ${title}`),
    ...decisions > 0 ? [`${counted(decisions, "decision")}, with any titles and notes`] : [],
    ...drafts,
    ...buffers.map((session) => `waiting events of session ${session}`),
    ...projects.map((name) => `all future work in the project ${name}`),
  ];
}

function aboutHistory({ applied, purge, remote }: ForgetReport): string {
  if (!purge) {
    return `Git's history ${applied ? "still holds" : "would still hold"} all of it` +
      `${remote ? `, here and at ${remote}` : ""}. To delete that too: ` +
      `skill-ledger forget ${applied ? "--purge --apply" : "… --purge"}`;
  }
  const local = `This machine's history ${applied ? "is now" : "would become"} one commit; ` +
    "the other runs, decisions and drafts stay.";
  return remote
    ? `${local} ${remote} keeps the old history: \`skill-ledger sync\` then says how to replace it.`
    : local;
}

export async function run({ args, host, term }: Context): Promise<void> {
  const target = {
    candidates: args.words,
    runs: args.list("run"),
    sessions: args.list("session"),
    projects: args.list("project"),
  };
  const [purge, apply] = [args.has("purge"), args.has("apply")];
  if (Object.values(target).flat().length === 0 && !purge) {
    throw new UsageError("Name a candidate to forget, or use --run, --session or --project.");
  }
  const tell = (text: string): void => term.tell(text);
  const report = await forget(host, target, { purge, apply, tell, warn: term.warn });
  if (args.has("json")) return term.json(report);
  const lines = linesOf(report);
  if (lines.length > 0) {
    term.print(`${apply ? "Forgot" : "Would forget"}:\n  ${lines.join("\n  ")}`);
  }
  term.print(aboutHistory(report));
  term.tell(
    apply
      ? "Your agent's own transcripts and any installed skill are untouched."
      : "Nothing was changed. Add --apply to forget it; that cannot be undone.",
  );
}
