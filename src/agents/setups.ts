/** Lists the agents that `install` supports, and finds one by name. @module */
import { UsageError } from "../system/errors.ts";
import { CLAUDE_CODE_SETUP } from "./claude-code/settings.ts";
import { CODEX_SETUP } from "./codex/settings.ts";
import { GEMINI_SETUP } from "./gemini/settings.ts";
import type { AgentSetup } from "./setup.ts";

/** Every agent that can be wired. The first is the default. */
export const SETUPS: readonly AgentSetup[] = [CLAUDE_CODE_SETUP, CODEX_SETUP, GEMINI_SETUP];

/** The agent that `--agent` names, by its name or its program's; the default without one. */
export function setupNamed(name?: string): AgentSetup {
  const setup = SETUPS.find(({ agent, program }) => [agent, program, undefined].includes(name));
  if (setup) return setup;
  const names = SETUPS.map(({ agent }) => agent).join(", ");
  throw new UsageError(`There is no agent "${name}"; give --agent one of ${names}.`);
}
