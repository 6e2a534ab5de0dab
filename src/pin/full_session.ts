/** Reads a session with all the text that pinning needs, and finds a folder's latest one. @module */
import { withExtraTexts } from "../agents/claude-code/transcript/full_text.ts";
import { CLAUDE_CODE_SETUP } from "../agents/claude-code/setup.ts";
import type { ReadOptions } from "../agents/agent.ts";
import { partsOf } from "../agents/reading/address.ts";
import { historyFolders } from "../agents/setups.ts";
import { readTranscript } from "../agents/transcripts.ts";
import type { FullTurn } from "../memory/types.ts";
import type { Session } from "../session/types.ts";
import { UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { bySession, findSources } from "../capture/import/sources.ts";
import { findCheckout, isInside, realPathOf } from "../project/git_checkout.ts";
import { withRelativePaths } from "../capture/fold/relative_paths.ts";

export interface FullSession extends Session {
  turns: FullTurn[];
}

function withSummaries({ turns, compactions }: Session): FullTurn[] {
  return turns.map((turn, index) => ({
    ...turn,
    extraTexts: compactions.filter(({ turns: begun }) => Math.max(0, begun - 1) === index)
      .map(({ summary }) => ({ from: "summary", text: summary })),
  }));
}

/**
 * `null` when the file holds no conversation, or none that is wanted. Files are named relative to
 * the session's folder, while commands and errors stay word for word.
 */
export async function readFullSession(
  path: string,
  options: ReadOptions,
  isWanted: (session: Session) => boolean = () => true,
): Promise<FullSession | null> {
  const session = await readTranscript(path, options);
  if (!session || !isWanted(session)) return null;
  const full = session.agent === CLAUDE_CODE_SETUP.agent
    ? await withExtraTexts(path, session, options.scrub)
    : withSummaries(session);
  const relative = withRelativePaths(full, { folder: session.cwd, home: "" });
  const turns = full.map((turn, index) => ({
    ...turn,
    steps: turn.steps.map((step, at) => step.kind === "shell" ? step : relative[index].steps[at]),
  }));
  return { ...session, turns };
}

export async function sessionIn(path: string, options: ReadOptions): Promise<FullSession> {
  const session = await readFullSession(path, options);
  if (session) return session;
  throw new UserError(`${path} holds no conversation; name the transcript of a session.`);
}

export function agentFolders(host: Host): string[] {
  return historyFolders(host);
}

/**
 * The transcript of the session that runs this command, else the latest one that began in this
 * folder, or above it within the same checkout.
 */
export async function latestTranscript(host: Host, { scrub }: ReadOptions): Promise<string> {
  const here = realPathOf(host.cwd);
  const top = findCheckout(here, host.home)?.top ?? here;
  const sources = (await bySession(findSources(agentFolders(host), () => {})))
    .filter(({ path }) => !path.includes("/subagents/")).sort((a, b) => b.time - a.time);
  const running = sources.find(({ path }) =>
    path.endsWith(`/${host.env.CLAUDE_CODE_SESSION_ID}.jsonl`)
  );
  if (running) return running.path;
  for (const { path } of sources) {
    if (!mayBeginIn(path, top)) continue;
    const session = await readTranscript(path, { scrub, warn: () => {} }).catch(() => null);
    const start = session?.cwd && realPathOf(session.cwd);
    if (start && isInside(here, start) && isInside(start, top)) return path;
  }
  throw new UserError(`No session began in ${host.cwd}; name one with --transcript FILE.`);
}

/** Most transcripts name their folder near the start, which spares reading those of others. */
function mayBeginIn(path: string, top: string): boolean {
  if (partsOf(path).session) return true;
  try {
    const cwd = /"cwd": ?("[^"\\]{1,1000}")/.exec(headOf(path))?.[1];
    return !cwd || isInside(realPathOf(JSON.parse(cwd)), top);
  } catch {
    return false;
  }
}

function headOf(path: string): string {
  const file = Deno.openSync(path);
  try {
    const bytes = new Uint8Array(2 ** 16);
    return new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
  } finally {
    file.close();
  }
}
