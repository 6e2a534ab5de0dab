/**
 * A part of a large ledger. Its state is derived from some of the records, and says of the
 * candidates that it has just what the whole would. A change that reaches further is refused.
 *
 * @module
 */
import { without } from "../../text/collections.ts";
import { deriveProjects, type Located, placeOf, type Projects } from "../derive/projects.ts";
import { derive, type State } from "../derive/state.ts";
import { idIn } from "../format/paths.ts";
import type { Lines } from "../format/readme_lists.ts";
import { type Decision, type DecisionOf, ofKind } from "../records/decision.ts";
import type { RunHead } from "../records/run_head.ts";
import { abridgedIn } from "./abridged.ts";
import { type Catalog, type FileRow, FLAGS } from "./catalog.ts";
import { idKey, isGlobal, type Keys, keysOfDecision, keysOfRun } from "./keys.ts";
import { Rest } from "./rest.ts";
import { NeedsMore, type Scope } from "./scope.ts";
import { select, type Selection } from "./select.ts";
import { changed, locatedIn, readTally, type Tally } from "./tally.ts";

function outlineOf(projects: Projects): string {
  const all = projects.all.map((project) => JSON.stringify(project)).sort();
  return JSON.stringify([all, [...projects.places].sort()]);
}

export class Part {
  /** The rows that it was opened with, by their numbers in the catalog. */
  readonly rows: Map<number, FileRow>;
  /** The README's lines for the candidates and rules outside it. */
  readonly linesElsewhere: Lines;
  readonly #selection: Selection;
  readonly #rest: Rest;
  /** The records whose keys are known to stay inside it. */
  readonly #checked = new Set<RunHead | Decision>();
  readonly #runs: RunHead[];
  readonly #projects: Projects;
  #aliases: readonly DecisionOf<"alias">[] = [];
  #tally?: Tally;
  #last?: { change: string; projects: Projects };

  /** Throws `NeedsMore` or `DamagedRow`. */
  constructor(readonly catalog: Catalog, readonly scope: Scope, private readonly folder: string) {
    this.#selection = select(catalog, scope);
    const numbers = [...this.#selection.rows].sort((a, b) => a - b);
    this.rows = new Map(catalog.read(numbers).map((row, at) => [numbers[at], row]));
    this.#rest = new Rest(catalog, this.rows, folder, scope.unabridged);
    const parsed = [...this.rows.values()].flatMap((row) => row.parsed ?? []);
    this.#runs = parsed.flatMap(({ run }) => run ?? []);
    for (const { run, decision } of parsed) this.#checked.add((run ?? decision)!);
    const { lines, projects: { all, places } } = catalog.header;
    const [procedures, rules] = [lines.procedures, lines.rules]
      .map((own) => own.filter(({ id }) => !this.#has(id)));
    this.linesElsewhere = { procedures, rules };
    const byId = new Map(all.map((project) => [project.id, project]));
    const byPlace = new Map(places);
    this.#projects = {
      all,
      places: byPlace,
      of: (run) => byId.get(byPlace.get(placeOf(run.keys))!)!,
      alike: () => this.#deriveProjects([], []).alike(),
    };
  }

  get isNarrow(): boolean {
    return this.#selection.isNarrow;
  }

  #has(id: string): boolean {
    return this.#selection.keys.ids.has(idKey(id));
  }

  /** Throws `NeedsMore` unless it has every record and candidate of these ids. */
  need(ids: readonly string[]): void {
    const keys = new Set(ids.map(idKey).filter((key) => !this.#selection.named.has(key)));
    const isSpared = this.catalog.having("ids", keys, FLAGS.spare)
      .some((row) => keys.has(this.catalog.first(row, "ids")));
    if (isSpared) throw new NeedsMore({ ids });
    this.#needGroups(ids);
  }

  /** The same for the candidates that they lead to, which may be abridged. */
  #needGroups(ids: readonly string[]): void {
    const lacking = ids.filter((id) => !this.#has(id));
    const isOutside = this.isNarrow
      ? lacking.length > 0
      : this.#reachesOut({ ids: lacking.map(idKey), links: [] });
    if (isOutside) throw new NeedsMore({ ids: lacking });
  }

  #reachesOut(keys: Keys): boolean {
    return (["ids", "links"] as const).some((name) => {
      const lacking = keys[name].filter((key) => !this.#selection.keys[name].has(key));
      if (this.catalog.having(name, new Set(lacking), ~FLAGS.always).length > 0) return true;
      for (const key of lacking) this.#selection.keys[name].add(key);
      return false;
    });
  }

  #check(allRuns: readonly RunHead[], allDecisions: readonly Decision[]): void {
    const runs = allRuns.filter((run) => !this.#checked.has(run));
    const decisions = allDecisions.filter((decision) => !this.#checked.has(decision));
    if (decisions.some(isGlobal)) throw new NeedsMore();
    const all = [...runs.map(keysOfRun), ...decisions.map(keysOfDecision)];
    const keys = { ids: all.flatMap(({ ids }) => ids), links: all.flatMap(({ links }) => links) };
    const isAboutOurs = (one: Decision): boolean =>
      "candidate" in one && this.#has(one.candidate ?? "");
    const staysNarrow = runs.length + keys.links.length === 0 && decisions.every(isAboutOurs) &&
      ofKind(decisions, "split").length === 0;
    if ((this.isNarrow && !staysNarrow) || this.#reachesOut(keys)) throw new NeedsMore({ keys });
    for (const record of [...runs, ...decisions]) this.#checked.add(record);
  }

  /** The tally with the part's runs as they now are. Nothing when those have not changed. */
  tallyWith(runs: readonly RunHead[]): Tally | undefined {
    const [added, removed] = this.#changesIn(runs);
    return added.length + removed.length > 0 ? this.#changedTally(added, removed) : undefined;
  }

  #changesIn(runs: readonly RunHead[]): [added: Located[], removed: Located[]] {
    const lacking = (these: readonly RunHead[], those: readonly RunHead[]): Located[] => {
      const others = new Set(those);
      return these.filter((run) => !others.has(run))
        .map(({ keys, project, at, clues }) => ({ keys, project, at, clues }));
    };
    return [lacking(runs, this.#runs), lacking(this.#runs, runs)];
  }

  #changedTally(added: Located[], removed: Located[]): Tally {
    this.#tally ??= readTally(this.folder, this.catalog.header.tally);
    const isNewPlace = added.some(({ keys }) => !this.#projects.places.has(placeOf(keys)));
    if (!this.#tally || isNewPlace) throw new NeedsMore();
    return changed(this.#tally, added, removed);
  }

  #deriveProjects(added: Located[], removed: Located[]): Projects {
    const change = JSON.stringify([added, removed]);
    if (this.#last?.change !== change) {
      const located = locatedIn(this.#changedTally(added, removed));
      this.#last = { change, projects: deriveProjects(located, this.#aliases) };
    }
    return this.#last.projects;
  }

  /** The ledger's projects when the part has these runs. Should they change, all is needed. */
  readonly projectsWith = (
    runs: readonly RunHead[],
    aliases: readonly DecisionOf<"alias">[],
  ): Projects => {
    this.#aliases = aliases;
    const [added, removed] = this.#changesIn(runs);
    if (added.length + removed.length === 0) return this.#projects;
    const now = this.#deriveProjects(added, removed);
    if (outlineOf(now) !== outlineOf(this.#projects)) throw new NeedsMore();
    return { ...this.#projects, alike: now.alike };
  };

  /** A narrow part leaves the index of its runs as it is, and that says what abridging spares. */
  #checkAbridging(state: State): void {
    const now = [...abridgedIn(state)].filter((id) => this.#has(id));
    const before = [...this.rows.values()].flatMap(({ path, roster }) => roster ? idIn(path) : []);
    const unabridged = [...without(now, before), ...without(before, now)];
    if (unabridged.length > 0) throw new NeedsMore({ unabridged });
  }

  /** Throws `NeedsMore` when a new record is tied to one outside. */
  derive(runs: readonly RunHead[], decisions: readonly Decision[]): State {
    this.#check(runs, decisions);
    const state = derive(runs, decisions, this.projectsWith, this.#rest);
    const { candidates, groups, losers } = state;
    // A run that lost an overlap ties its candidate to the winner's.
    if (this.isNarrow && losers.length > 0 && this.#selection.keys.ids.size > 0) {
      throw new NeedsMore({ keys: { ids: [], links: [] } });
    }
    this.#rest.check(state);
    if (this.isNarrow) this.#checkAbridging(state);
    // The passes make up ids, and ask whether those are taken.
    const leader = (id: string): string => {
      if (!this.#has(id)) this.#needGroups([id]);
      return groups.leader(id);
    };
    return {
      ...state,
      candidates: this.isNarrow
        ? new Map([...candidates].filter(([id]) => this.#has(id)))
        : candidates,
      groups: this.scope.adding ? { ...groups, leader } : groups,
      clock: Math.max(state.clock, this.catalog.header.clock),
    };
  }
}
