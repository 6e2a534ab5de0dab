/** The background worker: stores the ended sessions that the hooks buffered. @module */
import type { Engine } from "../../detect/engine.ts";
import { UserError } from "../../system/errors.ts";
import { sweepTemporary } from "../../system/files.ts";
import { dataFolder, type Host } from "../../system/host.ts";
import { LockTimeout, withLock } from "../../system/lock.ts";
import { logFault } from "../../system/log.ts";
import { readSettings } from "../../system/settings.ts";
import { SETTINGS } from "../../system/settings_table.ts";
import { keyOf } from "../buffer/append.ts";
import { isDue, listWaiting, type Waiting } from "../buffer/waiting.ts";
import { chooseEngine } from "../choose_engine.ts";
import { readHold } from "../buffer/held.ts";
import { limitBacklog } from "./backlog_limit.ts";
import { withWorkerLock } from "../buffer/lock.ts";
import { type FoldContext, type Folded, foldWaiting } from "./fold_waiting.ts";
import type { FollowUp } from "../../ledger/ledger.ts";

/** In the background, this many failed retries mean that the cause is still there. */
const MOST_FAILED_RETRIES = 3;
const QUEUE_SECONDS = 2;

export interface WorkerOptions {
  /** Wait for any other worker, and retry every held session. */
  now: boolean;
  idleHours?: number;
  /** Sessions to leave alone. */
  exclude?: string[];
  /** Adds decisions to each commit of new runs. */
  followUps: readonly FollowUp[];
  tell(text: string): void;
  /** Runs once the worker has let go of its lock. */
  afterFolding(): Promise<void>;
}

type FoldWith = Pick<WorkerOptions, "tell" | "followUps">;

function foldContextOf(host: Host, { tell, followUps }: FoldWith): FoldContext {
  let engine: Promise<Engine> | undefined;
  return {
    host,
    followUps,
    engine: (settings) => engine ??= chooseEngine(host, settings, tell),
    warn(text) {
      logFault(host, `worker: ${text}`);
      tell(`warning: ${text}`);
    },
  };
}

function idleHoursOf(host: Host): number {
  try {
    return readSettings(host).idle_hours;
  } catch {
    // Each session that is due is then held, with the settings' error as its reason.
    return SETTINGS.idle_hours.fallback(host);
  }
}

/** New sessions go first, so that one which fails or kills its worker cannot block them. */
function inOrder(host: Host, sessions: Waiting[]): Waiting[] {
  const sortKeyOf = ({ key, isHeld, taken, live }: Waiting) => {
    if (isHeld) return `1 ${readHold(host, key)?.at}`;
    if (taken.length > 0 || !live) return "2";
    return `0 ${Deno.statSync(live).mtime?.toISOString()}`;
  };
  const sortKeys = new Map(sessions.map((waiting) => [waiting, sortKeyOf(waiting)]));
  return sessions.sort((a, b) => sortKeys.get(a)!.localeCompare(sortKeys.get(b)!));
}

async function foldAllDue(host: Host, options: WorkerOptions): Promise<Folded[]> {
  const context = foldContextOf(host, options);
  const idleHours = options.idleHours ?? idleHoursOf(host);
  const excluded = new Set(options.exclude?.map(keyOf));
  const due = listWaiting(host).filter((one) => !excluded.has(one.key) && isDue(one, idleHours));
  const outcomes: Folded[] = [];
  let failedRetries = 0;
  for (const waiting of inOrder(host, due)) {
    const isRetry = waiting.isHeld && !waiting.live;
    if (isRetry && !options.now && failedRetries >= MOST_FAILED_RETRIES) continue;
    const outcome = await foldWaiting(context, waiting);
    if (isRetry && outcome.result === "held") failedRetries++;
    outcomes.push(outcome);
  }
  limitBacklog(host);
  for (const name of [".", "cache", "logs", "sessions"]) sweepTemporary(`${host.root}/${name}`);
  return outcomes;
}

/**
 * Folds every session that is due. Without `now`, one process at most waits behind the running
 * worker, and any other gives `null`: the waiting one has yet to look, so it will find their work.
 */
async function foldDue(host: Host, options: WorkerOptions): Promise<Folded[] | null> {
  if (options.now) return await withWorkerLock(host, options.tell, () => foldAllDue(host, options));
  let outcomes: Promise<Folded[]> | null = null;
  const waitInQueue = () =>
    new Promise<void>((leaveQueue, fail) => {
      outcomes = withWorkerLock(host, options.tell, async () => {
        leaveQueue();
        await queued;
        return await foldAllDue(host, options);
      });
      outcomes.catch(fail);
    });
  const queue = `${dataFolder(host)}/queue.lock`;
  const queued: Promise<void> = withLock(queue, { seconds: QUEUE_SECONDS }, waitInQueue);
  try {
    await queued;
  } catch (error) {
    if (!(error instanceof LockTimeout)) throw error;
  }
  return outcomes;
}

/** As `foldDue`, and then calls `afterFolding` if anything was folded. */
export async function foldPending(host: Host, options: WorkerOptions): Promise<Folded[] | null> {
  const outcomes = await foldDue(host, options);
  if (outcomes?.some(({ result }) => result === "folded")) await options.afterFolding();
  return outcomes;
}

/** Folds one session whether or not it has ended. Its id may be a unique prefix. */
export function foldOne(
  host: Host,
  session: string,
  transcript: string | undefined,
  options: FoldWith,
): Promise<Folded> {
  return withWorkerLock(host, options.tell, () => {
    const key = keyOf(session);
    const all = listWaiting(host);
    const exact = all.filter((one) => one.key === key);
    const found = exact.length > 0 ? exact : all.filter((one) => one.key.startsWith(key));
    if (found.length > 1) {
      throw new UserError(
        `${found.length} waiting sessions start with "${session}"; give more of the id.`,
      );
    }
    if (found.length === 0 && !transcript) {
      throw new UserError(
        `No events of session "${session}" are waiting; name its transcript with --transcript.`,
      );
    }
    const waiting = found[0] ?? { key, taken: [], isHeld: false };
    const given = { ...(found[0] ? {} : { session }), ...(transcript ? { path: transcript } : {}) };
    return foldWaiting(foldContextOf(host, options), waiting, given);
  });
}
