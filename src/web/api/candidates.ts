/** API for the list of candidates: filtered, searched, grouped by project and paged. @module */
import type { Status } from "../../ledger/records/decision.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import { findProject } from "../../ledger/lookup.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { search } from "../../ledger/views/search.ts";
import { listed, type RankedRow, rankedRows, readyRows } from "../../ledger/views/rows.ts";
import { writtenPlaces } from "../../skill/installed/inventory.ts";
import type { Call } from "../call.ts";
import { perLedger } from "../ledger_reader.ts";
import { projectName } from "../project_name.ts";
import { barsOf, type Span, spanOf, timesOf } from "../run_chart.ts";
import { groupBy } from "../../text/collections.ts";

export interface Entry extends RankedRow {
  hint_why: string;
  note: string;
  bars: number[];
  /** The piece of a prompt or a step that a search found. */
  match?: string;
}

export interface Group {
  id: string;
  name: string;
  total: number;
  entries: Entry[];
}

export interface Listing {
  groups: Group[];
  /** How many candidates of the chosen project pass each filter. */
  counts: Record<Filter, number>;
  span: Span;
  more: boolean;
}

/** Those that the list marks as ready: not one that is set aside, however often it was done. */
export function bestRows(rows: RankedRow[]): RankedRow[] {
  return readyRows(rows).filter(({ aside }) => !aside);
}

const having = (...statuses: Status[]) => (rows: RankedRow[]): RankedRow[] =>
  rows.filter(({ status }) => statuses.includes(status));
const FILTERS = {
  open: having("candidate"),
  ready: bestRows,
  promoted: having("promoted"),
  dismissed: having("dismissed"),
  shelved: having("one-off", "expired"),
  all: (rows: RankedRow[]) => rows,
};
export type Filter = keyof typeof FILTERS;
const FILTER_NAMES = Object.keys(FILTERS) as Filter[];

const PAGE = 60;
/** Where there are several projects, a busy one must not bury the rest. */
const FEWEST_EACH = 5;
const MOST_EACH = 15;

const rankingIn = perLedger((): { places?: string; rows?: RankedRow[] } => ({}));
const spanIn = perLedger(({ state }) => spanOf(listed(state).flatMap(timesOf)));

/** As `review` ranks them. What is written down lies outside the ledger, so it is looked at anew. */
export async function rankedIn(ledger: Ledger): Promise<RankedRow[]> {
  const [written, last] = [await writtenPlaces(ledger), rankingIn(ledger)];
  const places = JSON.stringify([...written]);
  if (places !== last.places) {
    Object.assign(last, {
      places,
      rows: rankedRows(ledger.state, ledger.settings.recurrence, written),
    });
  }
  return last.rows!;
}

export function all({ reader }: Call): Promise<RankedRow[]> {
  return reader.read(rankedIn);
}

type Found = RankedRow & Pick<Entry, "match">;

/** The rows that hold the words, the best fit first; an id finds its candidate. */
function matching(ledger: Ledger, rows: RankedRow[], words: string, most: number): Found[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const named = /^[0-9a-f]{6,16}$/.test(words) ? rows.filter(({ id }) => id.startsWith(words)) : [];
  if (named.length > 0) return named;
  const candidates = new Map([...ledger.state.candidates].filter(([id]) => byId.has(id)));
  // The same ledger with only these candidates, so that a filter does not thin out the best hits.
  const narrowed = Object.assign(Object.create(ledger), { state: { ...ledger.state, candidates } });
  return search(narrowed, words, most)
    .map(({ id, match }) => ({ ...byId.get(id)!, match }));
}

export function listing({ reader, fields }: Call): Promise<Listing> {
  const filter = fields.oneOf("show", FILTER_NAMES, "open");
  const [words, limit] = [fields.optional("q")?.trim(), fields.count("limit", PAGE)];
  const wanted = fields.optional("project");
  return reader.read(async (ledger) => {
    const candidateOf = ({ id }: RankedRow): Candidate => ledger.state.candidates.get(id)!;
    const project = wanted && findProject(ledger.state, wanted);
    const inProject = (await rankedIn(ledger))
      .filter((row) => !project || candidateOf(row).project === project);
    const passing = FILTERS[filter](inProject);
    const rows: Found[] = words
      ? matching(ledger, passing, words, limit + 1)
      : passing.toSorted((a, b) => Number(b.ready) - Number(a.ready));
    const span = spanIn(ledger);
    const entryOf = (row: Found): Entry => {
      const candidate = candidateOf(row);
      const { hintWhy, note } = candidate;
      return { ...row, hint_why: hintWhy, note, bars: barsOf(timesOf(candidate), span) };
    };

    const byProject = groupBy(rows, (row) => candidateOf(row).project.id);
    const isCapped = !words && byProject.size > 1 && rows.length > PAGE;
    const groups: Group[] = [];
    let room = limit;
    for (const [id, own] of byProject) {
      if (room <= 0) break;
      const ready = own.filter((row) => row.ready).length;
      const most = isCapped ? Math.min(MOST_EACH, Math.max(FEWEST_EACH, ready)) : room;
      const entries = own.slice(0, most).map(entryOf);
      groups.push({
        id,
        name: projectName(ledger.state, candidateOf(own[0]).project),
        total: own.length,
        entries,
      });
      room -= entries.length;
    }
    const counts = Object.fromEntries(
      FILTER_NAMES.map((name) => [name, FILTERS[name](inProject).length]),
    ) as Listing["counts"];
    return {
      groups,
      counts,
      span,
      more: isCapped ? groups.length < byProject.size : rows.length > limit,
    };
  });
}
