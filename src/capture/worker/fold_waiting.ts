/** Stores one buffered session and deletes its buffer, or holds it for a retry. @module */
import { partsOf } from "../../agents/reading/address.ts";
import { locateSession, readTranscript } from "../../agents/transcripts.ts";
import type { Engine } from "../../detect/engine.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import type { Session } from "../../session/types.ts";
import { messageOf } from "../../system/errors.ts";
import { removeIfThere, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { faultText, logFault, markTime } from "../../system/log.ts";
import { readSettings, type Settings } from "../../system/settings.ts";
import type { BufferedEvent } from "../buffer/append.ts";
import { readEvents, takeBuffers, type Waiting } from "../buffer/waiting.ts";
import { mergeBuffer } from "../buffer/merge.ts";
import { sessionOfEvents } from "../buffer/to_session.ts";
import { isCaptured } from "../folder_filter.ts";
import { foldSession } from "../fold/session.ts";
import { type HeldSource, holdTranscript, readHold, removeHold } from "../buffer/held.ts";
import type { FollowUp } from "../../ledger/ledger.ts";

/** What the sessions of one worker share. The engine is chosen when the first one needs it. */
export interface FoldContext {
  host: Host;
  engine(settings: Settings): Promise<Engine>;
  followUps: readonly FollowUp[];
  warn(text: string): void;
}

export interface Folded {
  session: string;
  /** `skipped` is a session with nothing in it, or from a folder that is not captured. */
  result: "folded" | "held" | "skipped";
  runs: number;
  reason?: string;
}

async function readSession(
  { warn }: FoldContext,
  settings: Settings,
  events: BufferedEvent[],
  path?: string,
): Promise<Session | null> {
  const buffer = events.length > 0 ? sessionOfEvents(events) : null;
  let transcript: Session | null = null;
  try {
    const file = path ? statOf(partsOf(path).file) : null;
    if (path && file?.isFile && file.size > 0) {
      transcript = await readTranscript(path, { scrub: makeScrub(settings.scrub), warn });
    } else if (path && !buffer) {
      warn(`The held transcript ${path} is gone.`);
    } else if (
      !path && buffer?.turns.length === 0 && events.some(({ event }) => event === "reply")
    ) {
      warn(
        `Found no transcript of session ${buffer.id}; give its folder to \`skill-ledger import\`.`,
      );
    }
  } catch (error) {
    if (!buffer?.turns.some((turn) => turn.steps.length > 0)) throw error;
    warn(`Used the hooks' events alone: ${messageOf(error)}`);
  }
  if (!transcript || !buffer) return transcript ?? buffer;
  return mergeBuffer({ ...transcript, cwd: transcript.cwd || buffer.cwd }, buffer);
}

/** Call it under the worker's lock. `given` replaces what the events say of the session. */
export async function foldWaiting(
  context: FoldContext,
  waiting: Waiting,
  given: Partial<HeldSource> = {},
): Promise<Folded> {
  const { host, warn } = context;
  let source: HeldSource = { session: waiting.key, agent: "", ...readHold(host, waiting.key) };
  try {
    const files = takeBuffers(host, waiting);
    const events = readEvents(files, warn);
    const named = events.findLast((event) => event.transcript) ?? events[0];
    if (named) {
      const path = named.transcript || source.path;
      source = { ...source, session: named.session, agent: named.agent, path };
    }
    source = { ...source, ...given };
    source.path ||= await locateSession(host, source.agent, source.session);

    const settings = readSettings(host);
    const session = await readSession(context, settings, events, source.path);
    const outcome: Folded = { session: source.session, result: "skipped", runs: 0 };
    if (session?.turns.length && isCaptured(session.cwd, settings, host)) {
      const options = {
        engine: await context.engine(settings),
        project: source.project,
        followUps: context.followUps,
        warn,
      };
      outcome.runs = (await foldSession(host, session, options)).runs;
      outcome.result = "folded";
      markTime(host, "fold");
    }
    files.forEach(removeIfThere);
    removeHold(host, waiting.key);
    return outcome;
  } catch (error) {
    const reason = faultText(host, messageOf(error));
    logFault(host, `worker: held session ${waiting.key}: ${reason}`);
    holdTranscript(host, source, reason);
    return { session: source.session, result: "held", runs: 0, reason };
  }
}
