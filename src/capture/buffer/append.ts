/**
 * A session's events, one JSON line each, until they are folded. Hooks append without a lock and
 * never read the file, so an event costs the same however many came before it.
 *
 * In `sessions/`: `<key>.jsonl` is appended to, `<key>.<number>.taken` was set aside by a worker,
 * and `<key>.held` says why the session waits.
 *
 * @module
 */
import type { HookEvent } from "../../agents/agent.ts";
import { statOf } from "../../system/files.ts";
import { dataFolder, type Host } from "../../system/host.ts";

/** Past this size a buffer takes only the session's start and end; the transcript has the rest. */
export const BUFFER_BYTES = 32 * 1024 * 1024;

export type BufferedEvent = HookEvent & {
  agent: string;
  at: string;
  /** The same in both copies of a line that was written twice. */
  line: string;
  /** The hook's process, which tells when it was started. */
  pid?: number;
};

export function sessionsFolder(host: Host): string {
  return `${host.root}/sessions`;
}

/** A file name for a session. An id comes from outside, so any but a plain one is hashed (FNV-1a). */
export function keyOf(session: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,79}$/.test(session)) return session;
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(session)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `_${hash.toString(16)}`;
}

export function bufferPath(host: Host, key: string): string {
  return `${sessionsFolder(host)}/${key}.jsonl`;
}

/** Appends in one write, and says whether the file still had its name afterwards. */
function appendOnce(path: string, bytes: Uint8Array): boolean {
  const file = Deno.openSync(path, { append: true, create: true, mode: 0o600 });
  try {
    if (file.writeSync(bytes) < bytes.length) throw new Error(`no room left for ${path}`);
    return file.statSync().ino === statOf(path)?.ino;
  } finally {
    file.close();
  }
}

export function appendEvent(host: Host, agent: string, event: HookEvent): void {
  const path = bufferPath(host, keyOf(event.session));
  const size = statOf(path)?.size ?? 0;
  if (size >= BUFFER_BYTES && event.event !== "start" && event.event !== "end") return;
  if (size === 0) dataFolder(host, "sessions");
  const line = Math.random().toString(36).slice(2);
  const buffered: BufferedEvent = {
    ...event,
    agent,
    at: new Date().toISOString(),
    line,
    pid: Deno.pid,
  };
  // The newline in front keeps this event apart from one that a crash cut short.
  const bytes = new TextEncoder().encode(`\n${JSON.stringify(buffered)}`);
  // A worker that took the file meanwhile may have read it too early, so write to the new one too.
  for (let tries = 0; tries < 100; tries++) if (appendOnce(path, bytes)) return;
}
