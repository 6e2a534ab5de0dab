/** Moves an installed skill between the hot, cold and archived tiers. Agents load only hot ones. @module */
import { join } from "@std/path";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { moveFolder } from "./folder_files.ts";
import { type Installed, type Tier, tierFolder } from "./scan.ts";

/** Moves the skill's whole folder, if `apply`. Gives where it goes, or `null` when it is there. */
export function moveToTier(
  host: Host,
  skill: Installed,
  tier: Tier,
  apply: boolean,
): string | null {
  if (skill.tier === tier) return null;
  const target = join(tierFolder(host, skill.home, tier), skill.name);
  if (statOf(target)) {
    throw new UserError(`${target} already exists; move or rename it, and run this again.`);
  }
  if (Deno.lstatSync(skill.folder).isSymlink && !Deno.readLinkSync(skill.folder).startsWith("/")) {
    throw new UserError(
      `${skill.folder} is a relative link, which a move would break; make it absolute, or remove it.`,
    );
  }
  if (apply) moveFolder(skill.folder, target);
  return target;
}
