/** Takes out of the ledger what today's rules redact and an earlier release let through. @module */
import { forgetHash } from "../ledger/derive/undo_and_forget.ts";
import { planForget } from "../ledger/forget.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Rescrubbed } from "../ledger/merge/rescrub.ts";
import { findUnscrubbed, type Unscrubbed } from "../ledger/merge/unscrubbed.ts";
import { withLedger } from "../ledger/open.ts";
import { savedRemote } from "../sync/remote/address.ts";
import { withSyncLock } from "../sync/sync.ts";
import { messageOf } from "../system/errors.ts";
import { removeIfThere } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { counted } from "../system/plural.ts";
import type { ForgetOptions } from "./forget.ts";

export interface ScrubReport {
  applied: boolean;
  purge: boolean;
  files: { path: string; kinds: string[] }[];
  messages: Unscrubbed["messages"];
  /** Whether git's history holds, or would hold, unscrubbed text afterwards. */
  in_history: boolean;
  remote: string | null;
}

const NOTHING = { candidates: [], runs: [], sessions: [], projects: [] };

/**
 * It is recorded as a forget of no run. So it cannot be undone, every machine empties its cache,
 * and a purge reaches the others as any other does.
 */
async function replaceFiles(
  ledger: Ledger,
  files: Rescrubbed[],
  { purge, apply }: ForgetOptions,
): Promise<void> {
  // A dry run plans too, so that it refuses whatever the real one would.
  const { change } = await planForget(ledger, NOTHING, { purge, waiting: [] });
  if (!apply) return;
  const replaced = files.map(({ before }) => forgetHash(before.oid)).sort();
  await ledger.commit({
    subject: `forget private text in ${counted(files.length, "file")}` +
      (purge ? ", and purge the history" : ""),
    decisions: change.decisions!.map((forget) => ({ ...forget, replaced })),
    files: files.map(({ path, after }) => [path, after]),
    purge,
  });
}

export function scrubLedger(host: Host, options: ForgetOptions): Promise<ScrubReport> {
  const { purge, apply, tell, warn } = options;
  return withSyncLock(host, tell, () =>
    withLedger(host, warn, async (ledger) => {
      const { files, messages, inHistory } = await findUnscrubbed(ledger);
      if (files.length > 0 || purge) await replaceFiles(ledger, files, options);
      // A sync that was killed leaves what it fetched.
      if (apply) removeIfThere(`${host.root}/incoming`);
      const saved = await savedRemote(ledger.store.repo, host).catch((error) => {
        warn(`The ledger's remote may hold a copy too. ${messageOf(error)}`);
        return null;
      });
      return {
        applied: apply,
        purge,
        files: files.flatMap(({ path, kinds }) => kinds.length > 0 ? [{ path, kinds }] : []),
        messages,
        in_history: !purge && (inHistory || files.length + messages.length > 0),
        remote: saved?.remote.url ?? null,
      };
    }));
}
