/** Finds a run's matches without comparing it with every run of the project. @module */
import type { Match, Matcher, RunToMatch } from "../engine.ts";
import { compare } from "./compare.ts";
import { termsOf } from "./index_terms.ts";
import type { Profile } from "./profile.ts";
import { TermTable } from "./term_table.ts";

/** Of the runs that are added with one `group`, `find` gives one good match and not all. */
export interface Grouped extends RunToMatch {
  group?: string;
}

/** What the search numbered `search` has found in one group. */
interface Group {
  search: number;
  best?: Match;
  /** How many runs have been compared since the first match. */
  weighed: number;
  size: number;
}

/** The runs of one group that have equal profiles, which need comparing only once. */
interface Entry {
  profile: Profile;
  ids: string[];
  group: Group;
  search: number;
}

/** How many runs of a group are weighed to find a good match. */
const WEIGHED = 8;
/** Beyond this many, a group's runs are indexed apart, and searched only when the first all fail. */
const IN_FRONT = 32;

/** Indexing costs as much as several searches, and one session brings only a run or two. */
const SEARCHES_WITHOUT_INDEX = 3;

function bestFirst(a: Match, b: Match): number {
  return b.score - a.score || (a.id < b.id ? -1 : 1);
}

function scan(run: RunToMatch, known: readonly Grouped[]): Match[] {
  const best = new Map<string, Match>();
  for (const { id, profile, group = `only ${id}` } of known) {
    const likeness = id === run.id ? null : compare(run.profile, profile);
    if (likeness && likeness.score > (best.get(group)?.score ?? -1)) {
      best.set(group, { id, ...likeness });
    }
  }
  return [...best.values()].sort(bestFirst);
}

type Tables = Map<string, TermTable<Entry>>;

export class ProfileIndex implements Matcher {
  #groups = new Map<string, Group>();
  #entries = new Map<string, Entry>();
  #front: Tables = new Map();
  #behind = new Map<Group, Tables>();
  #searches = 0;

  #waiting: Grouped[];

  constructor(known: readonly Grouped[] = []) {
    this.#waiting = [...known];
  }

  add(run: Grouped): void {
    this.#waiting.push(run);
  }

  #index({ id, profile, group: name = `only ${id}` }: Grouped): void {
    if (!this.#groups.has(name)) this.#groups.set(name, { search: 0, weighed: 0, size: 0 });
    const signature = name +
      JSON.stringify({ ...profile, asked: 0, recoveries: 0, corrections: 0 });
    const same = this.#entries.get(signature);
    if (same) return void same.ids.push(id);
    const entry = { profile, ids: [id], group: this.#groups.get(name)!, search: 0 };
    this.#entries.set(signature, entry);
    if (entry.group.size++ === IN_FRONT) this.#behind.set(entry.group, new Map());
    const tables = this.#behind.get(entry.group) ?? this.#front;
    for (const { scope, terms } of termsOf(profile)) {
      if (!tables.has(scope)) tables.set(scope, new TermTable());
      tables.get(scope)!.add(terms, entry);
    }
  }

  find(run: RunToMatch): Promise<Match[]> {
    const search = ++this.#searches;
    if (search <= SEARCHES_WITHOUT_INDEX) return Promise.resolve(scan(run, this.#waiting));
    for (const waiting of this.#waiting.splice(0)) this.#index(waiting);
    const matched: Group[] = [];
    const weigh = (entry: Entry): void => {
      const { group } = entry;
      if (group.search !== search) Object.assign(group, { search, best: undefined, weighed: 0 });
      if (entry.search === search || group.weighed === WEIGHED) return;
      entry.search = search;
      const id = entry.ids.find((each) => each !== run.id);
      const likeness = id === undefined ? null : compare(run.profile, entry.profile);
      if (likeness && !group.best) matched.push(group);
      if (likeness && likeness.score > (group.best?.score ?? -1)) {
        group.best = { id: id!, ...likeness };
      }
      if (group.best) group.weighed++;
    };
    const lists = termsOf(run.profile);
    const searchIn = (tables: Tables): void =>
      lists.forEach((list) => tables.get(list.scope)?.search(list, weigh));
    searchIn(this.#front);
    for (const [group, tables] of this.#behind) {
      if (group.search !== search || !group.best) searchIn(tables);
    }
    return Promise.resolve(matched.map((group) => group.best!).sort(bestFirst));
  }
}
