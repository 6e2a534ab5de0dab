/** Checks any skill: the format, secrets, what it needs here, and its commands against the runs. @module */
import { basename, dirname, resolve } from "@std/path";
import { SETUPS } from "../../agents/setups.ts";
import { locateProject } from "../../project/locate.ts";
import { withLedger } from "../../ledger/open.ts";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { evidenceOf } from "../draft/annotate.ts";
import {
  foreignFields,
  type Question,
  readSkill,
  type Skill,
  skillProblems,
} from "../document/read.ts";
import { type Evidence, evidenceFor } from "./evidence.ts";
import { type Finding, findingsIn } from "./findings.ts";
import { unescapeArguments } from "../installed/arguments.ts";
import { missingNeeds, type Needs } from "./needs.ts";
import { existingDraft, type Source, type Subject, subjectIn } from "../draft/read_candidate.ts";
import { readText } from "../../system/text_file.ts";

export interface Report {
  path: string;
  name: string;
  /** The candidate whose runs are the evidence; `null` when they are the project's. */
  candidate: string | null;
  /** No problem, and nothing missing. */
  ok: boolean;
  problems: string[];
  /** What some agents accept and the format does not. */
  warnings: string[];
  missing: Needs;
  commands: Evidence[];
  questions: Question[];
  /** Where it may be untrue to its candidate's runs. They are for a person to judge. */
  findings: Finding[];
}

/** With `id` alone, that candidate's draft. With `name` or `path` too, its runs are the evidence. */
export interface Target {
  id?: string;
  name?: string;
  path?: string;
  /** Where to look for `name`, in place of the agents' folders. */
  skillsFolder?: string;
}

const MOST_PROJECT_RUNS = 300;

function fileOf(host: Host, project: string, { name, path, skillsFolder }: Target): string {
  const folders = skillsFolder ? [skillsFolder] : (host.home ? [project, null] : [project])
    .flatMap((scope) =>
      SETUPS.flatMap((
        setup,
      ) => [setup.skillsFolder(host, scope), ...setup.alsoLoads?.(host, scope) ?? []])
    );
  const places = path === undefined
    ? folders.map((folder) => `${folder}/${name}/SKILL.md`)
    : [path, `${path}/SKILL.md`];
  const file = places.map((place) => resolve(host.cwd, place)).find((place) =>
    statOf(place)?.isFile
  );
  if (file) return file;
  throw new UserError(
    path === undefined
      ? `No installed skill is named "${name}"; \`skill-ledger lifecycle\` lists them, or give its path.`
      : `There is no skill at ${path}; name a SKILL.md or its folder.`,
  );
}

function skillOrNull(text: string): Skill | null {
  try {
    return readSkill(text);
  } catch {
    return null;
  }
}

/** For a skill that no candidate stands behind: the latest runs of the project at hand. */
function projectSource(ledger: Ledger, keys: object): Source {
  const wanted = new Set(Object.values(keys));
  const heads = [...ledger.state.counted.values()].map(({ run }) => run)
    .filter((run) => Object.values(run.keys).some((key) => wanted.has(key)))
    .sort((a, b) => a.at.localeCompare(b.at)).slice(-MOST_PROJECT_RUNS);
  return { id: "", title: "", runs: heads.map(ledger.readRun) };
}

async function locate(
  ledger: Ledger,
  projectFolder: string,
  target: Target,
): Promise<{ path: string; text: string; subject: Subject | null; isDraft: boolean }> {
  const isDraft = target.name === undefined && target.path === undefined;
  const file = isDraft ? null : fileOf(ledger.host, projectFolder, target);
  const onDisk = file && readText(file);
  const claimed = String(skillOrNull(onDisk ?? "")?.metadata.candidate);
  const id = target.id ?? (ledger.state.candidates.has(claimed) ? claimed : undefined);
  const subject = id === undefined ? null : await subjectIn(ledger, id);
  const path = file ?? `${ledger.dir}/${subject!.path}`;
  // An edit that holds a secret is on disk only, and is what needs checking.
  const text = onDisk ? unescapeArguments(onDisk) : readText(path) ?? existingDraft(subject!);
  return { path, text, subject, isDraft };
}

/** The skill that a target names, scrubbed, and the id of the candidate behind it. */
export async function readTarget(
  host: Host,
  warn: (text: string) => void,
  target: Target,
): Promise<{ path: string; text: string; candidate?: string }> {
  const { folder } = await locateProject(host, { cwd: host.cwd, remotes: [] });
  return withLedger(host, warn, async (ledger) => {
    const { path, text, subject } = await locate(ledger, folder, target);
    return { path, text: ledger.scrub(text), candidate: subject?.id };
  });
}

export async function checkSkill(
  host: Host,
  warn: (text: string) => void,
  target: Target,
): Promise<Report> {
  const project = await locateProject(host, { cwd: host.cwd, remotes: [] });
  return withLedger(host, warn, async (ledger) => {
    const { path, text, subject, isDraft } = await locate(ledger, project.folder, target);
    const skill = skillOrNull(text);
    const folder = dirname(path);
    const inLedger = dirname(folder) === `${ledger.dir}/drafts`;
    const problems = skillProblems(
      text,
      inLedger ? undefined : basename(folder),
      ledger.settings.scrub,
    );
    const missing = skill
      ? missingNeeds(host, text, project.folder)
      : { programs: [], servers: [] };
    const commands = !skill
      ? []
      : subject
      ? evidenceOf(text, subject)
      : evidenceFor(skill.commands, projectSource(ledger, project.keys).runs);
    return {
      path,
      name: skill?.name ?? "",
      candidate: subject?.id ?? null,
      ok: problems.length + missing.programs.length + missing.servers.length === 0,
      problems,
      warnings: (skill ? foreignFields(skill) : [])
        .map((field) =>
          `The field "${field}" is not in the Agent Skills format, so only some agents read it.`
        ),
      missing,
      commands: commands.map((each) => ({ ...each, command: ledger.scrub(each.command) })),
      questions: skill?.questions ?? [],
      findings: (skill && subject ? findingsIn(text, subject) : [])
        .filter(({ kind }) => isDraft || kind !== "name")
        .map((each) => ({ ...each, text: ledger.scrub(each.text) })),
    };
  });
}
