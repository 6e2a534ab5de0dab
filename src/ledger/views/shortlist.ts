/**
 * The head of the ranking, which is all that `review` shows unless it is asked for more. A large
 * ledger keeps it until something other than a status changes, and then ranks only what recurs.
 *
 * @module
 */
import { FLAGS, keepBeside, keptBeside } from "../cache/catalog.ts";
import type { Part } from "../cache/part.ts";
import { NeedsMore } from "../cache/scope.ts";
import { type Candidate, isReady } from "../derive/state.ts";
import type { Ledger } from "../ledger.ts";
import { checkCandidateFiles } from "../load.ts";
import { doubtsIn } from "./doubts.ts";
import { type Places, type Ranking, rankRecurring } from "./recurring.ts";
import { listed, type RankedRow, rankedRows } from "./rows.ts";

export type { Places };

export interface Shortlist {
  /** Best first: every candidate that recurs, and if none is ready, the next few. */
  rows: RankedRow[];
  /** How many candidates are listed in all. */
  total: number;
}

const FILE = "shortlist.json";
/** How many candidates that do not recur are kept, and how many files are checked for edits. */
const MOST_ROWS = 100;

function keyOf({ settings }: Ledger, version: string, { stamp }: Places): string {
  return [version, settings.recurrence, stamp].join(" ");
}

function keep(ledger: Ledger, version: string, places: Places, ranking: Ranking): void {
  if (ledger.store.isReadOnly) return;
  keepBeside(ledger.host.root, FILE, keyOf(ledger, version, places), ranking);
}

function kept(ledger: Ledger, { catalog }: Part, places: Places): RankedRow[] | undefined {
  const { version, statuses } = catalog.header.ranking;
  const file = keptBeside<Ranking>(ledger.host.root, FILE, keyOf(ledger, version, places));
  if (!file || file.doubted.some((id) => id in statuses)) return undefined;
  const enough = new Set(file.enough);
  return file.rows.map((row) => {
    const status = statuses[row.id];
    return status ? { ...row, status, ready: status === "candidate" && enough.has(row.id) } : row;
  });
}

function recurringRows(ledger: Ledger, part: Part, places: Places): RankedRow[] {
  if (ledger.settings.recurrence < 2) throw new NeedsMore();
  const ranking = rankRecurring(ledger, part, places);
  keep(ledger, part.catalog.header.ranking.version, places, ranking);
  return ranking.rows;
}

function rankingOf({ state, settings }: Ledger, rows: RankedRow[]): Ranking {
  const all = listed(state);
  const isEnough = (one: Candidate): boolean =>
    isReady({ ...one, status: "candidate" }, settings.recurrence);
  const [enough, doubted] = [isEnough, doubtsIn(state)]
    .map((holds) => all.filter(holds).map(({ id }) => id));
  return { rows, enough, doubted };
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
  if (version) keep(ledger, version, places, rankingOf(ledger, head));
  return { rows, total: rows.length };
}
