/** What the guided path has shown and asked on this machine. It holds ids and hashes, no text. @module */
import { readChecksummed, writeChecksummed } from "../system/checksummed_json.ts";
import { dataFolder, type Host } from "../system/host.ts";

export interface Visits {
  /** When a list was last shown, in ISO 8601. */
  at: string | null;
  /** The procedures and rules that have been on a list. */
  listed: string[];
  /** The keys of the offers that a person has answered, which are not made again. */
  settled: string[];
}

export function readVisits(host: Host): Visits {
  const none = { at: null, listed: [], settled: [] };
  return readChecksummed<Visits>(`${host.root}/visits.json`) ?? none;
}

function add(host: Host, list: "listed" | "settled", keys: string[], at?: string): void {
  const visits = readVisits(host);
  const more = { [list]: [...new Set([...visits[list], ...keys])], at: at ?? visits.at };
  writeChecksummed(`${dataFolder(host)}/visits.json`, { ...visits, ...more });
}

/** From now on these are not new. An empty list is no visit. */
export function noteListed(host: Host, items: readonly { id: string }[]): void {
  if (items.length === 0) return;
  add(host, "listed", items.map(({ id }) => id), new Date().toISOString());
}

export function noteSettled(host: Host, key: string): void {
  add(host, "settled", [key]);
}

export function isSettled(host: Host, key: string): boolean {
  return readVisits(host).settled.includes(key);
}
