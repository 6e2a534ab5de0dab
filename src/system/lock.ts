/** A file lock that keeps two skill-ledger processes from writing at once. @module */
import { UserError } from "./errors.ts";

export interface LockOptions {
  /** How long to wait. Without it, the wait has no end. */
  seconds?: number;
  /** Called once when the lock is still taken after a second. */
  onWait?(): void;
}

export class LockTimeout extends UserError {}

/**
 * Runs `work` under an exclusive lock that the system releases when the process dies. After a
 * `LockTimeout` the request stays queued and keeps the process alive, so end with `Deno.exit`.
 */
export async function withLock<T>(
  path: string,
  { seconds, onWait }: LockOptions,
  work: () => T | Promise<T>,
): Promise<T> {
  const file = Deno.openSync(path, { create: true, read: true, write: true, mode: 0o600 });
  const locked = file.lock(true).then(() => true);
  const timers: ReturnType<typeof setTimeout>[] = onWait ? [setTimeout(onWait, 1000)] : [];
  const expired = new Promise<boolean>((resolve) => {
    if (seconds !== undefined) timers.push(setTimeout(() => resolve(false), seconds * 1000));
  });
  const won = await Promise.race([locked, expired]).finally(() => timers.forEach(clearTimeout));
  if (!won) {
    locked.then(() => file.close(), () => file.close());
    throw new LockTimeout(
      `Another skill-ledger process has held ${path} for ${seconds} s; try again when it is done.`,
    );
  }
  try {
    return await work();
  } finally {
    file.close();
  }
}
