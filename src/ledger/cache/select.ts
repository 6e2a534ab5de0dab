/** Picks the rows of the catalog that a scope needs, from its index alone. @module */
import { termsOf } from "../../detect/match/index_terms.ts";
import { isAlikeEnough } from "../../detect/match/term_table.ts";
import { groupBy } from "../../text/collections.ts";
import { placeOf } from "../derive/projects.ts";
import type { RunHead } from "../records/run_head.ts";
import { FEWEST_RUNS_TO_CONFIRM } from "../views/doubts.ts";
import { type Catalog, FLAGS } from "./catalog.ts";
import { ID_DIGITS, idKey, keyOf, keysOfRun, termKey } from "./keys.ts";
import { NeedsMore, RECENT, type Scope } from "./scope.ts";

/** More new runs than this are matched sooner with the whole ledger in memory. */
const MOST_ADDED = 50;

/** Some rows, and every other that shares a key with them. */
export class Selection {
  readonly rows = new Set<number>();
  readonly keys = { ids: new Set<number>(), links: new Set<number>() };
  /** The keys that are yet to be looked up. */
  #open = { ids: new Set<number>(), links: new Set<number>() };
  /** It has runs only because candidates point into them, and lacks those runs' own candidates. */
  isNarrow = false;

  constructor(private readonly catalog: Catalog) {}

  addKeys(name: "ids" | "links", keys: Iterable<number>): void {
    for (const key of keys) {
      if (!this.keys[name].has(key)) this.#open[name].add(key);
      this.keys[name].add(key);
    }
  }

  addRows(rows: Iterable<number>, names: readonly ("ids" | "links")[] = ["ids", "links"]): void {
    for (const row of rows) {
      if (this.rows.has(row)) continue;
      this.rows.add(row);
      for (const name of names) this.addKeys(name, this.catalog.list(row, name));
    }
  }

  #lookUp(name: "ids" | "links", flags?: number): number[] {
    const keys = this.#open[name];
    this.#open[name] = new Set();
    return this.catalog.having(name, keys, flags);
  }

  close(): void {
    while (this.#open.ids.size + this.#open.links.size > 0) {
      this.addRows([...this.#lookUp("ids"), ...this.#lookUp("links")]);
    }
  }

  /** Stops at the runs, since candidates that share a session can chain through a whole project. */
  closeNarrowly(): void {
    this.isNarrow = true;
    while (this.#open.ids.size > 0) this.addRows(this.#lookUp("ids"));
    while (this.#open.links.size > 0) this.addRows(this.#lookUp("links", FLAGS.run), ["links"]);
  }
}

/** The latest runs that count in each project, as far back as the passes look. */
function latest(
  catalog: Catalog,
  runs: readonly number[],
): number[] {
  const timed = runs.map((row) => ({
    row,
    time: catalog.number(row, "minute") * 60_000 + catalog.number(row, "ms"),
    order: catalog.number(row, "order"),
  }));
  const found: number[] = [];
  for (const own of groupBy(timed, ({ row }) => catalog.number(row, "project")).values()) {
    const sum = { turns: 0, calls: 0 };
    for (const { row } of own.sort((a, b) => b.time - a.time || b.order - a.order)) {
      if (sum.turns >= RECENT.turns && sum.calls >= RECENT.calls) break;
      sum.turns += catalog.number(row, "turns");
      sum.calls += catalog.number(row, "calls");
      found.push(row);
    }
  }
  return found;
}

/** Ranking asks whether a project has so many runs, so it is given that many of each. */
function enoughToConfirm(catalog: Catalog): number[] {
  const counts = new Map<number, number>();
  return catalog.flagged(FLAGS.run).filter((row) => {
    const project = catalog.number(row, "project");
    const count = counts.get(project) ?? 0;
    if (count >= FEWEST_RUNS_TO_CONFIRM || catalog.number(row, "calls") === 0) return false;
    counts.set(project, count + 1);
    return true;
  });
}

/** The runs that matching's own index would offer for any of the new ones. */
function near(catalog: Catalog, added: readonly RunHead[]): number[] {
  const wanted = added.flatMap(({ profile }) => termsOf(profile));
  const holders = groupBy(
    wanted.flatMap((list) => list.terms.map((term) => ({ list, key: termKey(list.scope, term) }))),
    ({ key }) => key,
  );
  return catalog.having("terms", new Set(holders.keys()), FLAGS.run).filter((row) => {
    const terms = catalog.list(row, "terms");
    for (let start = 0; start < terms.length; start += terms[start] + 1) {
      const shared = new Map<typeof wanted[number], number>();
      for (let at = start + 1; at <= start + terms[start]; at++) {
        for (const { list } of holders.get(terms[at]) ?? []) {
          shared.set(list, (shared.get(list) ?? 0) + 1);
          if (isAlikeEnough(list, shared.get(list)!, terms[start])) return true;
        }
      }
    }
    return false;
  });
}

/** What new runs may replace, what they may match, and what the passes read after them. */
function around(catalog: Catalog, added: readonly RunHead[]): number[] {
  const places = new Map(catalog.header.projects.places);
  const ids = added.map(({ keys }) => places.get(placeOf(keys)));
  if (added.length > MOST_ADDED || ids.includes(undefined)) throw new NeedsMore();
  const keys = added.map(keysOfRun);
  const overlapping = new Set(
    (["ids", "links"] as const).flatMap((name) =>
      catalog.having(name, new Set(keys.flatMap((each) => each[name])), FLAGS.run)
    ),
  );
  const projectOf = (row: number): number => catalog.number(row, "project");
  const projects = new Set([...ids.map((id) => keyOf(id!)), ...[...overlapping].map(projectOf)]);
  const isOurs = (row: number): boolean => projects.has(projectOf(row));
  const staying = catalog.flagged(FLAGS.run).filter((row) => isOurs(row) && !overlapping.has(row));
  return [
    ...overlapping,
    ...latest(catalog, staying),
    ...near(catalog, added).filter(isOurs),
    ...catalog.flagged(FLAGS.wording).filter(isOurs),
  ];
}

/** Throws `NeedsMore` when only the whole ledger will do. */
export function select(catalog: Catalog, scope: Scope): Selection {
  const { ids = [], work = [], adding, recurring, keys } = scope;
  if (ids.some((id) => id.length < ID_DIGITS)) throw new NeedsMore();
  const selection = new Selection(catalog);
  selection.addRows(catalog.flagged(FLAGS.always), []);
  selection.addKeys("ids", [...ids.map(idKey), ...keys?.ids ?? []]);
  selection.addKeys("links", [...work.map(keyOf), ...keys?.links ?? []]);
  if (recurring) {
    selection.addRows(catalog.flagged(FLAGS.recurring));
    selection.addRows(enoughToConfirm(catalog));
  }
  if (adding) {
    selection.addRows(around(catalog, adding));
    for (const each of adding.map(keysOfRun)) {
      selection.addKeys("ids", each.ids);
      selection.addKeys("links", each.links);
    }
  }
  if (adding || keys || recurring) selection.close();
  else selection.closeNarrowly();
  return selection;
}
