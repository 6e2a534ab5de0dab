/** Brings the catalog up to the ledger's commit, from the files that changed. @module */
import { sameItems } from "../../text/collections.ts";
import { rulesIn } from "../derive/rules.ts";
import { type Candidate, isListed, type State } from "../derive/state.ts";
import { candidatePath, idIn } from "../format/paths.ts";
import { linesOf, NO_LINES } from "../format/readme_lists.ts";
import type { Ledger } from "../ledger.ts";
import { statusDecisions } from "../records/decision.ts";
import type { RunHead } from "../records/run_head.ts";
import { isMined, isUnseen } from "../views/mined.ts";
import { type Catalog, catalogFolder, type FileRow, FLAGS, type Header } from "./catalog.ts";
import {
  idKey,
  isGlobal,
  keyOf,
  keysOfDecision,
  keysOfRun,
  termsOfCandidate,
  termsOfRun,
} from "./keys.ts";
import { type Lists, type Numbers, Table } from "./table.ts";
import { tallyOf, writeTally } from "./tally.ts";

/** The catalog as a command found it, with the rows that it read. */
export interface Opened {
  catalog: Catalog;
  rows: Map<number, FileRow>;
}

/** Past so many decisions, ranking once more is cheaper than carrying them along. */
const MOST_STATUSES = 200;
const NO_LISTS: Lists = { ids: [], links: [], terms: [] };

function candidateIn({ candidates }: State, { path }: FileRow): Candidate | undefined {
  return path === candidatePath(idIn(path)) ? candidates.get(idIn(path)) : undefined;
}

function listsOf(row: FileRow, state: State): Lists {
  const { run, decision } = row.parsed ?? {};
  if (run) return { ...keysOfRun(run), terms: termsOfRun(run) };
  if (decision) return { ...keysOfDecision(decision), terms: [] };
  const candidate = candidateIn(state, row);
  if (!candidate) return NO_LISTS;
  return { ids: [idKey(candidate.id)], links: [], terms: termsOfCandidate(candidate) };
}

/** A run's place in time is kept as three numbers, which sort as `byTime` does. */
function numbersOfRun(run: RunHead, state: State): Numbers {
  const time = Date.parse(run.at) || 0;
  const counts = state.counted.get(run.id)?.run.blob === run.blob;
  return {
    flags: FLAGS.run,
    project: keyOf(state.projects.of(run)?.id ?? ""),
    minute: Math.floor(time / 60_000),
    ms: time % 60_000,
    order: parseInt(run.id.slice(0, 7), 16),
    turns: counts && run.source !== "dictation" ? run.turnHeads.length : 0,
    calls: counts ? run.calls.length : 0,
  };
}

/** `worded` has the project of each decision on a rule that has a wording. */
function numbersOf(row: FileRow, state: State, worded: Map<string, string>): Partial<Numbers> {
  const { run, decision } = row.parsed ?? {};
  if (run) return numbersOfRun(run, state);
  if (decision && !isGlobal(decision)) {
    const project = worded.get(decision.id);
    return { flags: FLAGS.decision | (project ? FLAGS.wording : 0), project: keyOf(project ?? "") };
  }
  const candidate = candidateIn(state, row);
  if (!candidate) return { flags: FLAGS.always };
  const { members, project } = candidate;
  const recurs = members.length > 1 || members.some(({ run }) => run.source === "dictation");
  const flags = FLAGS.candidate | (isListed(candidate) ? FLAGS.listed : 0) |
    (recurs ? FLAGS.recurring : 0) | (isMined(candidate) && isUnseen(candidate) ? FLAGS.unseen : 0);
  return { flags, project: keyOf(project.id) };
}

interface Changes {
  added: FileRow[];
  removed: FileRow[];
  /** Some candidate is new, or has other occurrences than before. */
  isRegrouped: boolean;
}

function updateRows(ledger: Ledger, { catalog, rows }: Opened): Changes {
  const { store, records, state } = ledger;
  const old = new Map([...rows].map(([number, row]) => [row.path, { number, row }]));
  const worded = new Map(
    rulesIn(state).flatMap(({ wording, decisions, project }) =>
      wording ? decisions.map(({ id }) => [id, project.id] as const) : []
    ),
  );
  const added: FileRow[] = [];
  const termsAt = (number: number): number[] => [...catalog.list(number, "terms")];
  let isRegrouped = false;
  for (const [path, { oid, mode }] of store.files) {
    const row = { path, oid, mode, parsed: records.recordAt(path, { oid, mode }) };
    const was = old.get(path);
    // Decisions can change what ranking knows of a candidate, and leave its file as it is.
    const candidate = candidateIn(state, row);
    const isKept = was?.row.oid === oid && was.row.mode === mode &&
      (!candidate || candidate.decisions.length === 0 ||
        sameItems(termsAt(was.number), termsOfCandidate(candidate)));
    if (isKept) old.delete(path);
    else added.push(row);
    if (isKept && ledger.part?.isNarrow && !candidate) continue;
    const number = isKept ? was.number : catalog.add(row, listsOf(row, state));
    if (!isKept) rows.set(number, row);
    if (!isKept && candidate) {
      isRegrouped ||= !was || !sameItems(termsAt(was.number), termsAt(number));
    }
    catalog.set(number, numbersOf(row, state, worded));
  }
  for (const { number } of old.values()) {
    catalog.remove(number);
    rows.delete(number);
  }
  return { added, removed: [...old.values()].map(({ row }) => row), isRegrouped };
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
  catalog.update(() => {
    const changes = updateRows(ledger, { catalog, rows });
    if (before) header.ranking = rankingAfter(ledger, before, changes);
    if (!tally) header.tally = before!.tally;
    catalog.header = header;
  });
  if (tally) writeTally(folder, commit, tally);
  return { catalog, rows };
}
