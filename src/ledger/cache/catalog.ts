/**
 * The catalog is the cache of one commit: a row for each file, indexed by what ties it to other
 * files, and a header with what depends on all of them.
 *
 * @module
 */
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
} as const;

export type Catalog = Table<Header, FileRow>;

export function catalogFolder(root: string): string {
  return `${root}/cache/catalog`;
}

export function openCatalog(root: string): Catalog | undefined {
  return Table.open(catalogFolder(root));
}

/** Whether more rows were removed than are left. Such a catalog is written anew. */
export function isMostlyRemoved(catalog: Catalog): boolean {
  return catalog.flagged().length * 2 < catalog.length;
}
