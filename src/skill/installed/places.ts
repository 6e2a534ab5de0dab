/** Where skills, slash commands and instructions are kept. Finding them loads no parser. @module */
import { basename, join, relative } from "@std/path";
import { SETUPS } from "../../agents/setups.ts";
import type { Checkout } from "../../project/known_checkouts.ts";
import { hashOf } from "../../text/hash.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { readText } from "../../system/text_file.ts";

/** Agents load only what is hot. */
export const TIERS = ["hot", "cold", "archived"] as const;
export type Tier = typeof TIERS[number];

export interface SkillsFolder {
  path: string;
  /** Missing for the user's own folder. */
  checkout?: Checkout;
}

/** A slash command, or a file of instructions. */
export interface Guide {
  kind: "command" | "instructions";
  /** As in `the command /ship` or `CLAUDE.md`. */
  label: string;
  text: string;
  /** Missing for the user's own, which hold in every project. */
  checkout?: Checkout;
}

const MOST_BYTES = 2 ** 20;

/** `undefined` stands for the user's own set-up, which a machine with no HOME lacks. */
function scopesOf(host: Host, checkouts: Checkout[]): (Checkout | undefined)[] {
  return host.home ? [undefined, ...checkouts] : checkouts;
}

/** The user's folders of every agent, and those of the checkouts. */
export function skillsFolders(host: Host, checkouts: Checkout[]): SkillsFolder[] {
  const all = scopesOf(host, checkouts).flatMap((checkout) =>
    SETUPS.flatMap((setup) => {
      const scope = checkout?.folder ?? null;
      return [setup.skillsFolder(host, scope), ...setup.alsoLoads?.(host, scope) ?? []];
    }).map((path) => ({ path, checkout }))
  );
  return all.filter(({ path }, index) => all.findIndex((each) => each.path === path) === index);
}

/** Where the skills of one agent's folder are kept in a tier. */
export function tierFolder(host: Host, home: SkillsFolder, tier: Tier): string {
  return tier === "hot" ? home.path : join(host.root, "shelves", tier, hashOf(home.path));
}

/** The file's text, or `null` when it is missing, unreadable or over 1 MiB. */
export function documentAt(path: string): string | null {
  try {
    const info = statOf(path);
    return info?.isFile && info.size <= MOST_BYTES ? readText(path) : null;
  } catch {
    return null;
  }
}

/** A folder that cannot be read counts as empty, so that it does not stop `review`. */
function pathsIn(folder: string): string[] {
  try {
    return entriesOf(folder).map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

/** The folders that may each hold a skill, in every tier. */
export function skillPlaces(
  host: Host,
  folders: SkillsFolder[],
): { folder: string; home: SkillsFolder; tier: Tier }[] {
  return folders.flatMap((home) =>
    TIERS.flatMap((tier) => {
      const path = tierFolder(host, home, tier);
      return pathsIn(path).map((folder) => ({ folder, home, tier }));
    })
  );
}

function guidesOf(host: Host, checkout?: Checkout): Guide[] {
  const read = (kind: Guide["kind"], path: string, label: string): Guide[] => {
    const text = documentAt(path);
    return text ? [{ kind, label, text, checkout }] : [];
  };
  const commands = SETUPS.flatMap((setup) =>
    setup.commandsFolder?.(host, checkout?.folder ?? null) ?? []
  )
    .flatMap(pathsIn)
    // Our own commands hold nobody's procedure.
    .filter((path) => path.endsWith(".md") && !basename(path).startsWith("skill-ledger-"))
    .flatMap((path) => read("command", path, `the command /${basename(path, ".md")}`));
  const files = SETUPS.flatMap((setup) => {
    const { usual, override, others = [] } = setup.instructions(host, checkout?.folder ?? null);
    return [usual, override ?? [], others].flat()
      .map((name) => join(checkout?.folder ?? setup.folder(host), name));
  });
  const instructions = [...new Set(files)].flatMap((path) => {
    const label = checkout ? relative(checkout.folder, path) : `~/${relative(host.home, path)}`;
    return read("instructions", path, label);
  });
  return [...commands, ...instructions];
}

/** The user's own, and those of the checkouts. */
export function guidesIn(host: Host, checkouts: Checkout[]): Guide[] {
  return scopesOf(host, checkouts).flatMap((checkout) => guidesOf(host, checkout));
}
