/** The table of agents. Each is a folder here, with a `setup.ts` and a `payload.ts`. @module */
import { UsageError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { CLAUDE_CODE_SETUP } from "./claude-code/setup.ts";
import { CODEX_SETUP } from "./codex/setup.ts";
import { COPILOT_SETUP } from "./copilot/setup.ts";
import { GEMINI_SETUP } from "./gemini/setup.ts";
import { OPENCODE_SETUP } from "./opencode/setup.ts";
import { PI_SETUP } from "./pi/setup.ts";
import type { AgentSetup } from "./setup.ts";

/** The first is the default. */
export const SETUPS: readonly AgentSetup[] = [
  CLAUDE_CODE_SETUP,
  CODEX_SETUP,
  GEMINI_SETUP,
  COPILOT_SETUP,
  OPENCODE_SETUP,
  PI_SETUP,
];

/** Cursor has no set-up: it runs the hooks of Claude Code, and its history is not read. */
export const HOOK_AGENT_NAMES: readonly string[] = [...SETUPS.map(({ agent }) => agent), "cursor"];

/** Where every agent keeps its history on this machine. */
export function historyFolders(host: Host): string[] {
  return SETUPS.flatMap(({ history }) => history.folders(host));
}

/** The agent that `--agent` names, by its name or its program's; the default without one. */
export function setupNamed(name?: string): AgentSetup {
  const setup = SETUPS.find(({ agent, program }) => [agent, program, undefined].includes(name));
  if (setup) return setup;
  const names = SETUPS.map(({ agent }) => agent).join(", ");
  throw new UsageError(`There is no agent "${name}"; give --agent one of ${names}.`);
}
