/**
 * Rules from decisions. A `rule` decision points at quotations and holds no text. Its `candidate`
 * is the rule's id, which the decisions that give a status or a wording name in the same way.
 *
 * @module
 */
import { overlap } from "../../memory/rules/quotation.ts";
import { groupBy } from "../../text/collections.ts";
import { type Decision, type Finder, inOrder, ofKind } from "../records/decision.ts";
import { type QuotePointer, readPointer } from "../records/quote_pointer.ts";
import type { RunHead } from "../records/run_head.ts";
import type { Project } from "./projects.ts";
import type { State } from "./state.ts";
import { type Verdict, verdictOf } from "./status.ts";
import { findTurn } from "./turns.ts";

export interface Quote extends QuotePointer {
  run: RunHead;
  /** The turn's place in the run. */
  place: number;
}

export interface Rule extends Verdict {
  id: string;
  /** Its own id, and those that other machines gave the same rule. */
  ids: string[];
  project: Project;
  /** At most one for a turn. The first is the one that states the rule best. */
  quotes: Quote[];
  /** A person's, else a model's. With neither, the first quotation stands for it. */
  wording?: string;
  finder: Finder;
  /** The standing decisions about it, in order. */
  decisions: Decision[];
}

/** Nothing for a turn that was forgotten, or that this machine has yet to receive. */
export function findQuote(state: State, pointer: QuotePointer): Quote | undefined {
  const found = findTurn(state, pointer.turn);
  if (!found) return undefined;
  const { counted: { run }, place } = found;
  return { ...pointer, turn: run.turnHeads[place].id, run, place };
}

export function findQuotes(state: State, pointers: readonly string[] = []): Quote[] {
  return pointers.flatMap((text) => readPointer(text) ?? [])
    .flatMap((pointer) => findQuote(state, pointer) ?? []);
}

export function sessionsIn(quotes: readonly Quote[]): number {
  return new Set(quotes.map(({ run }) => run.session)).size;
}

/** Whether half of the shorter list quotes words that the other list quotes too. */
export function quoteAlike(one: readonly Quote[], other: readonly Quote[]): boolean {
  const shared = one.filter((a) => other.some((b) => a.turn === b.turn && overlap(a, b))).length;
  return shared > 0 && shared * 2 >= Math.min(one.length, other.length);
}

/** Whether a person has decided anything about it. */
export function isDecided({ decisions }: Rule): boolean {
  return decisions.some(({ by }) => by === "person");
}

function quotesOf(state: State, decisions: readonly Decision[]): Quote[] {
  const byTurn = new Map<string, Quote>();
  let best: string | undefined;
  for (const decision of ofKind(decisions, "rule")) {
    for (const { turn } of findQuotes(state, decision.remove)) byTurn.delete(turn);
    for (const quote of findQuotes(state, decision.add)) byTurn.set(quote.turn, quote);
    const turn = decision.best && findTurn(state, decision.best);
    if (turn) best = turn.counted.run.turnHeads[turn.place].id;
  }
  return [...byTurn.values()].sort((a, b) => Number(b.turn === best) - Number(a.turn === best));
}

function ruleOf(state: State, ids: string[], decisions: Decision[]): Rule[] {
  const quotes = quotesOf(state, decisions);
  if (quotes.length === 0) return [];
  const worded = ofKind(decisions, "rename").filter(({ title }) => title);
  return [{
    id: ids[0],
    ids,
    project: state.projects.of(quotes[0].run),
    quotes,
    wording: (worded.findLast(({ by }) => by === "person") ?? worded.at(-1))?.title,
    finder: ofKind(decisions, "rule").findLast(({ finder }) => finder !== "builtin")?.finder ??
      "builtin",
    decisions,
    ...verdictOf(decisions, [], (run) => run),
  }];
}

function deriveRules(state: State): Rule[] {
  const about = groupBy(state.decisions, (each) => "candidate" in each && each.candidate);
  const ids = new Set(ofKind(state.decisions, "rule").map(({ candidate }) => candidate));
  const rules: Rule[] = [];
  const placesOf = new Map<string, number[]>();
  for (const rule of [...ids].flatMap((id) => ruleOf(state, [id], about.get(id)!))) {
    const twin = rule.quotes.flatMap(({ turn }) => placesOf.get(turn) ?? [])
      .find((place) => quoteAlike(rule.quotes, rules[place].quotes));
    const place = twin ?? rules.length;
    if (twin === undefined) rules.push(rule);
    else {
      const decisions = [...rules[twin].decisions, ...rule.decisions].sort(inOrder);
      rules[twin] = ruleOf(state, [...rules[twin].ids, rule.id], decisions)[0] ?? rules[twin];
    }
    for (const { turn } of rule.quotes) placesOf.set(turn, [...placesOf.get(turn) ?? [], place]);
  }
  return rules;
}

const derived = new WeakMap<State, Rule[]>();

/** Oldest first. What two machines each found in the same words is one rule. */
export function rulesIn(state: State, project?: Project): Rule[] {
  let rules = derived.get(state);
  if (!rules) derived.set(state, rules = deriveRules(state));
  return rules.filter((rule) => !project || rule.project.id === project.id);
}
