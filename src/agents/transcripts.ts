/** Reads any agent's transcript. The format is told from the content, never from the name. @module */
import type { Session } from "../session/types.ts";
import { UserError } from "../system/errors.ts";
import type { ReadOptions } from "./agent.ts";
import { headOf } from "./reading/head.ts";
import type { AgentSetup } from "./setup.ts";
import { SETUPS } from "./setups.ts";

/** The longer head is read only when a huge first row hides what the shorter one should show. */
const HEAD_BYTES = [2 ** 14, 2 ** 22];

/** How the transcripts begin of agents that have no reader. */
const UNREAD_AGENTS: readonly [name: string, start: RegExp][] = [
  ["Copilot CLI", /^\s*\{[^{}]{0,200}"type": ?"session\.start"/],
  ["OpenCode", /^\s*\{\s*"info": ?\{\s*"id": ?"ses_/],
  ["pi", /^\s*\{"type": ?"session", ?"version"/],
  ["Cursor", /^\s*\{"role": ?"user", ?"message"/],
];

/** `null` for an unknown format. Throws a `UserError` when the file cannot be read. */
export function agentOf(path: string): AgentSetup | null {
  for (const size of HEAD_BYTES) {
    const head = headOf(path, size);
    // Claude Code's rows vary most and are recognised most loosely, so it is tried last.
    const setup = SETUPS.findLast(({ history }) => history.recognises(head));
    if (setup) return setup;
  }
  return null;
}

/** The other agent whose transcript this seems to be, if any. */
export function unreadAgentOf(path: string): string | undefined {
  const head = headOf(path, HEAD_BYTES[0]);
  return UNREAD_AGENTS.find(([, start]) => start.test(head))?.[0];
}

export class UnknownFormat extends UserError {
  constructor(path: string) {
    const agent = unreadAgentOf(path);
    const agents = SETUPS.map(({ agent }) => agent).join(", ");
    super(
      `Cannot read ${path}: its format is unknown${
        agent ? ` (it seems to be from ${agent})` : ""
      }; ` +
        `name a transcript of ${agents}.`,
    );
  }
}

/** `null` when the file holds no conversation of its own. */
export async function readTranscript(path: string, options: ReadOptions): Promise<Session | null> {
  const reader = await agentOf(path)?.history.reader();
  if (reader) return await reader.read(path, options);
  if (headOf(path, HEAD_BYTES[0]).trim() === "") return null;
  throw new UnknownFormat(path);
}

/** Files that are read along with a transcript, such as those of its subagents. */
export async function companionsOf(path: string): Promise<string[]> {
  return (await agentOf(path)?.history.reader())?.companions?.(path) ?? [];
}

/** Whether the file shows a tool call in its agent's form. */
export function showsCalls(path: string): boolean {
  return agentOf(path)?.history.call.test(headOf(path, HEAD_BYTES[1])) ?? false;
}
