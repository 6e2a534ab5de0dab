/** Brings the catalog up to the ledger's commit, from the files that changed. @module */
import { sameItems } from "../../text/collections.ts";
import { idIn } from "../format/paths.ts";
import { linesOf, NO_LINES } from "../format/readme_lists.ts";
import type { Ledger } from "../ledger.ts";
import { statusDecisions } from "../records/decision.ts";
import { type Catalog, catalogFolder, type FileRow, type Header } from "./catalog.ts";
import { IndexEntries } from "./index_entries.ts";
import { type Roster, rosterOf, writeRoster } from "./roster.ts";
import { Table } from "./table.ts";
import { tallyOf, writeTally } from "./tally.ts";

/** The catalog as a command found it, with the rows that it read. */
export interface Opened {
  catalog: Catalog;
  rows: Map<number, FileRow>;
}

/** Past so many decisions, ranking once more is cheaper than carrying them along. */
const MOST_STATUSES = 200;

interface Changes {
  added: FileRow[];
  removed: FileRow[];
  /** Some candidate is new, or has other occurrences than before. */
  isRegrouped: boolean;
  /** The rosters that are new or gone, by candidate. */
  rosters: Map<string, Roster | undefined>;
}

function updateRows(ledger: Ledger, { catalog, rows }: Opened): Changes {
  const { store, records, state, part } = ledger;
  const entries = new IndexEntries(state);
  const old = new Map([...rows].map(([number, row]) => [row.path, { number, row }]));
  const changes: Changes = { added: [], removed: [], isRegrouped: false, rosters: new Map() };
  for (const [path, { oid, mode }] of store.files) {
    const row: FileRow = { path, oid, mode, parsed: records.recordAt(path, { oid, mode }) };
    const [was, candidate] = [old.get(path), entries.candidateIn(row)];
    const isAbridged = candidate && !part?.isNarrow && entries.abridged.has(candidate.id);
    const roster = isAbridged ? rosterOf(candidate.members) : undefined;
    row.roster = part?.isNarrow ? was?.row.roster : roster?.version;
    if (row.roster !== was?.row.roster) changes.rosters.set(idIn(path), roster);
    const isSameFile = was?.row.oid === oid && was.row.mode === mode &&
      was.row.roster === row.roster;
    // No change in a narrow part moves an occurrence of an abridged candidate.
    const keptLists = part?.isNarrow && row.roster ? catalog.listsOf(was!.number) : undefined;
    // Decisions can change what ranking knows of a candidate, and leave its file as it is.
    const lists = keptLists ??
      (!isSameFile || candidate?.decisions.length ? entries.listsOf(row) : undefined);
    const hasOtherTerms = candidate !== undefined && lists !== undefined && !keptLists &&
      (!was || !sameItems([...lists.terms], catalog.list(was.number, "terms")));
    changes.isRegrouped ||= hasOtherTerms;
    if (isSameFile && !hasOtherTerms) {
      old.delete(path);
      if (candidate || !part?.isNarrow) catalog.set(was.number, entries.numbersOf(row));
      continue;
    }
    const number = catalog.add(row, lists!);
    catalog.set(number, entries.numbersOf(row));
    rows.set(number, row);
    changes.added.push(row);
  }
  for (const { number, row } of old.values()) {
    catalog.remove(number);
    rows.delete(number);
    changes.removed.push(row);
    if (row.roster && !store.files.has(row.path)) changes.rosters.set(idIn(row.path), undefined);
  }
  return changes;
}

/** A commit's id would not do as its version, since a branch can be reset to an earlier one. */
function newRanking(): Header["ranking"] {
  return { version: crypto.randomUUID(), statuses: {} };
}

/** A status leaves the ranking as it is, unless it brings back occurrences that were withdrawn. */
function rankingAfter(
  { state }: Ledger,
  { ranking }: Header,
  { added, removed, isRegrouped }: Changes,
): Header["ranking"] {
  const records = added.filter(({ parsed }) => parsed);
  const decided = statusDecisions(records.flatMap(({ parsed }) => parsed!.decision ?? []))
    .flatMap(({ candidate }) => state.candidates.get(state.groups.leader(candidate)) ?? []);
  const statuses = { ...ranking.statuses };
  for (const { id, status } of decided) statuses[id] = status;
  const isSame = decided.length === records.length && !isRegrouped &&
    !removed.some(({ parsed }) => parsed) && Object.keys(statuses).length <= MOST_STATUSES;
  return isSame ? { version: ranking.version, statuses } : newRanking();
}

/** With nothing `opened`, the whole ledger must be in memory, and the catalog is written anew. */
export function saveCatalog(ledger: Ledger, opened?: Opened): Opened {
  const { host, store, state, part } = ledger;
  const [commit, isClean] = [store.head!, store.leftAlone.size === 0];
  const before = opened?.catalog.header;
  if (before?.commit === commit && before.isClean === isClean) return opened!;
  const folder = catalogFolder(host.root);
  const header: Header = {
    commit,
    isClean,
    clock: state.clock,
    projects: { all: state.projects.all, places: [...state.projects.places] },
    lines: linesOf(state, {
      elsewhere: part?.linesElsewhere ?? NO_LINES,
      hasFile: (path) => store.files.has(path),
      readRun: ledger.readRun,
    }),
    ranking: newRanking(),
    tally: commit,
  };
  const { catalog, rows } = opened ?? { catalog: new Table(folder, header), rows: new Map() };
  const tally = part ? part.tallyWith(state.runs) : tallyOf(state.runs);
  const { rosters } = catalog.update(() => {
    const changes = updateRows(ledger, { catalog, rows });
    if (before) header.ranking = rankingAfter(ledger, before, changes);
    if (!tally) header.tally = before!.tally;
    catalog.header = header;
    return changes;
  });
  for (const [candidate, roster] of rosters) writeRoster(folder, candidate, roster);
  if (tally) writeTally(folder, commit, tally);
  return { catalog, rows };
}
