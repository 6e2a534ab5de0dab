/**
 * The head of the ranking, which is all that `review` shows unless it is asked for more. A large
 * ledger keeps it until something other than a status changes, and then ranks only what recurs.
 *
 * @module
 */
import { readChecksummed, writeChecksummed } from "../../system/checksummed_json.ts";
import { catalogFolder, FLAGS } from "../cache/catalog.ts";
import { habitsOf } from "../cache/habits.ts";
import type { Part } from "../cache/part.ts";
import { NeedsMore } from "../cache/scope.ts";
import { isReady } from "../derive/state.ts";
import type { Ledger } from "../ledger.ts";
import { checkCandidateFiles } from "../load.ts";
import { doubtsIn } from "./doubts.ts";
import { listed, type RankedRow, rankedRows } from "./rows.ts";

export interface Shortlist {
  /** Best first: every candidate that recurs, and if none is ready, the next few. */
  rows: RankedRow[];
  /** How many candidates are listed in all. */
  total: number;
}

/** Where candidates are already written down. */
export interface Places {
  /** Changes whenever the skills and instructions on this machine do. */
  stamp: string;
  byId: Map<string, string>;
}

interface Kept {
  key: string;
  rows: RankedRow[];
  /** The rows that are ready whenever they are open. */
  enough: string[];
  /** The rows whose rank a person's decision would change. */
  doubted: string[];
}

/** How many candidates that do not recur are kept, and how many files are checked for edits. */
const MOST_ROWS = 100;

function keyOf({ settings }: Ledger, version: string, { stamp }: Places): string {
  return [version, settings.recurrence, stamp].join(" ");
}

function fileOf({ host }: Ledger): string {
  return `${catalogFolder(host.root)}/shortlist.json`;
}

function keep(ledger: Ledger, key: string, rows: RankedRow[]): void {
  const { state, store, settings } = ledger;
  if (store.isReadOnly) return;
  const [all, doubtOf] = [listed(state), doubtsIn(state)];
  const enough = all.filter((one) => isReady({ ...one, status: "candidate" }, settings.recurrence));
  const [ids, doubted] = [enough, all.filter(doubtOf)].map((some) => some.map(({ id }) => id));
  try {
    writeChecksummed(fileOf(ledger), { key, rows, enough: ids, doubted } satisfies Kept);
  } catch { /* a full disk costs only time */ }
}

function kept(ledger: Ledger, { catalog }: Part, places: Places): RankedRow[] | undefined {
  const { version, statuses } = catalog.header.ranking;
  const file = readChecksummed<Kept>(fileOf(ledger));
  if (file?.key !== keyOf(ledger, version, places)) return undefined;
  if (file.doubted.some((id) => id in statuses)) return undefined;
  const enough = new Set(file.enough);
  return file.rows.map((row) => {
    const status = statuses[row.id];
    return status ? { ...row, status, ready: status === "candidate" && enough.has(row.id) } : row;
  });
}

function recurringRows(ledger: Ledger, part: Part, places: Places): RankedRow[] {
  const { state, settings: { recurrence } } = ledger;
  if (!part.scope.recurring) throw new NeedsMore({ recurring: true });
  if (recurrence < 2) throw new NeedsMore();
  const rows = rankedRows(state, recurrence, places.byId, habitsOf(part.catalog, part.rows.keys()))
    .filter(({ id, occurrences }) => occurrences > 1 || isDictated(ledger, id));
  keep(ledger, keyOf(ledger, part.catalog.header.ranking.version, places), rows);
  return rows;
}

function isDictated({ state }: Ledger, id: string): boolean {
  return state.candidates.get(id)!.members.some(({ run }) => run.source === "dictation");
}

/** `isEnough` says whether the rows will do. If they will not, all are ranked. */
export function shortlist(
  ledger: Ledger,
  places: Places,
  isEnough: (rows: RankedRow[]) => boolean,
): Shortlist {
  const { part, state, settings: { recurrence } } = ledger;
  if (part) {
    const rows = kept(ledger, part, places) ?? recurringRows(ledger, part, places);
    if (!isEnough(rows)) throw new NeedsMore();
    checkCandidateFiles(ledger, rows.slice(0, MOST_ROWS).map(({ id }) => id));
    return { rows, total: part.catalog.flagged(FLAGS.listed).length };
  }
  const rows = rankedRows(state, recurrence, places.byId);
  let others = 0;
  const head = rows.filter(({ id, occurrences }) =>
    occurrences >= Math.min(2, recurrence) || isDictated(ledger, id) || others++ < MOST_ROWS
  );
  const version = ledger.catalog?.header.ranking.version;
  if (version) keep(ledger, keyOf(ledger, version, places), head);
  return { rows, total: rows.length };
}
