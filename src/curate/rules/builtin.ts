/** The pass for rules that needs no model. It follows every import and fold, in the same commit. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import { type Quote, type Rule, rulesIn } from "../../ledger/derive/rules.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { ContentCache } from "../../ledger/records/content_cache.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { findRules, type Said } from "../../memory/rules/find.ts";
import { overlap, type Span, spanOf } from "../../memory/rules/quotation.ts";
import { type Remark, remarksIn } from "../../memory/rules/remarks.ts";
import { saySame } from "../../memory/rules/wording.ts";
import type { Turn } from "../../session/types.ts";
import { sharedWords } from "../../text/likeness.ts";
import { stemsOf } from "../../text/words.ts";
import { grownProjects } from "../find/builtin.ts";
import { latestRunsIn } from "../find/requests.ts";
import { keptFor } from "./kept.ts";
import { type CheckedRule, mayRegroup, recordRules } from "./record.ts";

type Reading = Pick<Said, "opening" | "length"> & { remarks: (Remark & { span: Span })[] };
type Quoted = Said & { quote: Quote };

const OPENING = 60;

function readingOf(turn: Turn): Reading {
  const { prompt } = turn;
  const remarks = remarksIn(turn).flatMap((remark) => {
    const span = spanOf(prompt, remark.text);
    return span ? [{ ...remark, span }] : [];
  });
  return { remarks, opening: prompt.slice(0, OPENING), length: prompt.length };
}

/** The clauses of the runs. Each run is read once, and then cached. */
function saidIn(ledger: Ledger, project: Project, runs: readonly RunHead[]): Quoted[] {
  const cache = ContentCache.open<Reading[]>(
    `${ledger.host.root}/cache/remarks/${project.id}.json`,
  );
  const said = runs.flatMap((run) => {
    const readings = cache.get(run.blob) ??
      cache.set(run.blob, ledger.readRun(run).turns.map(readingOf));
    return readings.flatMap(({ remarks, ...prompt }, place) => {
      const [{ id: turn, at }, { session }] = [run.turnHeads[place], run];
      const day = at.slice(0, 10);
      return remarks.map(({ span, ...remark }) => (
        { ...remark, ...prompt, turn, session, day, quote: { ...span, turn, run, place } }
      ));
    });
  });
  if (!ledger.store.isReadOnly) cache.save();
  return said;
}

/** It follows from the runs alone, so the commands that list rules find it done. */
function foundIn(
  ledger: Ledger,
  latest: { project: Project; runs: readonly RunHead[] },
  said: () => Quoted[],
): CheckedRule[] {
  const found = keptFor(ledger, "rules", latest, () =>
    findRules(said()).map(({ said, score }) => ({
      quotes: said.map(({ quote }) => ({ ...quote, run: quote.run.id })),
      strength: Math.round(100 * score),
    })));
  const byId = new Map(latest.runs.map((run) => [run.id, run]));
  return found.map(({ quotes, strength }) => (
    { quotes: quotes.map((quote) => ({ ...quote, run: byId.get(quote.run)! })), strength }
  ));
}

/** The instructions that say what a settled rule says, or what one of its quotations does. */
function saidAgain(rule: Rule, instructions: readonly Quoted[]): CheckedRule[] {
  const quoted = new Map(rule.quotes.map((quote) => [quote.turn, quote]));
  const known = [
    ...instructions.filter(({ turn, quote }) =>
      quoted.has(turn) && overlap(quote, quoted.get(turn)!)
    ),
    ...rule.wording ? [{ text: rule.wording, stems: stemsOf(rule.wording) }] : [],
  ];
  const subject = new Set(known.flatMap(({ stems }) => stems));
  const quotes = instructions.filter(({ turn, text, stems }) =>
    !quoted.has(turn) && stems.some((stem) => subject.has(stem)) &&
    known.some((one) => sharedWords(stems, one.stems).length > 1 && saySame(text, one.text))
  ).map(({ quote }) => quote);
  return quotes.length > 0 ? [{ known: rule.id, quotes }] : [];
}

export function findRulesInProject(ledger: Ledger, state: State, project: Project): Intent[] {
  const runs = latestRunsIn(state, project);
  const turns = new Set(runs.flatMap(({ turnHeads }) => turnHeads.map(({ id }) => id)));
  let all: Quoted[] | undefined;
  const said = (): Quoted[] => all ??= saidIn(ledger, project, runs);
  const settled = rulesIn(state, project).filter((rule) => !mayRegroup(rule));
  const instructions = settled.length > 0 ? said().filter(({ weight }) => weight > 0) : [];
  const again = settled.flatMap((rule) => saidAgain(rule, instructions));
  const found = foundIn(ledger, { project, runs }, said);
  return recordRules(state, [...again, ...found], {
    project,
    finder: "builtin",
    examined: (turn) => turns.has(turn),
  });
}

export function findRulesInNewRuns(state: State, ledger: Ledger): Intent[] {
  return grownProjects(state, ledger)
    .flatMap((project) => findRulesInProject(ledger, state, project));
}
