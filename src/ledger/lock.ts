/** The ledger's lock, which writers wait for and readers only try. @module */
import { readCache, removeIfThere } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { type LockOptions, withLock } from "../system/lock.ts";

const WRITER_SECONDS = 600;
/**
 * The runtime cannot try a lock, only ask for it, and on a busy machine even a free one takes a
 * moment. So the holder leaves its process id as a mark, and a reader gives up once it sees that.
 */
const READER_MS = { look: 50, unmarked: 3000 };

function markOf(host: Host): string {
  return `${host.root}/ledger.busy`;
}

/** A killed holder leaves its mark too, and then it is the reader that must finish its work. */
function isMarkedByLiveHolder(host: Host): boolean {
  const pid = readCache<number>(markOf(host));
  if (!Number.isInteger(pid) || pid! <= 0) return false;
  try {
    // The runtime has no signal 0, and this one is ignored.
    Deno.kill(pid!, "SIGURG");
    return true;
  } catch {
    return false;
  }
}

async function holding<T>(host: Host, options: LockOptions, work: () => Promise<T>): Promise<T> {
  return await withLock(`${dataFolder(host)}/ledger.lock`, options, async () => {
    try {
      Deno.writeTextFileSync(markOf(host), `${Deno.pid}`);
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
    let waited = 0;
    const timer = setInterval(() => {
      waited += READER_MS.look;
      if (waited < READER_MS.unmarked && !isMarkedByLiveHolder(host)) return;
      clearInterval(timer);
      gaveUp = true;
      abandoned.add(host.root);
      resolve(otherwise());
    }, READER_MS.look);
    holding(host, {}, async () => {
      clearInterval(timer);
      return gaveUp ? undefined : await work();
    }).then((result) => resolve(result as T), reject).finally(() => {
      clearInterval(timer);
      if (gaveUp) abandoned.delete(host.root);
    });
  });
}
