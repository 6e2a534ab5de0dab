/**
 * Ranks what recurs in a large ledger from kept summaries. It opens only the candidates that have
 * changed since theirs were made.
 *
 * @module
 */
import { rankSummaries } from "../../detect/rank/rank.ts";
import { type Summary, summaryOf } from "../../detect/rank/summary.ts";
import { groupBy } from "../../text/collections.ts";
import { type Catalog, FLAGS, keepBeside, keptBeside } from "../cache/catalog.ts";
import { habitsOf } from "../cache/habits.ts";
import { keyOf } from "../cache/keys.ts";
import type { Part } from "../cache/part.ts";
import { NeedsMore } from "../cache/scope.ts";
import { isReady } from "../derive/state.ts";
import { idIn } from "../format/paths.ts";
import type { Ledger } from "../ledger.ts";
import { doubtsIn, FEWEST_RUNS_TO_CONFIRM } from "./doubts.ts";
import { rankableOf, type RankedRow, rankedRow, type Row, rowOf } from "./rows.ts";

/** Where candidates are already written down. */
export interface Places {
  /** Changes whenever the skills and instructions on this machine do. */
  stamp: string;
  byId: Map<string, string>;
}

export interface Ranking {
  /** Best first. */
  rows: RankedRow[];
  /** The rows that are ready whenever they are open. */
  enough: string[];
  /** The rows whose rank a person's decision would change. */
  doubted: string[];
}

interface Summed extends Summary {
  /** That of the candidate's row in the catalog. */
  version: number;
  row: Row;
  isEnough: boolean;
}

const FILE = "summaries.json";

function largeProjects(catalog: Catalog): string[] {
  const counted = catalog.flagged(FLAGS.run).filter((row) => catalog.number(row, "calls") > 0);
  const runs = groupBy(counted, (row) => catalog.number(row, "project"));
  return catalog.header.projects.all.map(({ id }) => id)
    .filter((id) => (runs.get(keyOf(id))?.length ?? 0) >= FEWEST_RUNS_TO_CONFIRM).sort();
}

function summariesKey({ settings }: Ledger, { stamp }: Places, large: readonly string[]): string {
  return [settings.recurrence, stamp, ...large].join(" ");
}

/** Whether the last ranking was made with these settings, skills and instructions. */
export function wasRankedAlike(ledger: Ledger, { catalog }: Part, places: Places): boolean {
  const key = summariesKey(ledger, places, largeProjects(catalog));
  return keptBeside(ledger.host.root, FILE, key) !== undefined;
}

/** Throws `NeedsMore` with the candidates that it has no summary of. */
export function rankRecurring(ledger: Ledger, { catalog, scope }: Part, places: Places): Ranking {
  const { host, state, store, settings: { recurrence } } = ledger;
  const numbers = catalog.flagged(FLAGS.recurring)
    .filter((row) => catalog.number(row, "flags") & FLAGS.listed);
  const versions = new Map(
    catalog.read(numbers)
      .map(({ path }, at) => [idIn(path), catalog.number(numbers[at], "version")]),
  );
  const large = largeProjects(catalog);
  const key = summariesKey(ledger, places, large);
  const kept = (keptBeside<Summed[]>(host.root, FILE, key) ?? [])
    .filter(({ id, version }) => versions.get(id) === version);
  const isKept = new Set(kept.map(({ id }) => id));
  const stale = [...versions.keys()].filter((id) => !isKept.has(id));
  const isOpen = new Set(scope.ids);
  if (stale.some((id) => !isOpen.has(id))) throw new NeedsMore({ ids: stale });

  const doubtOf = doubtsIn(state, new Set(large));
  const all = kept.concat(stale.map((id) => {
    const candidate = state.candidates.get(id)!;
    return {
      ...summaryOf(rankableOf(candidate, places.byId, doubtOf)),
      version: versions.get(id)!,
      row: rowOf(candidate, recurrence),
      isEnough: isReady({ ...candidate, status: "candidate" }, recurrence),
    };
  }));
  if (stale.length > 0 && !store.isReadOnly) keepBeside(host.root, FILE, key, all);
  return {
    rows: rankSummaries(all, habitsOf(catalog, numbers)).map((one) => rankedRow(one.row, one)),
    enough: all.filter(({ isEnough }) => isEnough).map(({ id }) => id),
    doubted: all.filter(({ doubt }) => doubt).map(({ id }) => id),
  };
}
