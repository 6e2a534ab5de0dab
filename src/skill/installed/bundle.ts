/** Exports skills as a Claude Code plugin, or as one zip for each. @module */
import { join } from "@std/path";
import { zipSync } from "fflate";
import { findSecrets } from "../../session/scrub/scrub.ts";
import { UserError } from "../../system/errors.ts";
import { entriesOf, statOf, writeWhole } from "../../system/files.ts";
import { isSkillName, NAME_RULE, skillProblems } from "../document/read.ts";
import { filesIn, type FolderFile } from "./folder_files.ts";
import type { Installed } from "./read_skills.ts";
import { decodeText } from "../../system/text_file.ts";

export interface Plugin {
  name: string;
  version: string;
  description: string;
  /** Slash commands to ship along. */
  commands: FolderFile[];
}

function below(folder: string, files: FolderFile[]): FolderFile[] {
  return files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}

function zipOf(name: string, files: FolderFile[]): FolderFile {
  const UNIX = 3;
  const entries = files.map((
    { path, bytes, mode },
  ) => [path, [bytes, { os: UNIX, attrs: (0o100000 | mode) << 16 }]]);
  return { path: `${name}.zip`, bytes: zipSync(Object.fromEntries(entries)), mode: 0o644 };
}

/** A bundle is made to be handed on, so nothing in it may hold a secret. */
function checked(files: FolderFile[], where: string, patterns: readonly string[]): FolderFile[] {
  for (const { path, bytes } of files) {
    const [secret] = findSecrets(decodeText(bytes), patterns);
    if (!secret) continue;
    throw new UserError(
      `Line ${secret.line} of ${where}/${path} holds what looks like a secret (${secret.kind}); remove it first.`,
    );
  }
  return files;
}

function filesOf(skill: Installed, patterns: readonly string[]): FolderFile[] {
  const [problem] = skillProblems(skill.text, skill.name, patterns);
  if (problem) throw new UserError(`${skill.folder} is no valid skill. ${problem}`);
  return below(skill.name, checked(filesIn(skill.folder), skill.folder, patterns));
}

/** One skill may be installed for several agents. Two different ones cannot share a name. */
function distinct(skills: Installed[]): Installed[] {
  const byName = new Map<string, Installed>();
  for (const skill of skills) {
    const other = byName.get(skill.name) ?? skill;
    if (other.text !== skill.text) {
      throw new UserError(
        `${other.folder} and ${skill.folder} differ but share a name; choose with --skills-dir.`,
      );
    }
    byName.set(skill.name, other);
  }
  return [...byName.values()];
}

export function zipBundle(skills: Installed[], patterns: readonly string[]): FolderFile[] {
  return distinct(skills).map((skill) => zipOf(skill.name, filesOf(skill, patterns)));
}

export function pluginBundle(
  skills: Installed[],
  { commands, ...manifest }: Plugin,
  { patterns, zip }: { patterns: readonly string[]; zip: boolean },
): FolderFile[] {
  if (!isSkillName(manifest.name)) throw new UserError(`The plugin's name must be ${NAME_RULE}.`);
  const bytes = new TextEncoder().encode(`${JSON.stringify(manifest, null, 2)}\n`);
  const files = [
    { path: ".claude-plugin/plugin.json", bytes, mode: 0o644 },
    ...below("skills", distinct(skills).flatMap((skill) => filesOf(skill, patterns))),
    ...below("commands", checked(commands, "commands", patterns)),
  ];
  return zip ? [zipOf(manifest.name, files)] : files;
}

/** Never overwrites: the folder must be new or empty. */
export function writeBundle(folder: string, files: FolderFile[]): void {
  if (statOf(folder)?.isDirectory === false || entriesOf(folder).length > 0) {
    throw new UserError(`${folder} is not empty; give --out a new or empty folder.`);
  }
  for (const { path, bytes, mode } of files) writeWhole(join(folder, path), bytes, { mode });
}
