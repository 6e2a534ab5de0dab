/** The pass for rules that needs no model. It follows every import and fold, in the same commit. @module */
import { RECENT } from "../../ledger/cache/scope.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import { type Quote, type Rule, rulesIn } from "../../ledger/derive/rules.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { ContentCache } from "../../ledger/records/content_cache.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import { findRules, type Said } from "../../memory/rules/find.ts";
import { overlap, type Span, spanOf } from "../../memory/rules/quotation.ts";
import { type Remark, remarksIn } from "../../memory/rules/remarks.ts";
import { saySame } from "../../memory/rules/wording.ts";
import type { Turn } from "../../session/types.ts";
import { sharedWords } from "../../text/likeness.ts";
import { stemsOf } from "../../text/words.ts";
import { grownProjects } from "../find/builtin.ts";
import { runsIn } from "../find/requests.ts";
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

/** The clauses of the project's latest turns, oldest first. Each run is read once, and then cached. */
function readLatest(
  ledger: Ledger,
  state: State,
  project: Project,
): { said: Quoted[]; turns: Set<string> } {
  const cache = ContentCache.open<Reading[]>(
    `${ledger.host.root}/cache/remarks/${project.id}.json`,
  );
  const turns = new Set<string>();
  const byRun: Quoted[][] = [];
  for (const run of runsIn(state, project).reverse()) {
    if (turns.size >= RECENT.turns) break;
    const readings = cache.get(run.blob) ??
      cache.set(run.blob, ledger.readRun(run).turns.map(readingOf));
    byRun.push(readings.flatMap(({ remarks, ...prompt }, place) => {
      const [turn, { session }] = [run.turnHeads[place].id, run];
      const day = run.turnHeads[place].at.slice(0, 10);
      turns.add(turn);
      return remarks.map(({ span, ...remark }) => (
        { ...remark, ...prompt, turn, session, day, quote: { ...span, turn, run, place } }
      ));
    }));
  }
  if (!ledger.store.isReadOnly) cache.save();
  return { said: byRun.reverse().flat(), turns };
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
  const { said, turns } = readLatest(ledger, state, project);
  const instructions = said.filter(({ weight }) => weight > 0);
  const again = rulesIn(state, project).filter((rule) => !mayRegroup(rule))
    .flatMap((rule) => saidAgain(rule, instructions));
  const found = findRules(said).map(({ said, score }) => (
    { quotes: said.map(({ quote }) => quote), strength: Math.round(100 * score) }
  ));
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
