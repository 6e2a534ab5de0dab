/** The interface that tells `install` and `doctor` where an agent keeps its settings. @module */
import { resolve } from "@std/path";
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";

/** A project's folder, or `null` for the user's own set-up. */
export type Scope = string | null;

export interface AgentSetup {
  /** The agent's name, as in `--agent`. */
  agent: string;
  /** Its name for people. */
  label: string;
  /** The name of its executable. */
  program: string;
  /** The events to wire. `--light` leaves out those that fire for every tool call. */
  events: readonly { name: string; perTool?: boolean; mostSeconds?: number }[];
  /** The events that `--pin` wires, where hooks can steer the agent's compaction. */
  pinEvents?: readonly { name: string; matcher?: string }[];
  /** How many of the agent's timeout units make a second. */
  unitsPerSecond: number;
  /** The settings files that the agent reads. `install` writes the first. */
  settingsFiles(host: Host, scope: Scope): string[];
  skillsFolder(host: Host, scope: Scope): string;
  /** Further folders that it loads skills from, and that nothing is installed in for it. */
  alsoLoads?(host: Host, scope: Scope): string[];
  /** It puts a skill's arguments in place of `$0`, `$1` and `$ARGUMENTS` in the skill's text. */
  fillsArguments?: boolean;
  /** Where slash commands go, for an agent that can run ours. */
  commandsFolder?(host: Host, scope: Scope): string;
  /** The setting that switches every hook off, as a dotted path, and the value that does so. */
  offSwitch?: { path: string; value: boolean };
  /** It reads comments in its settings. */
  takesComments?: boolean;
  /** For an agent that runs a hook only once the user has trusted it: whether any in the file is. */
  trusts?(host: Host, settingsFile: string): boolean;
  /** What the user must do before new hooks run. */
  afterInstall: string;
  /** What to do when sessions ran and no hook did. */
  whenSilent: string;
}

export function homeFolder(host: Host, label: string): string {
  if (host.home) return host.home;
  throw new UserError(`Cannot find ${label}'s folder: HOME is not set; set it.`);
}

/** The folder that a variable names, if it is set. */
export function movedFolder(host: Host, variable: string): string | undefined {
  const folder = host.env[variable];
  return folder ? resolve(host.cwd, folder) : undefined;
}
