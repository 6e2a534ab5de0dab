/** Runs the worker, and then the automatic sync if it stored anything. @module */
import { Repo } from "../ledger/git/repo.ts";
import type { LossHost } from "../ledger/merge/tell_losses.ts";
import { clearUnmatched, unmatchedRuns } from "../ledger/recover/unmatched_runs.ts";
import { withLedger } from "../ledger/open.ts";
import { messageOf } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { logFault } from "../system/log.ts";
import { readSettings } from "../system/settings.ts";
import { chooseEngine } from "../capture/choose_engine.ts";
import { rematch } from "../capture/fold/rematch.ts";
import { foldPending, type WorkerOptions } from "../capture/worker/fold_pending.ts";
import type { Folded } from "../capture/worker/fold_waiting.ts";
import type { SyncOptions } from "./options.ts";
import { keepUntold } from "./untold.ts";

type Tell = (text: string) => void;

/** Unites the candidates that a plain `git pull` brought together. */
async function matchPulled(host: Host, tell: Tell): Promise<void> {
  if (unmatchedRuns(new Repo(`${host.root}/ledger`)).length === 0) return;
  const engine = await chooseEngine(host, readSettings(host), tell);
  await withLedger(host, () => {}, async (ledger) => {
    const { repo } = ledger.store;
    const decisions = await rematch(ledger.state, unmatchedRuns(repo), engine, ledger.readRun);
    await ledger.commit({ subject: "sync: match the runs that git brought in", decisions });
    clearUnmatched(repo);
  });
}

/** A failed attempt counts towards the limit too, so a remote that is down is not hammered. */
async function syncIfDue(host: Host, options: SyncOptions): Promise<void> {
  const minutes = readSettings(host).auto_sync;
  if (minutes === 0) return;
  const { readSyncLog } = await import("./status.ts");
  const waited = Date.now() - Date.parse(readSyncLog(host).tried ?? "");
  if (waited >= 0 && waited < minutes * 60_000) return;
  const { syncTellingHost } = await import("./sync.ts");
  const { skippedWarning } = await import("./report.ts");
  const report = await syncTellingHost(host, options);
  for (const file of report.skipped) options.warn(skippedWarning(file));
  if (report.stopped) options.warn(report.stopped);
}

/** It never throws: the fold is done, and `doctor` and `sync --status` show what went wrong. */
async function syncAfterFold(
  host: Host,
  { tell, followUps }: Pick<SyncOptions, "tell" | "followUps">,
): Promise<void> {
  const warn = (text: string): void => {
    logFault(host, `sync: ${text}`);
    tell(`warning: ${text}`);
  };
  try {
    await matchPulled(host, tell);
    await syncIfDue(host, { tell, warn, followUps });
  } catch (error) {
    warn(messageOf(error));
  }
}

/** What `fold-pending` and the page's retry do. Gives `null` when another worker will do it. */
export async function foldAndSync(
  given: Host,
  { afterSync, ...options }: Omit<WorkerOptions, "afterFolding"> & {
    afterSync: SyncOptions["followUps"];
  },
): Promise<Folded[] | null> {
  // The fold too can meet losses, when it concludes a `git pull`.
  const host: LossHost = { ...given, onLosses: (losses) => keepUntold(given, losses) };
  const afterFolding = (): Promise<void> =>
    syncAfterFold(host, { tell: options.tell, followUps: afterSync });
  try {
    return await foldPending(host, { ...options, afterFolding });
  } catch (error) {
    // When a hook started the worker, nobody sees stderr.
    logFault(host, `worker: ${messageOf(error)}`);
    throw error;
  }
}
