/**
 * The catalog is the cache of one commit: a row for each file, indexed by what ties it to other
 * files, and a header with what depends on all of them.
 *
 * @module
 */
import { readChecksummed, writeChecksummed } from "../../system/checksummed_json.ts";
import { removeIfThere } from "../../system/files.ts";
import type { Settings } from "../../system/settings.ts";
import type { Project } from "../derive/projects.ts";
import type { Lines } from "../format/readme_lists.ts";
import type { Entry } from "../git/trees.ts";
import type { Status } from "../records/decision.ts";
import type { Parsed } from "../records/records.ts";
import { Table } from "./table.ts";

export interface FileRow extends Entry {
  path: string;
  /** For a run or a decision. */
  parsed?: Parsed;
  /** For an abridged candidate, the version of its roster. */
  roster?: string;
}

export interface Header {
  commit: string;
  /** No file has an edit that could not be committed. */
  isClean: boolean;
  clock: number;
  projects: { all: Project[]; places: [place: string, project: string][] };
  /** What the README lists. */
  lines: Lines;
  /** A version that changes whenever the ranking may, and the statuses that were set since. */
  ranking: { version: string; statuses: Record<string, Status> };
  /** Names the version of the tally of runs that goes with this commit. */
  tally: string;
}

export const FLAGS = {
  run: 1,
  decision: 2,
  candidate: 4,
  /** Every part has it: a draft, say, or a decision that may be about anything. */
  always: 8,
  /** A candidate that is listed, which is every one that is not merged or split. */
  listed: 16,
  /** One with several occurrences, or that is ready without them. */
  recurring: 32,
  /** One that mining found and nobody has seen. */
  unseen: 64,
  /** A decision on a rule that has a wording, by which new turns can be added to it. */
  wording: 128,
  /** A run or a merged candidate that an abridged candidate is opened without. */
  spare: 256,
  /** A spare run that was taken out of that candidate, and is filed under another. */
  stray: 512,
  /** A decision that points into runs for an abridged candidate, and is opened without them. */
  abridged: 1024,
  /** A spare candidate that has the title of the one which it was merged into. */
  namesake: 2048,
} as const;

export type Catalog = Table<Header, FileRow>;

export function catalogFolder(root: string): string {
  return `${root}/cache/catalog`;
}

export function openCatalog(root: string): Catalog | undefined {
  return Table.open(catalogFolder(root));
}

/** Whether the ledger is opened in parts. */
export function isLarge(catalog: Catalog, { large_ledger }: Settings): boolean {
  return catalog.flagged(FLAGS.run).length >= large_ledger;
}

/** Has the next command write the catalog anew. Call it under the ledger's lock. */
export function dropCatalog(root: string): void {
  removeIfThere(catalogFolder(root));
}

/** Keeps a value that was worked out from the catalog, and goes when the catalog does. */
export function keepBeside(root: string, name: string, key: string, value: unknown): void {
  try {
    writeChecksummed(`${catalogFolder(root)}/${name}`, { key, value });
  } catch { /* a full disk costs only time */ }
}

/** Nothing unless it was kept under this key. */
export function keptBeside<T>(root: string, name: string, key: string): T | undefined {
  const file = readChecksummed<{ key: string; value: T }>(`${catalogFolder(root)}/${name}`);
  return file?.key === key ? file.value : undefined;
}

/** Whether more rows were removed than are left. Such a catalog is written anew. */
export function isMostlyRemoved(catalog: Catalog): boolean {
  return catalog.flagged().length * 2 < catalog.length;
}
