/** API for the guided path: what is worth a look now, and the answers to what it asks. @module */
import { chooseEngine } from "../../capture/choose_engine.ts";
import { settleEngine } from "../../guide/engine.ts";
import { type Evidence, evidenceFor } from "../../guide/evidence.ts";
import { type Doubt, doubtfulProjects, joinAsOne } from "../../guide/joins.ts";
import { newFirst, type Procedure, type Shortlist, shortlistOf } from "../../guide/shortlist.ts";
import { proposeLessons, updatesIn } from "../../guide/updates.ts";
import { noteListed, noteSettled } from "../../guide/visits.ts";
import { ofKind } from "../../ledger/records/decision.ts";
import { survey } from "../../skill/installed/inventory.ts";
import type { Call, Task } from "../call.ts";
import { Refusal } from "../guards.ts";
import { perLedger } from "../ledger_reader.ts";
import { barsOf, type Span, spanOf, timesOf } from "../run_chart.ts";
import { skillId } from "./skills.ts";

export type Suggestion = Procedure & Omit<Evidence, "times"> & { bars: number[] };

export interface Guide extends Omit<Shortlist, "procedures" | "closest" | "unlikely"> {
  /** The best few; with none that is ready, those that come closest. */
  procedures: Suggestion[];
  span: Span;
  /** How many procedures and rules are left out. */
  more: { procedures: number; rules: number };
  doubts: Doubt[];
  /** A model has looked for procedures before. */
  has_pass: boolean;
}

const MOST_PROCEDURES = 5;
const MOST_RULES = 3;

const evidenceIn = perLedger(() => new Map<string, Evidence>());

export function shortlist({ reader }: Call): Promise<Guide> {
  return reader.read(async (ledger) => {
    const { closest, unlikely: _, ...list } = await shortlistOf(ledger);
    const all = newFirst([...list.procedures, ...closest]);
    const best = all.slice(0, MOST_PROCEDURES)
      .map((row) => ({ row, candidate: ledger.state.candidates.get(row.id)! }));
    const [span, known] = [
      spanOf(best.flatMap((one) => timesOf(one.candidate))),
      evidenceIn(ledger),
    ];
    const procedures = best.map(({ row, candidate }): Suggestion => {
      if (!known.has(row.id)) known.set(row.id, evidenceFor(ledger, candidate));
      const { requests, steps } = known.get(row.id)!;
      return { ...row, requests, steps, bars: barsOf(timesOf(candidate), span) };
    });
    const rules = newFirst(list.rules).slice(0, MOST_RULES);
    const more = { procedures: all.length - best.length, rules: list.rules.length - rules.length };
    const has_pass = ofKind(ledger.state.decisions, "pass").length > 0;
    return { ...list, procedures, rules, span, more, has_pass, doubts: doubtfulProjects(ledger) };
  });
}

/** What is on the list now is not new on the next visit. */
export async function noteVisit({ host, reader }: Call): Promise<void> {
  const { procedures, rules } = await reader.read(shortlistOf);
  noteListed(host, [...procedures, ...rules]);
}

/** The id is the key of a join or an update, which is then not offered again. */
export function decline({ host, id }: Call): void {
  noteSettled(host, id);
}

export async function join({ host, reader, fields, progress, warn }: Task): Promise<string> {
  const ids = [fields.text("into"), fields.text("other")];
  progress("Comparing their work…");
  const engine = await chooseEngine(host, settleEngine(host), warn);
  await reader.change((ledger) => joinAsOne(ledger, engine, ids));
  return "They are one project now.";
}

/** Gives the skill whose view shows the proposed edit. */
export function proposeUpdate({ host, reader, id }: Call): Promise<{ skill: string }> {
  return reader.change(async (ledger) => {
    const found = await survey(ledger);
    const update = updatesIn(ledger, found).find(({ key }) => key === id);
    if (!update) throw new Refusal(409, "That skill has changed since you saw it; look again.");
    const skill = found.skills.find(({ folder }) => folder === update.path)!;
    proposeLessons(host, skill, update);
    return { skill: skillId(skill, found) };
  });
}
