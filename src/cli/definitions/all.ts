/** Every command, grouped as `--help` shows them. A command's code loads only when it is run. @module */
import type { Command } from "../command.ts";
import { START } from "./start.ts";
import { STATUS } from "./status.ts";
import { IMPORT_AND_MINE } from "./import_and_mine.ts";
import { REVIEW } from "./review.ts";
import { SYNC_AND_FORGET } from "./sync_and_forget.ts";
import { PIN } from "./pin.ts";
import { INSTALLED_SKILLS } from "./installed_skills.ts";
import { CORRECTIONS } from "./corrections.ts";
import { SETUP } from "./setup.ts";
import { DRAFTS } from "./drafts.ts";

/** Defined here, since it needs the list of all the commands. */
const COMPLETIONS: Command = {
  name: "completions",
  words: "SHELL",
  summary: "Print the completion script for bash, zsh or fish",
  details: "In bash, and in zsh after compinit: source <(skill-ledger completions SHELL)",
  example: "completions fish > ~/.config/fish/completions/skill-ledger.fish",
  load: async () => (await import("../commands/completions.ts")).completionsCommand(COMMANDS),
};

export const GROUPS: readonly [heading: string, commands: Command[]][] = [
  ["Begin", START],
  ["Gather", IMPORT_AND_MINE],
  ["Look", REVIEW],
  ["Decide", STATUS],
  ["Correct", CORRECTIONS],
  ["Make skills", DRAFTS],
  ["Keep skills", INSTALLED_SKILLS],
  ["Survive compaction", PIN],
  ["Share", SYNC_AND_FORGET],
  ["Set up", [...SETUP, COMPLETIONS]],
];

export const COMMANDS: readonly Command[] = GROUPS.flatMap(([, commands]) => commands);

function named(...names: string[]): Command[] {
  return names.map((name) => COMMANDS.find((command) => command.name === name)!);
}

/** What `--help` shows without `--all`. */
export const MAIN_GROUPS: typeof GROUPS = [
  ["Begin here", named("start", "web")],
  ["One step at a time", named("review", "draft", "adopt")],
  ["Set up", named("install", "sync", "doctor")],
];
