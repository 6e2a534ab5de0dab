/** Moves an installed skill between the hot, cold and archived tiers. Agents load only hot ones. @module */
import { dirname, isAbsolute, join, relative } from "@std/path";
import { editsFolder } from "../../project/known_checkouts.ts";
import { UserError } from "../../system/errors.ts";
import { readCache, statOf, writeWhole } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { hashOf } from "../../text/hash.ts";
import { entryPath, foldersOf, isLink, realPath } from "./copies.ts";
import { moveFolder } from "./folder_files.ts";
import { type Installed, type Tier, tierFolder } from "./read_skills.ts";

export interface Move {
  from: string;
  to: string;
}

/** A stretch of time in which no agent could load the skill, in milliseconds. */
export interface Absence {
  from: number;
  /** Missing while it lasts. */
  to?: number;
}

function absencesFile(host: Host, { home, name }: Installed): string {
  return join(editsFolder(host, home.path), `${hashOf(name)}.absences.json`);
}

export function absencesOf(host: Host, skill: Installed): Absence[] {
  const stored = readCache<Absence[]>(absencesFile(host, skill));
  return Array.isArray(stored) ? stored : [];
}

/** For a skill that was shelved with no record, the absence counts from the start. */
function noteAbsence(host: Host, skill: Installed, tier: Tier): void {
  if (skill.tier !== "hot" && tier !== "hot") return;
  const all = absencesOf(host, skill);
  const open = all.find(({ to }) => to === undefined) ?? { from: 0 };
  const latest = tier === "hot" ? { ...open, to: Date.now() } : { from: Date.now() };
  writeWhole(absencesFile(host, skill), JSON.stringify([...all.filter(({ to }) => to), latest]));
}

/** A link is made anew where it goes, so that it still leads to the skill, wherever that now is. */
function moveAll(moves: readonly Move[]): void {
  const links = moves.filter(({ from }) => isLink(from))
    .map((move) => ({ ...move, real: realPath(move.from), typed: Deno.readLinkSync(move.from) }));
  const folders = moves.filter(({ from }) => !isLink(from));
  const moved = new Map(folders.map(({ from, to }) => [realPath(from), to]));
  for (const { from, to } of folders) moveFolder(from, to);
  for (const { from, to, real, typed } of links) {
    const target = realPath(moved.get(real) ?? real);
    Deno.mkdirSync(dirname(to), { recursive: true });
    Deno.symlinkSync(isAbsolute(typed) ? target : relative(realPath(dirname(to)), target), to);
    Deno.removeSync(from);
  }
}

/** Moves the skill's folder for every agent, if `apply`. Gives nothing when it is there already. */
export function moveToTier(host: Host, skill: Installed, tier: Tier, apply: boolean): Move[] {
  if (skill.tier === tier) return [];
  const folders = foldersOf(skill).filter(({ folder }, at, all) =>
    all.findIndex((each) => entryPath(each.folder) === entryPath(folder)) === at
  );
  const moves = folders.map(({ folder, home, name }) => (
    { from: folder, to: join(tierFolder(host, home, tier), name) }
  ));
  const taken = moves.find(({ to }) => statOf(to) || isLink(to));
  if (taken) {
    throw new UserError(`${taken.to} already exists; move or rename it, and run this again.`);
  }
  if (apply) {
    moveAll(moves);
    for (const each of folders) noteAbsence(host, each, tier);
  }
  return moves;
}
