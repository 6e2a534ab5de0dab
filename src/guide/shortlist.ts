/** What is worth a person's attention now: procedures, rules, and skills that need an update. @module */
import type { State } from "../ledger/derive/state.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type RankedRow, rankedRows, readyRows } from "../ledger/views/rows.ts";
import { draftPathsOf } from "../skill/draft/stored.ts";
import { installsOf } from "../skill/installed/installs.ts";
import { survey } from "../skill/installed/inventory.ts";
import { type RuleRow, ruleRows } from "../skill/rules/rows.ts";
import { checkoutAround } from "../project/known_checkouts.ts";
import { readVisits } from "./visits.ts";
import { type SkillUpdate, updatesIn } from "./updates.ts";

export interface Procedure extends RankedRow {
  project_id: string;
  drafted: boolean;
  /** It is in `procedures` for the first time on this machine. */
  is_new: boolean;
}

export type Rule = RuleRow & { is_new: boolean };

export interface Shortlist {
  /** The project of the working folder, when the ledger has one. Its work comes first. */
  here: { id: string; name: string } | null;
  sessions: number;
  projects: number;
  /** When a list was last shown on this machine, in ISO 8601. */
  last_visit: string | null;
  updates: SkillUpdate[];
  /** Ready or promoted, and not installed. Best first. */
  procedures: Procedure[];
  /** Only when no procedure is ready: those that were done more than once. */
  closest: Procedure[];
  /** Not yet written down. Best first. */
  rules: Rule[];
  /** Ready, but routine or in doubt. They rank below the rest. */
  unlikely: Procedure[];
  /** How many more repeat, but are routine or already written down. */
  set_aside: number;
}

export function newFirst<T extends { is_new: boolean }>(items: T[]): T[] {
  return items.toSorted((a, b) => Number(b.is_new) - Number(a.is_new));
}

function sessionsIn({ counted }: State): number {
  return new Set([...counted.values()].map(({ run }) => run.session)).size;
}

/** It changes nothing. Rules take longest to find, so those of an earlier list can be handed in. */
export async function shortlistOf(ledger: Ledger, knownRules?: RuleRow[]): Promise<Shortlist> {
  const { host, state, settings } = ledger;
  const installed = await survey(ledger);
  const places = new Map([...installed.written].map(([id, { where }]) => [id, where]));
  const rows = rankedRows(state, settings.recurrence, places);
  const { project: here } = await checkoutAround(host, state, host.cwd);
  const visits = readVisits(host);
  const isNew = (id: string): boolean => !visits.listed.includes(id);
  const hereFirst = <T extends { project_id: string }>(items: T[]): T[] =>
    items.sort((a, b) => Number(b.project_id === here?.id) - Number(a.project_id === here?.id));
  const procedures = (chosen: RankedRow[], canBeNew = false): Procedure[] =>
    hereFirst(chosen.map((row) => {
      const candidate = state.candidates.get(row.id)!;
      const drafted = draftPathsOf(ledger, candidate).length > 0;
      const is_new = canBeNew && isNew(row.id);
      return { ...row, project_id: candidate.project.id, drafted, is_new };
    }));

  const ready = new Set(readyRows(rows));
  const isUnfinished = ({ id, status }: RankedRow): boolean => {
    const candidate = state.candidates.get(id)!;
    return status === "promoted" && !candidate.decided?.skill &&
      installsOf(candidate).length === 0;
  };
  const best = rows.filter((row) =>
    ready.has(row) ? !row.aside : isUnfinished(row) && !row.written
  );
  const near = rows.filter(({ status, ready, occurrences, aside, repeats }) =>
    status === "candidate" && !ready && occurrences > 1 && !aside && !repeats
  );
  const aside = rows.filter(({ ready, aside, repeats }) => ready && aside && !repeats);
  const rules = (knownRules ?? await ruleRows(ledger))
    .filter(({ offered, written, kind }) => offered && !written && kind === "rule");
  return {
    here: here ? { id: here.id, name: here.name } : null,
    sessions: sessionsIn(state),
    projects: state.projects.all.length,
    last_visit: visits.at,
    updates: updatesIn(ledger, installed).filter(({ key }) => !visits.settled.includes(key)),
    procedures: procedures(best, true),
    closest: procedures(best.length === 0 ? near : []),
    rules: hereFirst(rules.map((rule) => ({ ...rule, is_new: isNew(rule.id) }))),
    unlikely: procedures(aside.filter(({ written }) => !written)),
    set_aside: aside.length,
  };
}
