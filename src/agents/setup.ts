/** The interface that tells where an agent keeps its history, settings, skills and rules. @module */
import { resolve } from "@std/path";
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import type { History } from "./agent.ts";

/** A project's folder, or `null` for the user's own set-up. */
export type Scope = string | null;

/** The names of the files in which an agent finds standing instructions. */
export interface InstructionNames {
  /** The one that is made when there is none. */
  usual: string;
  /** The agent reads this in the usual one's place, when it has any text. */
  override?: string;
  /** The agent reads this only while the usual one is missing, so making that would hide it. */
  fallback?: string;
  /** It reads these too. The first is shared with the team, as the usual one is. */
  others?: string[];
  /** It follows `@path` to other files. */
  hasImports: boolean;
}

export interface AgentSetup {
  /** The agent's name, as in `--agent`, which is also the name of its folder here. */
  agent: string;
  /** Its name for people. */
  label: string;
  /** The name of its executable. */
  program: string;
  /** Its own folder, which holds the user's settings and instructions. */
  folder(host: Host): string;
  history: History;
  /** They are in the project's folder, or for the user in the agent's. */
  instructions(host: Host, scope: Scope): InstructionNames;
  /** The events to wire. `--light` leaves out those that fire for every tool call. */
  events: readonly { name: string; perTool?: boolean; mostSeconds?: number }[];
  /** Whether it takes `"async": true`, and then runs the hook of a tool call without waiting. */
  hasBackgroundHooks?(host: Host): boolean;
  /** As it exits, it sends such hooks SIGTERM, and waits a moment for those that ignore it. */
  waitsAfterSignal?: boolean;
  /** The events that `--pin` wires, where hooks can steer the agent's compaction. */
  pinEvents?: readonly { name: string; matcher?: string }[];
  /** How many of the agent's timeout units make a second. */
  unitsPerSecond: number;
  /**
   * For an agent that takes a plugin in place of hooks: its JavaScript, which sends each of the
   * events with `tell(event, session, folder, transcript)`. The settings file is then that plugin.
   */
  plugin?: string;
  /** The settings files that the agent reads. `install` writes the first. */
  settingsFiles(host: Host, scope: Scope): string[];
  skillsFolder(host: Host, scope: Scope): string;
  /** Further folders that it loads skills from, and that nothing is installed in for it. */
  alsoLoads?(host: Host, scope: Scope): string[];
  /** The files of JSON, the user's and a project's, in which it lists its MCP servers. */
  serverFiles?(host: Host, project: string): string[];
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
  const folder = host.env[variable]?.replace(/^~(?=\/)/, () => host.home);
  return folder ? resolve(host.cwd, folder) : undefined;
}
