/**
 * The `lifecycle` command: lists the installed skills, with their use and what is out of date.
 *
 * @module
 */
import { short } from "../../ledger/format/paths.ts";
import { type Cost, type Life, lifeOf } from "../../skill/installed/lifecycle.ts";
import { findSkill } from "../../skill/installed/read_skills.ts";
import { counted } from "../../system/plural.ts";
import { columns } from "../print/columns.ts";
import type { Context } from "../command.ts";
import { withInstalledSkills } from "../installed_skills.ts";

function costText({ runs, steps, failures }: Cost): string {
  return `${steps} steps and ${failures} failures a run, over ${counted(runs, "run")}`;
}

function findings(report: Life, verbose: boolean): string[] {
  const { name, candidate, misses, drift, stale, failures, before, after } = report;
  const id = candidate && short(candidate);
  return [
    verbose && report.path,
    misses.length > 0 &&
    `missed: done by hand ${
      counted(misses.length, "time")
    } since it was installed, so its description may not fit how you ask`,
    ...verbose
      ? misses.map(({ run, at, title }) => `  ${short(run)}  ${at.slice(0, 10)}  ${title}`)
      : [],
    ...drift.map(({ change, step }) =>
      `drift: recent runs ${change === "added" ? "also run" : "no longer run"} ${step}`
    ),
    drift.length > 0 && id && `  to redraft: skill-ledger draft ${id} --apply`,
    ...stale.map((what) => `stale: ${what}`),
    ...failures.map(({ failed, fix }) => `failed under it: ${failed}, fixed by ${fix.join("; ")}`),
    failures.length > 0 && `  proposed edit: skill-ledger edit-skill ${name} --from-failures`,
    before && `before: ${costText(before)}`,
    after && `after:  ${costText(after)}`,
  ].filter((line): line is string => Boolean(line));
}

export async function run(context: Context): Promise<void> {
  const { args, term } = context;
  const reports = await withInstalledSkills(context, (ledger, installed) => {
    const skills = args.words.length > 0
      ? [findSkill(ledger.host, installed.skills, args.words[0])]
      : installed.skills;
    return skills.map((skill) => lifeOf(ledger, installed, skill));
  });
  if (args.has("json")) return term.json(reports);
  if (reports.length === 0) {
    return term.print("No skill is installed. `skill-ledger adopt ID` installs a draft.");
  }
  const [head, ...rows] = columns([
    ["SKILL", "TIER", "USES", "LAST USE", "FOR"],
    ...reports.map(({ name, tier, uses, last_used, project }) => [
      name,
      tier,
      String(uses).padStart(4),
      last_used?.slice(0, 10) || "never",
      project ?? "you",
    ]),
  ]).split("\n");
  term.print(term.paint("dim", head));
  reports.forEach((report, index) => {
    term.print(rows[index]);
    for (const line of findings(report, args.has("verbose"))) term.print(`  ${line}`);
  });
}
