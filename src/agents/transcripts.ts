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

/** `null` for an unknown format. Throws a `UserError` when the file cannot be read. */
export function readerFor(path: string): TranscriptReader | null {
  for (const size of HEAD_BYTES) {
    const head = headOf(path, size);
    const reader = READERS.find((reader) => reader.recognises(head));
    if (reader) return reader;
  }
  return null;
}

/** `null` when the file holds no conversation of its own. */
export async function readTranscript(path: string, options: ReadOptions): Promise<Session | null> {
  const reader = readerFor(path);
  if (reader) return await reader.read(path, options);
  if (headOf(path, HEAD_BYTES[0]).trim() === "") return null;
  const agents = READERS.map(({ agent }) => agent).join(", ");
  throw new UserError(
    `Cannot read ${path}: its format is unknown; name a transcript of ${agents}.`,
  );
}
