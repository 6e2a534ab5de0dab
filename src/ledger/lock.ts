/** The ledger's lock, which writers wait for and readers only try. @module */
import { removeIfThere, statOf } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { type LockOptions, withLock } from "../system/lock.ts";

const WRITER_SECONDS = 600;
/**
 * The runtime cannot try a lock, only ask for it, and on a busy machine even a free one takes a
 * moment. So the holder leaves a mark, which tells a reader how soon to give up.
 */
const READER_MS = { marked: 50, unmarked: 1000 };

function markOf(host: Host): string {
  return `${host.root}/ledger.busy`;
}

async function holding<T>(host: Host, options: LockOptions, work: () => Promise<T>): Promise<T> {
  return await withLock(`${dataFolder(host)}/ledger.lock`, options, async () => {
    try {
      Deno.createSync(markOf(host)).close();
    } catch { /* on a full disk, readers give up a little later */ }
    try {
      return await work();
    } finally {
      removeIfThere(markOf(host));
    }
  });
}

export function withLedgerLock<T>(
  host: Host,
  warn: (text: string) => void,
  work: () => Promise<T>,
): Promise<T> {
  const onWait = (): void => warn("Waiting for another skill-ledger command to finish.");
  return holding(host, { seconds: WRITER_SECONDS, onWait }, work);
}

/** The roots whose lock is still asked for by a reader that gave up. Each request takes a thread. */
const abandoned = new Set<string>();

export function ifLedgerIsFree<T>(
  host: Host,
  work: () => Promise<T>,
  otherwise: () => Promise<T>,
): Promise<T> {
  if (abandoned.has(host.root)) return otherwise();
  return new Promise((resolve, reject) => {
    let gaveUp = false;
    const timer = setTimeout(() => {
      gaveUp = true;
      abandoned.add(host.root);
      resolve(otherwise());
    }, READER_MS[statOf(markOf(host)) ? "marked" : "unmarked"]);
    holding(host, {}, async () => {
      clearTimeout(timer);
      return gaveUp ? undefined : await work();
    }).then((result) => resolve(result as T), reject).finally(() => {
      clearTimeout(timer);
      if (gaveUp) abandoned.delete(host.root);
    });
  });
}
