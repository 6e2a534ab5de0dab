/** Reads the commands out of skills and guides, in the form that runs have them. @module */
import { sectionsOf } from "../document/sections.ts";
import { commandsOf } from "../document/commands.ts";
import type { Guide } from "./places.ts";
import type { Installed } from "./read_skills.ts";
import { keysOfCommand } from "./step_keys.ts";
import type { Passage } from "./written.ts";

function keysIn(commands: string[]): Set<string> {
  return new Set(commands.flatMap(keysOfCommand));
}

/** A long file of instructions mentions many commands in passing, so each section stands alone. */
function passagesOf({ kind, label, text, checkout }: Guide): Passage[] {
  const sections = sectionsOf(text);
  if (kind === "command") return [{ where: label, keys: keysIn(commandsOf(sections)), checkout }];
  return sections.map((section) => ({
    where: section.heading ? `${label}, under "${section.heading}"` : label,
    keys: keysIn(commandsOf([section])),
    checkout,
  }));
}

export function passagesIn(skills: Installed[], guides: Guide[]): Passage[] {
  return [
    ...skills.map((skill) => ({
      where: `the skill ${skill.name}`,
      skill,
      keys: keysIn(skill.skill?.commands ?? []),
      checkout: skill.home.checkout,
    })),
    ...guides.flatMap(passagesOf),
  ];
}
