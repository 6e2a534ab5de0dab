/** Keeps the backlog from filling the disk when folding fails for months. @module */
import { removeIfThere, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { logFault } from "../../system/log.ts";
import { listWaiting } from "../buffer/waiting.ts";
import { readHold, removeHold } from "../buffer/held.ts";

export const BACKLOG_BYTES = 256 * 1024 * 1024;

/** Drops held sessions' events: first those that a transcript can replace, then the oldest. */
export function limitBacklog(host: Host, mostBytes = BACKLOG_BYTES): void {
  const held = listWaiting(host).filter(({ isHeld, taken }) => isHeld && taken.length > 0)
    .map(({ key, taken }) => {
      const files = taken.map(statOf);
      const transcript = readHold(host, key)?.path;
      return {
        key,
        taken,
        bytes: files.reduce((sum, file) => sum + (file?.size ?? 0), 0),
        written: files.at(-1)?.mtime?.getTime() ?? 0,
        hasCopy: Boolean(transcript && statOf(transcript)),
      };
    })
    .sort((a, b) => Number(b.hasCopy) - Number(a.hasCopy) || a.written - b.written);
  let total = held.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { key, taken, bytes, hasCopy } of held) {
    if (total <= mostBytes) return;
    taken.forEach(removeIfThere);
    if (!hasCopy) removeHold(host, key);
    total -= bytes;
    const rest = hasCopy ? "its transcript is still held" : "it has no transcript";
    logFault(host, `worker: the backlog is full, so dropped the events of ${key}; ${rest}.`);
  }
}
