/** Reads the skills installed on this machine, in every tier, and finds one by name. @module */
import { basename, dirname, join, resolve } from "@std/path";
import { UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { readSkill, type Skill } from "../document/read.ts";
import { unescapeArguments } from "./arguments.ts";
import { documentAt, skillPlaces, type SkillsFolder, type Tier } from "./places.ts";

export {
  documentAt,
  type SkillsFolder,
  skillsFolders,
  type Tier,
  tierFolder,
  TIERS,
} from "./places.ts";

export interface Installed {
  /** Its folder's name, which is what agents call it. */
  name: string;
  folder: string;
  /** The agent's folder that it is in, or goes back to. */
  home: SkillsFolder;
  tier: Tier;
  text: string;
  /** Missing when its front matter cannot be read. */
  skill?: Skill;
  /** The same skill in the folders of other agents. */
  copies?: Installed[];
}

function skillAt(folder: string, home: SkillsFolder, tier: Tier): Installed | null {
  const text = documentAt(join(folder, "SKILL.md"));
  if (text === null) return null;
  const found = { name: basename(folder), folder, home, tier, text };
  try {
    return { ...found, skill: readSkill(unescapeArguments(text)) };
  } catch {
    return found;
  }
}

export function installedSkills(host: Host, folders: SkillsFolder[]): Installed[] {
  return skillPlaces(host, folders).flatMap(({ folder, home, tier }) =>
    skillAt(folder, home, tier) ?? []
  );
}

/** By name, or by the path of its folder where names repeat. The project here comes first. */
export function findSkill(host: Host, skills: Installed[], given: string): Installed {
  if (given.includes("/")) {
    const folder = resolve(host.cwd, given).replace(/\/SKILL\.md$/, "");
    const found = skills.find((each) =>
      [each, ...each.copies ?? []].some((copy) => copy.folder === folder)
    ) ??
      skillAt(folder, { path: dirname(folder) }, "hot");
    if (found) return found;
    throw new UserError(`There is no SKILL.md in ${folder}; name a skill's folder.`);
  }
  const named = skills.filter(({ name }) => name === given);
  const near = named.filter(({ home }) => `${host.cwd}/`.startsWith(`${home.checkout?.folder}/`));
  const [first, ...others] = near.length > 0 ? near : named;
  if (!first) {
    throw new UserError(`No skill is called "${given}"; \`skill-ledger lifecycle\` lists them.`);
  }
  if (others.length === 0) return first;
  const paths = [first, ...others].map(({ folder }) => folder).join(" or ");
  throw new UserError(`Several skills are called "${given}"; name one by its folder: ${paths}.`);
}
