/** Sessions that could not be stored yet. Each waits, with the reason, for a retry. @module */
import { entriesOf, readCache, removeIfThere, writeWhole } from "../../system/files.ts";
import { dataFolder, type Host } from "../../system/host.ts";
import { faultText } from "../../system/log.ts";
import { keyOf, sessionsFolder } from "./append.ts";
import { resolveFrom } from "../../project/git_checkout.ts";

export interface HeldSource {
  session: string;
  agent: string;
  /** The transcript, where there is one. */
  path?: string;
  /** The name given with `import --project`. */
  project?: string;
}

export interface Hold extends HeldSource {
  reason: string;
  /** When it was last tried. */
  at: string;
}

function holdPath(host: Host, key: string): string {
  return `${sessionsFolder(host)}/${key}.held`;
}

export function readHold(host: Host, key: string): Hold | null {
  const hold = readCache<Hold>(holdPath(host, key));
  const texts = [hold?.session, hold?.reason, hold?.at, hold?.path ?? "", hold?.project ?? ""];
  return texts.every((text) => typeof text === "string") ? hold : null;
}

export function holdTranscript(host: Host, source: HeldSource, reason: string): void {
  const path = source.path && resolveFrom(host.cwd, source.path);
  const hold: Hold = {
    ...source,
    path,
    reason: faultText(host, reason),
    at: new Date().toISOString(),
  };
  dataFolder(host, "sessions");
  writeWhole(holdPath(host, keyOf(source.session)), JSON.stringify(hold), { mode: 0o600 });
}

export function removeHold(host: Host, key: string): void {
  removeIfThere(holdPath(host, key));
}

export function releaseHold(host: Host, session: string): void {
  removeHold(host, keyOf(session));
}

/** The one tried longest ago comes first. */
export function heldSessions(host: Host): Hold[] {
  return entriesOf(sessionsFolder(host))
    .filter(({ name }) => name.endsWith(".held"))
    .flatMap(({ name }) => readHold(host, name.slice(0, -".held".length)) ?? [])
    .sort((a, b) => a.at.localeCompare(b.at));
}
