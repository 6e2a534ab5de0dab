/** Names, flags and help of the commands that install skills and look after them. @module */
import { APPLY_FLAG, type Command, type Flag, JSON_FLAG } from "../command.ts";

const WHERE: Record<string, Flag> = {
  "project-root": { value: "DIR", help: "Act as if run in this project" },
  "skills-dir": { value: "DIR", help: "Look only in this folder of skills" },
};

export const INSTALLED_SKILLS: Command[] = [
  {
    name: "adopt",
    words: "ID",
    summary: "Install a promoted candidate's draft, or a rule, where your agent loads it",
    details:
      "Run it again to install a newer draft. A skill that you edited is never overwritten. " +
      "A rule goes into a marked block of the agent's instructions, such as AGENTS.md.",
    flags: {
      project: { value: "DIR", optional: true, help: "For this project; the default" },
      user: { help: "For you, in every project" },
      agent: {
        value: "NAME",
        many: true,
        help: "For these agents; the default is those that did its runs",
      },
      remove: { help: "Take it out again" },
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: "adopt 3fa91c07 --project --apply",
    load: () => import("../commands/adopt.ts"),
  },
  {
    name: "lifecycle",
    words: "[NAME]",
    summary: "List your skills with their uses, misses, drift and staleness",
    flags: {
      ...WHERE,
      verbose: { short: "v", help: "Also give paths and each miss" },
      json: JSON_FLAG,
    },
    example: "lifecycle -v",
    load: () => import("../commands/lifecycle.ts"),
  },
  {
    name: "tier",
    words: "NAME TIER",
    summary: "Move a skill between hot, cold and archived",
    details:
      "Agents load only hot skills. The others wait in the data folder, and go back where they were.",
    flags: { ...WHERE, apply: APPLY_FLAG, json: JSON_FLAG },
    example: "tier release-npm cold --apply",
    load: () => import("../commands/tier.ts"),
  },
  {
    name: "edit-skill",
    words: "NAME",
    summary: "Have your agent propose an edit to a skill, then accept, discard or undo it",
    details: "Name the skill or its folder. With no flag it shows the proposal that waits.",
    flags: {
      instruction: { value: "TEXT", help: "Ask the agent for this change" },
      "from-failures": { help: "Propose what failed under it, with the fixes, as pitfalls" },
      accept: { help: "Write the proposal into the skill" },
      discard: { help: "Drop the proposal" },
      undo: { help: "Take back the last accepted edit" },
      project: { value: "DIR", help: "Act as if run in this project" },
      timeout: { value: "SECONDS", help: "How long to wait for the agent" },
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: 'edit-skill release-npm --instruction "Use pnpm" --apply',
    load: () => import("../commands/edit_skill.ts"),
  },
  {
    name: "reconcile",
    summary: "Find promoted candidates that have no skill; exit 1 if there are any",
    flags: { ...WHERE, json: JSON_FLAG },
    example: "reconcile",
    load: () => import("../commands/reconcile.ts"),
  },
  {
    name: "bundle",
    summary: "Export your skills as a plugin or as zips",
    details: "It takes your own skills and those of the project here.",
    flags: {
      out: { value: "DIR", help: "A new or empty folder to write to" },
      format: { value: "NAME", help: "plugin (the default), or upload for one zip a skill" },
      "name-filter": { value: "TEXT", help: "Only skills with this in their name" },
      "include-cold": { help: "Cold skills too" },
      "plugin-name": { value: "NAME", help: "The default is my-skills" },
      "plugin-version": { value: "VERSION", help: "The default is 0.1.0" },
      description: { value: "TEXT", help: "The plugin's description" },
      "with-commands": { help: "Put skill-ledger's slash commands in the plugin" },
      zip: { help: "Write the plugin as one zip" },
      ...WHERE,
      json: JSON_FLAG,
    },
    example: "bundle --out team-skills --plugin-name shop",
    load: () => import("../commands/bundle.ts"),
  },
];
