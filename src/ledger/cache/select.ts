/** Picks the rows of the catalog that a scope needs, from its index alone. @module */
import { termsOf } from "../../detect/match/index_terms.ts";
import { TermTable } from "../../detect/match/term_table.ts";
import { groupBy } from "../../text/collections.ts";
import { placeOf } from "../derive/projects.ts";
import type { RunHead } from "../records/run_head.ts";
import { type Catalog, FLAGS } from "./catalog.ts";
import { aloneKeyIn, ID_DIGITS, idKey, keyOf, keysOfRun } from "./keys.ts";
import { isFarEnough, NeedsMore, RECENT, type Scope } from "./scope.ts";

/** Some rows, and every other that shares a key with them, but for what abridging leaves out. */
export class Selection {
  readonly rows = new Set<number>();
  readonly keys = { ids: new Set<number>(), links: new Set<number>() };
  /** The ids that are wanted for their own rows, and not only for the candidates they lead to. */
  readonly named = new Set<number>();
  /** The keys that are yet to be looked up. */
  #open = { ids: new Set<number>(), links: new Set<number>() };
  #decisions?: Map<number, number[]>;
  /** It has runs only because candidates point into them, and lacks those runs' own candidates. */
  isNarrow = false;

  constructor(
    private readonly catalog: Catalog,
    private readonly unabridged: ReadonlySet<number>,
  ) {}

  addKeys(name: "ids" | "links", keys: Iterable<number>): void {
    for (const key of keys) {
      if (!this.keys[name].has(key)) this.#open[name].add(key);
      this.keys[name].add(key);
    }
  }

  addNamed(ids: Iterable<number>): void {
    for (const id of ids) {
      if (!this.named.has(id)) this.#open.ids.add(id);
      this.named.add(id);
      this.keys.ids.add(id);
    }
  }

  /** None for the rows of a candidate that is not to be abridged. */
  #flagsOf(row: number): number {
    const { catalog, unabridged } = this;
    return unabridged.has(catalog.number(row, "group")) ? 0 : catalog.number(row, "flags");
  }

  addRows(rows: Iterable<number>, names: readonly ("ids" | "links")[] = ["ids", "links"]): void {
    for (const row of rows) {
      if (this.rows.has(row)) continue;
      this.rows.add(row);
      if (names.includes("ids")) {
        this.addNamed([this.catalog.first(row, "ids")]);
        this.addKeys("ids", this.catalog.list(row, "ids"));
      }
      if (names.includes("links") && !(this.#flagsOf(row) & FLAGS.abridged)) {
        this.addKeys("links", this.catalog.list(row, "links"));
      }
    }
  }

  readonly #isWanted = (row: number): boolean => {
    const flags = this.#flagsOf(row);
    if (!(flags & FLAGS.spare) || this.named.has(this.catalog.first(row, "ids"))) return true;
    if (flags & FLAGS.stray) return this.keys.ids.has(aloneKeyIn(this.catalog.list(row, "ids")));
    // A pass may change the title, and it is too dear to run again.
    return Boolean(flags & FLAGS.namesake) && !this.isNarrow;
  };

  #lookUp(name: "ids" | "links", flags?: number): number[] {
    if (name === "ids") this.#followDecisions();
    const keys = this.#open[name];
    this.#open[name] = new Set();
    const rows = this.catalog.having(name, keys, flags);
    return name === "ids" ? rows.filter(this.#isWanted) : rows;
  }

  /** Merges can chain through hundreds of ids, and each search would read the whole index. */
  #followDecisions(): void {
    const byId = this.#decisions ??= this.catalog.byKey("ids", FLAGS.decision);
    for (const id of this.#open.ids) this.addRows(byId.get(id) ?? []);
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
    const sum = { turns: 0, runs: 0, calls: 0 };
    for (const { row } of own.sort((a, b) => b.time - a.time || b.order - a.order)) {
      if (isFarEnough(sum) && sum.calls >= RECENT.calls) break;
      const turns = catalog.number(row, "turns");
      sum.turns += turns;
      sum.runs += Math.sign(turns);
      sum.calls += catalog.number(row, "calls");
      found.push(row);
    }
  }
  return found;
}

/** The runs that matching's own index would offer for any of the new ones. */
function near(catalog: Catalog, added: readonly RunHead[]): number[] {
  const wanted = added.flatMap(({ profile }) => termsOf(profile));
  const scopes = new Map(
    [...groupBy(wanted, ({ scope }) => keyOf(scope))].map(([scope, lists]) => {
      const table = new TermTable<true, number>();
      for (const { terms } of lists) table.add(terms.map(keyOf), true);
      return [scope, { table, limits: lists[0] }];
    }),
  );
  return catalog.flagged(FLAGS.run).filter((row) => {
    // Matching compares a new run with a sample of each group, which is never spare.
    if ((catalog.number(row, "flags") & (FLAGS.spare | FLAGS.stray)) === FLAGS.spare) return false;
    const lists = catalog.list(row, "terms");
    for (let start = 2; start <= lists.length; start += lists[start - 2] + 2) {
      const own = scopes.get(lists[start - 1]);
      const found = own?.table.search(lists.subarray(start, start + lists[start - 2]), own.limits);
      if (found?.length) return true;
    }
    return false;
  });
}

/** What new runs may replace, what they may match, and what the passes read after them. */
function around(catalog: Catalog, added: readonly RunHead[]): number[] {
  const places = new Map(catalog.header.projects.places);
  const ids = added.map(({ keys }) => places.get(placeOf(keys)));
  if (ids.includes(undefined)) throw new NeedsMore();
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
  const { ids = [], work = [], adding, unabridged = [], keys } = scope;
  if (ids.some((id) => id.length < ID_DIGITS)) throw new NeedsMore();
  const selection = new Selection(catalog, new Set(unabridged.map(idKey)));
  selection.addRows(catalog.flagged(FLAGS.always), []);
  selection.addNamed([...[...ids, ...unabridged].map(idKey), ...keys?.ids ?? []]);
  selection.addKeys("links", [...work.map(keyOf), ...keys?.links ?? []]);
  if (adding) {
    selection.addRows(around(catalog, adding));
    for (const each of adding.map(keysOfRun)) {
      selection.addNamed(each.ids);
      selection.addKeys("links", each.links);
    }
  }
  if (adding || keys || unabridged.length > 0) selection.close();
  else selection.closeNarrowly();
  return selection;
}
