/** Fetches, merges and pushes. The ledger is locked only while it is read or written. @module */
import { Repo } from "../ledger/git/repo.ts";
import { joinLosses, type Losses } from "../ledger/merge/losses.ts";
import { type LossHost, tellLosses } from "../ledger/merge/tell_losses.ts";
import { withLedger } from "../ledger/open.ts";
import { httpGit } from "./remote/http_git.ts";
import { parseRemote, type Remote, type Saved, savedRemote, saveRemote } from "./remote/address.ts";
import { countTransferred, type SyncReport } from "./report.ts";
import { makeScratch } from "./remote/scratch_repo.ts";
import { firstPushNotice, noteSync } from "./status.ts";
import { systemGit } from "./remote/system_git.ts";
import { chooseBranch, RemoteTimeout } from "./remote/transport.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { removeIfThere, statOf } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { withLock } from "../system/lock.ts";
import { faultText } from "../system/log.ts";
import { readSettings } from "../system/settings.ts";
import { forgetCheckouts } from "../project/known_checkouts.ts";
import { forgetBuffers } from "../capture/buffer/forget.ts";
import { mergeRemote, type Round } from "./merge.ts";
import type { SyncOptions } from "./options.ts";
import { takeUntold } from "./untold.ts";

export { type SyncStatus, syncStatus } from "./status.ts";
export type { SyncReport };

const MOST_ROUNDS = 8;

/** What earlier rounds took in still counts; what they meant to send does not. */
function withEarlier(report: SyncReport, earlier?: SyncReport): SyncReport {
  if (!earlier) return report;
  const received = { ...report.received };
  for (const key of ["commits", "runs", "decisions", "drafts"] as const) {
    received[key] += earlier.received[key];
  }
  return {
    ...report,
    received,
    ready: [...earlier.ready, ...report.ready],
    merged: [...earlier.merged, ...report.merged],
    skipped: [...earlier.skipped, ...report.skipped],
    purged: earlier.purged || report.purged,
  };
}

async function exchange(
  host: Host,
  known: Saved,
  scratch: Repo,
  options: SyncOptions,
): Promise<SyncReport> {
  const { remote } = known;
  const link = { host, remote, scratch, seconds: readSettings(host).sync_timeout };
  const transport = remote.kind === "http" ? httpGit(link) : systemGit(link);
  let branches = await transport.list();
  let report: SyncReport | undefined;
  for (let tries = 1, have = known.tip;; tries++) {
    const branch = chooseBranch(branches, known.branch);
    const listed = branches.tips.get(branch) ?? null;
    const tip = listed && listed !== have ? await transport.fetch(branch, have) : listed;
    const round: Round = await mergeRemote(host, { remote, branch, tip }, scratch, options);
    report = withEarlier(round.report, report);
    if (round.forgot) {
      forgetCheckouts(host, round.forgot);
      await forgetBuffers(host, round.forgot, true);
    }
    if (!round.push) return report;

    const notice = tries === 1 && firstPushNotice(host, remote.url);
    if (notice) options.tell(notice);
    if (options.dryRun) return report;
    try {
      await transport.push(round.push.commit, branch, round.push.edge);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // Whatever the words of the refusal, a branch that has moved means another machine was first.
      if (!(error instanceof RemoteTimeout) && tries < MOST_ROUNDS) {
        await new Promise((resolve) => setTimeout(resolve, Math.random() * 200 * tries));
        branches = await transport.list().catch(() => branches);
        have = tip;
        if ((branches.tips.get(branch) ?? null) !== listed && branches.tips.has(branch)) continue;
      }
      return { ...report, sent: countTransferred(0), stopped: error.message };
    }
    const pushed = { remote, branch, tip: round.push.commit };
    await withLock(
      `${host.root}/ledger.lock`,
      {},
      () => saveRemote(ledgerRepo(host), host, pushed),
    );
    noteSync(host, { pushedTo: remote.url });
    return report;
  }
}

function ledgerRepo(host: Host): Repo {
  return new Repo(`${host.root}/ledger`);
}

async function remoteFor(host: Host, given: Remote | undefined): Promise<Saved> {
  const saved = await savedRemote(ledgerRepo(host), host).catch((error) => {
    if (!given) throw error;
  });
  if (given) {
    return saved?.remote.url === given.url
      ? { ...saved, remote: given }
      : { remote: given, tip: null };
  }
  if (saved) return saved;
  throw new UserError("The ledger has no remote yet; name one, as in `skill-ledger sync URL`.");
}

/** One sync at a time, and none during a purge. Take it before the ledger's lock. */
export function withSyncLock<T>(
  host: Host,
  tell: (text: string) => void,
  work: () => Promise<T>,
): Promise<T> {
  const onWait = (): void => tell("Waiting for a running sync to finish.");
  return withLock(`${dataFolder(host)}/sync.lock`, { onWait }, work);
}

/** As `sync`, but each merge's losses go to the host as they happen. Do not read the report's. */
export async function syncTellingHost(host: LossHost, options: SyncOptions): Promise<SyncReport> {
  const given = options.url === undefined ? undefined : parseRemote(options.url, host);
  if (given?.login) {
    options.warn("The login in the address is used this once and not stored; see `sync --help`.");
  }
  const note: typeof noteSync = options.dryRun ? () => {} : noteSync;
  return await withSyncLock(host, options.tell, async () => {
    const repo = ledgerRepo(host);
    repo.checkStorage();
    // Finishing a `git pull` can purge the commits that a fetch would take to be here already, and
    // files without a history get theirs before the scratch borrows from it.
    if (statOf(repo.exists ? repo.path("FETCH_HEAD") : repo.dir)) {
      await withLedger(host, () => {}, () => {}, {});
    }
    const known = await remoteFor(host, given);
    const scratch = makeScratch(host.root, repo);
    note(host, { tried: new Date().toISOString() });
    try {
      const report = await exchange(host, known, scratch, options);
      const error = report.stopped ? faultText(host, report.stopped) : undefined;
      note(host, { error, ...!error && { synced: new Date().toISOString() } });
      return report;
    } catch (error) {
      note(host, { error: faultText(host, messageOf(error)) });
      throw error;
    } finally {
      removeIfThere(scratch.dir);
    }
  });
}

/**
 * Throws `UserError` or `NoVerdict` when nothing could be taken in. When only the push fails or is
 * held back, the report's `stopped` says why. The report also has the losses of a `git pull` that
 * this sync concludes, and those that are still untold.
 */
export async function sync(host: Host, options: SyncOptions): Promise<SyncReport> {
  const losses: Losses[] = [];
  try {
    const report = await syncTellingHost({ ...host, onLosses: (l) => losses.push(l) }, options);
    const all = options.dryRun ? [...losses, report] : [await takeUntold(host), ...losses];
    return { ...report, ...joinLosses(all) };
  } catch (error) {
    tellLosses({ ...host, warn: options.warn }, joinLosses(losses));
    throw error;
  }
}
