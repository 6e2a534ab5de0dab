/**
 * The `import` command: reads past transcripts, and skill-plus-plus's data, into the ledger.
 *
 * @module
 */
import { resolve } from "@std/path";
import { findImportable, importEverything } from "../../capture/import/everything.ts";
import type { ImportOptions, ImportReport } from "../../capture/import/transcripts.ts";
import { isWorthMining } from "../../curate/mine/findings.ts";
import type { EntriesReport } from "../../capture/import/skill_plus_plus.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { oneLine } from "../../text/shorten.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { readLedger } from "../../ledger/open.ts";
import { proposalsText } from "../print/join_proposals.ts";
import { rankAhead } from "../rank_ahead.ts";
import { engineFor } from "../engine_flag.ts";
import { AFTER_NEW_RUNS } from "../../curate/find/automatic.ts";

const MOST_PROPOSALS = 3;
const HOURS: Readonly<Record<string, number>> = { h: 1, d: 24, w: 168, m: 720, y: 8760 };

function sinceOf(text: string): number {
  const age = /^(\d+) ?([hdwmy])$/.exec(text);
  if (age) return Date.now() - Number(age[1]) * HOURS[age[2]] * 3_600_000;
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : NaN;
  if (Number.isFinite(time)) return time;
  throw new UsageError(
    `--since cannot read "${text}"; give a date like 2026-03-01 or an age like 30d.`,
  );
}

function summary(report: ImportReport, dryRun: boolean): string {
  const { sessions, runs, sightings, files, known, excluded, unreadable, held } = report;
  const { subagents, stepless } = report;
  const what = runs + sightings === 0
    ? unreadable + stepless > 0 ? "Imported nothing." : "Nothing new to import."
    : `${dryRun ? "Would import" : "Imported"} ${counted(sessions, "session")}: ` +
      `${counted(runs, "run")} and ${counted(sightings, "sighting")}.`;
  const rest = [
    known > 0 && `${known} with nothing new`,
    excluded > 0 && `${excluded} left out by --since or your settings`,
    subagents > 0 && `${subagents} of subagents`,
    unreadable > 0 && `${unreadable} unreadable`,
    stepless > 0 && `${stepless} with calls that gave no steps`,
  ].filter(Boolean);
  const waiting = held > 0
    ? ` ${counted(held, "session")} held, for want of the engine's verdict.`
    : "";
  return `${what} Looked at ${[counted(files, "file"), ...rest].join(", ")}.${waiting}`;
}

async function suggestNext({ host, term }: Context, report: ImportReport): Promise<void> {
  const proposals = report.runs + report.sightings > 0 &&
    await readLedger(host, () => {}, (ledger) => {
      if (ledger.state.projects.alike().length > 0) ledger.needWhole();
      return proposalsText(host, ledger.state, MOST_PROPOSALS);
    }, {});
  if (proposals) term.print(`\n${proposals}\n`);
  if (report.runs > 0) term.tell("Next: skill-ledger review");
  if (report.runs + report.sightings > 0 && await isWorthMining(host)) {
    term.tell("Some steps recur inside longer tasks. To see them: skill-ledger mine");
  }
}

function entriesSummary(
  { folder, candidates, runs, drafts }: EntriesReport,
  dryRun: boolean,
): string {
  if (candidates === 0) return `Nothing new in ${folder}.`;
  return `${dryRun ? "Would take" : "Took"} ${counted(candidates, "candidate")}, ` +
    `${counted(runs, "run")} and ${counted(drafts, "draft")} from ${folder}.`;
}

export async function run(context: Context): Promise<number> {
  const { args, host, term } = context;
  const since = args.has("since") ? sinceOf(args.text("since")!) : undefined;
  if (args.text("project")?.trim() === "") throw new UsageError("--project needs a name.");
  const given = args.words.map((path) => resolve(host.cwd, path));
  const missing = given.filter((path) => !statOf(path));
  for (const path of missing) term.tell(`error: ${path} does not exist; check the path.`);
  if (given.length > 0 && missing.length === given.length) return 1;
  const found = findImportable(host, given, term.warn);
  if (found.isEmpty) {
    const message = `Found no transcript in ${found.searched.join(", ")}; ` +
      "name a file or a folder that holds some, or run `skill-ledger install` to record new work.";
    if (given.length > 0) throw new UserError(message);
    term.tell(message);
  }

  const { engine, settings } = await engineFor(context);
  const dryRun = args.has("dry-run");
  const options: ImportOptions = {
    engine,
    settings,
    since,
    dryRun,
    project: oneLine(makeScrub(settings.scrub)(args.text("project") ?? ""), 80) || undefined,
    followUps: AFTER_NEW_RUNS,
    warn: term.warn,
    progress: (done, total) => term.progress(`Importing: ${done} of ${total} files`),
  };
  const report = await importEverything(host, found, options);
  const entries = report.skill_plus_plus;
  if (args.has("json")) term.json({ ...report, dry_run: dryRun });
  else {
    for (const each of entries) term.print(entriesSummary(each, dryRun));
    if (report.files > 0 || entries.length === 0) term.print(summary(report, dryRun));
  }
  if (report.held > 0) term.tell("Next: skill-ledger doctor, then skill-ledger fold-pending --now");
  else if (!dryRun && !args.has("json")) await suggestNext(context, report);
  if (!dryRun && report.runs + report.sightings > 0) await rankAhead(host);
  return missing.length > 0 || (report.files > 0 && report.unreadable === report.files) ? 1 : 0;
}
