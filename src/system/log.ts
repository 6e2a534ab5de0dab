/** Logs the faults of the hook and the worker, which have no terminal, for `doctor`. @module */
import { makeScrub } from "../session/scrub/scrub.ts";
import { oneLine } from "../text/shorten.ts";
import type { Scrub } from "../session/types.ts";
import { statOf } from "./files.ts";
import { dataFolder, type Host } from "./host.ts";
import { readPrivacy } from "./settings.ts";
import { readText } from "./text_file.ts";

/** At this size the log replaces the one older file and starts again. */
export const LOG_BYTES = 256 * 1024;
const LINE_LENGTH = 600;

export interface Fault {
  at: string;
  text: string;
}

export function logPath(host: Host): string {
  return `${host.root}/logs/faults.log`;
}

function scrubFor(host: Host): Scrub {
  try {
    return makeScrub(readPrivacy(host).scrub);
  } catch {
    // Nothing captured is read while the settings are broken, so the fault is about them.
    return makeScrub();
  }
}

/** An error message, scrubbed and cut to one line. */
export function faultText(host: Host, text: string): string {
  return oneLine(scrubFor(host)(text), LINE_LENGTH);
}

/** Appends one scrubbed line. It never throws. */
export function logFault(host: Host, text: string): void {
  try {
    const path = logPath(host);
    const line = `${new Date().toISOString()} ${faultText(host, text)}\n`;
    dataFolder(host, "logs");
    if ((statOf(path)?.size ?? 0) >= LOG_BYTES) Deno.renameSync(path, `${path}.1`);
    Deno.writeTextFileSync(path, line, { append: true, mode: 0o600 });
  } catch {
    // There is nowhere left to report it; `doctor` checks that the folder can be written.
  }
}

/** Oldest first. */
export function readFaults(host: Host): Fault[] {
  const text = (readText(`${logPath(host)}.1`) ?? "") + (readText(logPath(host)) ?? "");
  return [...text.matchAll(/^(\d{4}-\S+Z) (.*)$/gm)].map(([, at, text]) => ({ at, text }));
}

export type Milestone = "fold";

/** Stores the time as a file's modification time, which concurrent writers cannot garble. */
export function markTime(host: Host, milestone: Milestone): void {
  Deno.writeTextFileSync(`${dataFolder(host, "logs")}/last-${milestone}`, "\n", { mode: 0o600 });
}

export function lastTime(host: Host, milestone: Milestone): string | null {
  return statOf(`${host.root}/logs/last-${milestone}`)?.mtime?.toISOString() ?? null;
}
