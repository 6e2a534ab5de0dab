/** The lock that lets one worker at a time handle the buffered sessions. @module */
import { dataFolder, type Host } from "../../system/host.ts";
import { withLock } from "../../system/lock.ts";

/** Only the holder of this lock takes, changes or removes a session's waiting events. */
export function withWorkerLock<T>(
  host: Host,
  tell: (text: string) => void,
  work: () => Promise<T>,
): Promise<T> {
  const onWait = () => tell("Waiting for the running worker…");
  return withLock(`${dataFolder(host)}/worker.lock`, { onWait }, work);
}
