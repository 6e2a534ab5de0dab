/** API for syncing, only with the remembered remote: a page does not say where a ledger goes. @module */
import { AFTER_SYNC } from "../../curate/find/automatic.ts";
import { inWords, noticesOf, skippedWarning } from "../../sync/report.ts";
import { firstPushNotice } from "../../sync/status.ts";
import { sync, type SyncStatus, syncStatus } from "../../sync/sync.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Call, Task } from "../call.ts";
import { changedAt, perLedger } from "../ledger_reader.ts";

export interface SyncView extends SyncStatus {
  /** What the first push will send, until there has been one. */
  first_push: string | null;
}

const statusesIn = perLedger(() => new Map<string, SyncStatus>());

/** It opens the ledger, so it is asked again only after a commit, a sync or a change of remote. */
export async function status({ host, reader }: Call): Promise<SyncView> {
  const known = await reader.read(statusesIn);
  const stamp = ["logs", "logs/sync.json", "ledger/.git/config"]
    .map((name) => changedAt(`${host.root}/${name}`)).join();
  if (!known.has(stamp)) known.set(stamp, await syncStatus(host, reader.warn));
  const { remote, unsent } = known.get(stamp)!;
  const first_push = remote && unsent > 0 ? firstPushNotice(host, remote) : null;
  return { ...known.get(stamp)!, first_push };
}

export async function exchange({ host, progress, warn }: Task): Promise<string> {
  progress("Waiting for the remote…");
  const report = await sync(host, { followUps: AFTER_SYNC, tell: warn, warn });
  const { received, sent, skipped, opposed, stopped } = report;
  for (const text of noticesOf(report, `${host.root}/ledger`)) warn(text);
  for (const file of skipped) warn(skippedWarning(file));
  if (opposed.length > 0) warn(`Decisions on ${counted(opposed.length, "candidate")} are opposed.`);
  if (stopped) throw new UserError(stopped);
  if (received.commits + sent.commits === 0) return "Already in step.";
  return `Synced. In: ${inWords(received)}. Out: ${inWords(sent)}.`;
}
