/** Reads any agent's transcript. The format is told from the content, never from the name. @module */
import type { Session } from "../session/types.ts";
import { UserError } from "../system/errors.ts";
import type { ReadOptions, TranscriptReader } from "./agent.ts";
import { CLAUDE_CODE } from "./claude-code/transcript/read.ts";
import { CODEX } from "./codex/transcript.ts";
import { GEMINI } from "./gemini/transcript.ts";
import { headOf } from "./reading/head.ts";

/** Claude Code's rows vary most and are recognised most loosely, so it is tried last. */
export const READERS: readonly TranscriptReader[] = [CODEX, GEMINI, CLAUDE_CODE];

/** The longer head is read only when a huge first row hides what the shorter one should show. */
const HEAD_BYTES = [2 ** 14, 2 ** 22];

/** How the transcripts begin of agents that have no reader. */
const UNREAD_AGENTS: readonly [name: string, start: RegExp][] = [
  ["Copilot CLI", /^\s*\{[^{}]{0,200}"type": ?"session\.start"/],
  ["OpenCode", /^\s*\{\s*"info": ?\{\s*"id": ?"ses_/],
  ["pi", /^\s*\{"type": ?"session", ?"version"/],
  ["Cursor", /^\s*\{"role": ?"user", ?"message"/],
];

const CALL = /"type": ?"(?:\w{0,20}tool_use|\w{1,20}_call|CommandExecution)"|"toolCalls": ?\[\s*\{/;

/** `null` for an unknown format. Throws a `UserError` when the file cannot be read. */
export function readerFor(path: string): TranscriptReader | null {
  for (const size of HEAD_BYTES) {
    const head = headOf(path, size);
    const reader = READERS.find((reader) => reader.recognises(head));
    if (reader) return reader;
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
    const agents = READERS.map(({ agent }) => agent).join(", ");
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
  const reader = readerFor(path);
  if (reader) return await reader.read(path, options);
  if (headOf(path, HEAD_BYTES[0]).trim() === "") return null;
  throw new UnknownFormat(path);
}

/** Whether the file shows a tool call in the form of any agent that is read. */
export function showsCalls(path: string): boolean {
  const head = headOf(path, HEAD_BYTES[1]);
  // Claude Code starts such a subagent only to fill a cache.
  return CALL.test(head) && !/"(?:content|text)": ?"Warmup"/.test(head);
}
