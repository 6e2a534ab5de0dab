/** Where sync stands, as far as this machine knows without asking the remote. @module */
import { readCache, writeWhole } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { isFields, isText } from "../ledger/format/front_matter.ts";
import { compareHistories } from "../ledger/git/ancestry.ts";
import { lossWarnings, type OpposedDecisions, opposedIn } from "../ledger/merge/losses.ts";
import { readLedger } from "../ledger/open.ts";
import { savedRemote } from "./remote/address.ts";
import { readUntold } from "./untold.ts";

export interface SyncLog {
  /** When a sync last began, and when one last ended well, in ISO 8601. */
  tried?: string;
  synced?: string;
  /** Why the last one failed, if it did. */
  error?: string;
  /** The remote that this machine has pushed to. */
  pushedTo?: string;
}

export function readSyncLog(host: Host): SyncLog {
  const stored = readCache(`${host.root}/logs/sync.json`);
  const fields = Object.entries(isFields(stored) ? stored : {});
  return Object.fromEntries(fields.filter(([, value]) => isText(value)));
}

/** Call it under the sync lock. */
export function noteSync(host: Host, update: SyncLog): void {
  const text = JSON.stringify({ ...readSyncLog(host), ...update });
  writeWhole(`${dataFolder(host, "logs")}/sync.json`, text, { mode: 0o600 });
}

/** `null` once this machine has pushed there. */
export function firstPushNotice(host: Host, url: string): string | null {
  if (readSyncLog(host).pushedTo === url) return null;
  return `The first push sends the whole ledger and its history to ${url}: prompts, commands, ` +
    "file paths, short outputs and replies, all scrubbed of secrets; project names, decisions, " +
    "notes and drafts; and your git name, e-mail address and machine name. Keep it private.";
}

export interface SyncStatus {
  remote: string | null;
  branch: string | null;
  /** The commits that the remote lacked when it was last seen. */
  unsent: number;
  last_sync: string | null;
  last_error: string | null;
  /** The `auto_sync` setting. */
  auto_minutes: number;
  /** Opposed decisions that nobody has decided on since. */
  opposed: OpposedDecisions[];
  /** What else syncs in the background did to the person's work, until they have been told. */
  untold: string[];
}

export function syncStatus(host: Host, warn: (text: string) => void): Promise<SyncStatus> {
  return readLedger(host, warn, async (ledger) => {
    const { store, state, settings } = ledger;
    const saved = await savedRemote(store.repo, host);
    const { ours } = await compareHistories(store.repo, store.head, saved?.tip ?? null);
    const { synced, error } = readSyncLog(host);
    return {
      remote: saved?.remote.url ?? null,
      branch: saved?.branch ?? null,
      unsent: ours.size,
      last_sync: synced ?? null,
      last_error: error ?? null,
      auto_minutes: settings.auto_sync,
      opposed: opposedIn(state),
      untold: lossWarnings({ ...await readUntold(ledger), opposed: [] }, ledger.dir),
    };
  });
}
