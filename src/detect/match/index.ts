/** Finds a run's matches without comparing it with every run of the project. @module */
import type { Match, Matcher, RunToMatch } from "../engine.ts";
import { compare } from "./compare.ts";
import { termsOf } from "./index_terms.ts";
import { TermTable } from "./term_table.ts";

/** Indexing costs as much as several searches, and one session brings only a run or two. */
const SEARCHES_WITHOUT_INDEX = 3;

export class ProfileIndex implements Matcher {
  #tables = new Map<string, TermTable<RunToMatch>>();
  #searches = 0;
  #waiting: RunToMatch[];

  constructor(known: readonly RunToMatch[] = []) {
    this.#waiting = [...known];
  }

  add(run: RunToMatch): void {
    this.#waiting.push(run);
  }

  /** The known runs that could match. */
  #near({ profile }: RunToMatch): RunToMatch[] {
    if (++this.#searches <= SEARCHES_WITHOUT_INDEX) return this.#waiting;
    for (const run of this.#waiting.splice(0)) {
      for (const { scope, terms } of termsOf(run.profile)) {
        if (!this.#tables.has(scope)) this.#tables.set(scope, new TermTable());
        this.#tables.get(scope)!.add(terms, run);
      }
    }
    const near = new Set<RunToMatch>();
    for (const list of termsOf(profile)) {
      for (const run of this.#tables.get(list.scope)?.search(list.terms, list) ?? []) near.add(run);
    }
    return [...near];
  }

  find(run: RunToMatch): Promise<Match[]> {
    const matches = this.#near(run).flatMap(({ id, profile }) => {
      const likeness = id === run.id ? null : compare(run.profile, profile);
      return likeness ? [{ id, ...likeness }] : [];
    });
    return Promise.resolve(matches.sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1)));
  }
}
