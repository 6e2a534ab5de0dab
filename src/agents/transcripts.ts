/** Reads any agent's transcript. The format is told from the content. @module */
import type { Session } from "../session/types.ts";
import type { Host } from "../system/host.ts";
import type { ReadOptions, StoredSession, TranscriptReader } from "./agent.ts";
import { partsOf } from "./reading/address.ts";
import { headOf } from "./reading/head.ts";
import { UnknownFormat } from "./reading/unknown_format.ts";
import type { AgentSetup } from "./setup.ts";
import { SETUPS } from "./setups.ts";

/** The longer head is read only when a huge first row hides what the shorter one should show. */
const HEAD_BYTES = [2 ** 14, 2 ** 22];

/** How Cursor's transcripts begin. They have no reader. */
const CURSOR = /^\s*\{"role": ?"user", ?"message"/;

/** `null` for an unknown format. Throws a `UserError` when the file cannot be read. */
export function agentOf(path: string): AgentSetup | null {
  const { file } = partsOf(path);
  for (const size of HEAD_BYTES) {
    const head = headOf(file, size);
    // Claude Code's rows vary most and are recognised most loosely, so it is tried last.
    const setup = SETUPS.findLast(({ history }) => history.recognises(head));
    if (setup) return setup;
  }
  return SETUPS.find(({ history }) => history.storeFile?.test(file)) ?? null;
}

/** For a file met in a folder, with a name that most often is not a transcript's. */
export function isTranscript(path: string): boolean {
  const history = agentOf(path)?.history;
  if (!history) return CURSOR.test(headOf(path, HEAD_BYTES[0]));
  return history.storeFile?.test(path) || (history.owns?.(headOf(path, HEAD_BYTES[1])) ?? true);
}

async function readerFor(path: string): Promise<TranscriptReader | undefined> {
  return await agentOf(path)?.history.reader();
}

/** `null` when the file holds no conversation of its own. */
export async function readTranscript(path: string, options: ReadOptions): Promise<Session | null> {
  const reader = await readerFor(path);
  if (reader) return await reader.read(path, options);
  const head = headOf(path, HEAD_BYTES[0]);
  if (head.trim() === "") return null;
  const guess = CURSOR.test(head) ? " (it seems to be from Cursor)" : "";
  const agents = SETUPS.map(({ agent }) => agent).join(", ");
  throw new UnknownFormat(path, `its format is unknown${guess}; name a transcript of ${agents}`);
}

/** Files that are read along with a transcript, such as those of its subagents. */
export async function companionsOf(path: string): Promise<string[]> {
  return partsOf(path).session ? [] : (await readerFor(path))?.companions?.(path) ?? [];
}

/** The sessions of a database; `null` for a file that is one transcript. */
export async function sessionsIn(path: string): Promise<StoredSession[] | null> {
  return await (await readerFor(path))?.sessionsIn?.(path) ?? null;
}

/** Where a session is whose hooks named no transcript. */
export async function locateSession(
  host: Host,
  agent: string,
  session: string,
): Promise<string | undefined> {
  const reader = await SETUPS.find((setup) => setup.agent === agent)?.history.reader();
  return await reader?.locate?.(host, session);
}

/** Whether the file shows a tool call in its agent's form. */
export function showsCalls(path: string): boolean {
  if (partsOf(path).session) return false;
  return agentOf(path)?.history.call.test(headOf(path, HEAD_BYTES[1])) ?? false;
}
