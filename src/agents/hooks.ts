/** Picks the payload reader for the agent that called the hook, and loads only that. @module */
import type { PayloadReader } from "./agent.ts";

export interface HookAgent {
  name: string;
  readPayload: PayloadReader;
  /** The variable that names the folder where the session began. */
  startFolderVariable?: string;
}

export const DEFAULT_AGENT = "claude-code";

const AGENTS = new Map<string, [() => Promise<{ readPayload: PayloadReader }>, string?]>([
  [DEFAULT_AGENT, [() => import("./claude-code/payload.ts"), "CLAUDE_PROJECT_DIR"]],
  ["codex", [() => import("./codex/payload.ts")]],
  ["gemini", [() => import("./gemini/payload.ts"), "GEMINI_PROJECT_DIR"]],
  ["cursor", [() => import("./cursor/payload.ts"), "CURSOR_PROJECT_DIR"]],
]);

export const HOOK_AGENT_NAMES: readonly string[] = [...AGENTS.keys()];

/** Cursor runs the hooks in Claude Code's settings, so it is told by its payload. */
export async function hookAgent(
  flag: string | undefined,
  payload: Record<string, unknown>,
): Promise<HookAgent> {
  const given = flag === "claude" ? DEFAULT_AGENT : flag ?? DEFAULT_AGENT;
  const isCursor = given === DEFAULT_AGENT && (payload.cursor_version || payload.conversation_id);
  const name = isCursor ? "cursor" : given;
  const [load, startFolderVariable] = AGENTS.get(name) ?? [];
  if (!load) throw new Error(`--agent must be one of ${HOOK_AGENT_NAMES.join(", ")}`);
  return { name, readPayload: (await load()).readPayload, startFolderVariable };
}
