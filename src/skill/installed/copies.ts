/** Tells when the folders of several agents hold one skill, as copies or through links. @module */
import { basename, dirname, join } from "@std/path";
import { statOf } from "../../system/files.ts";
import { unescapeArguments } from "./arguments.ts";
import type { Installed } from "./read_skills.ts";

/** Where a path leads through any links, also when its last parts do not exist yet. */
export function realPath(path: string): string {
  return statOf(path) ? Deno.realPathSync(path) : join(realPath(dirname(path)), basename(path));
}

export function isLink(path: string): boolean {
  try {
    return Deno.lstatSync(path).isSymlink;
  } catch {
    return false;
  }
}

/** The same for two paths to one entry of a folder, even if that entry is a link. */
export function entryPath(path: string): string {
  return join(realPath(dirname(path)), basename(path));
}

function isSameSkill(one: Installed, other: Installed): boolean {
  return one.name === other.name && one.tier === other.tier &&
    one.home.checkout?.folder === other.home.checkout?.folder &&
    unescapeArguments(one.text) === unescapeArguments(other.text);
}

/** Each skill once, with its other folders as `copies`. */
export function withCopies(skills: readonly Installed[]): Installed[] {
  const firsts: Installed[] = [];
  for (const skill of skills) {
    const first = firsts.find((each) => isSameSkill(each, skill));
    if (first) first.copies!.push(skill);
    else firsts.push({ ...skill, copies: [] });
  }
  return firsts;
}

export function foldersOf(skill: Installed): Installed[] {
  return [skill, ...skill.copies ?? []];
}
