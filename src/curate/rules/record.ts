/** Checks found rules against the records, and turns those that hold into decisions. @module */
import { readByModel } from "../../ledger/derive/passes.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import {
  findQuote,
  findQuotes,
  isDecided,
  type Quote,
  quoteAlike,
  type Rule,
  rulesIn,
  sessionsIn,
} from "../../ledger/derive/rules.ts";
import type { State } from "../../ledger/derive/state.ts";
import { findTurn } from "../../ledger/derive/turns.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { type Finder, type Intent, ofKind } from "../../ledger/records/decision.ts";
import { writePointer } from "../../ledger/records/quote_pointer.ts";
import {
  FEWEST_SESSIONS,
  type FoundQuote,
  type FoundRule,
  LONGEST_WORDING,
} from "../../memory/rules/found_rule.ts";
import { ownSpanOf } from "../../memory/rules/quotation.ts";
import { wordsOf } from "../../text/exact.ts";
import { hashOf } from "../../text/hash.ts";
import { likeness } from "../../text/likeness.ts";
import { oneLine } from "../../text/shorten.ts";
import { stemsOf } from "../../text/words.ts";

/** A rule whose quotations are known to be in their turns. The first states it best. */
export interface CheckedRule {
  wording?: string;
  quotes: Quote[];
  /** The id of the rule that the finder knows it to be. */
  known?: string;
  strength?: number;
}

/** The least likeness of two wordings of one rule. */
const SAME_WORDING = 0.8;

function isSameWording(a?: string, b?: string): boolean {
  if (!a || !b) return false;
  return wordsOf(a) === wordsOf(b) || likeness(stemsOf(a), stemsOf(b)) >= SAME_WORDING;
}

/** Whether a pass may take quotations out of a rule. It may always add some. */
export function mayRegroup(rule: Rule): boolean {
  return rule.finder === "builtin" && !isDecided(rule);
}

function onePerTurn(quotes: readonly Quote[]): Quote[] {
  return quotes.filter(({ turn }, at) => quotes.findIndex((other) => other.turn === turn) === at);
}

/** Two machines that find a rule in the same words give it the same id. */
function newId(quotes: readonly Quote[], taken: ReadonlySet<string>): string {
  let id = hashOf("rule", ...quotes.map(writePointer).sort().slice(0, 2));
  while (taken.has(id)) id = hashOf(id);
  return id;
}

/** Pairs each rule with the known one that it continues, and joins those that turn out to be one. */
function paired(found: readonly CheckedRule[], known: readonly Rule[]): [CheckedRule, Rule?][] {
  const settledFirst = known.toSorted((a, b) => Number(mayRegroup(a)) - Number(mayRegroup(b)));
  const pairs: [CheckedRule, Rule?][] = [];
  for (const rule of found) {
    const isSame = (other: CheckedRule): boolean =>
      isSameWording(rule.wording, other.wording) || quoteAlike(rule.quotes, other.quotes);
    const isFree = (each: Rule): boolean =>
      !mayRegroup(each) || !pairs.some(([, target]) => target === each);
    const target = known.find(({ id }) => id === rule.known) ??
      known.find(({ wording }) => isSameWording(rule.wording, wording)) ??
      settledFirst.find((each) => isFree(each) && isSame(each));
    const [earlier] = pairs.find(([, taken]) => target && taken === target) ??
      pairs.find(([other]) => isSame(other)) ?? [];
    if (earlier) earlier.quotes = onePerTurn([...earlier.quotes, ...rule.quotes]);
    else pairs.push([{ ...rule, quotes: onePerTurn(rule.quotes) }, target]);
  }
  return pairs;
}

function changesTo(
  target: Rule | undefined,
  quotes: readonly Quote[],
  examined: (turn: string) => boolean,
): { add: Quote[]; remove: Quote[]; after: Quote[] } {
  const held = target?.quotes ?? [];
  const wanted = new Set(quotes.map(writePointer));
  const remove = target && mayRegroup(target)
    ? held.filter((quote) => examined(quote.turn) && !wanted.has(writePointer(quote)))
    : [];
  const kept = held.filter((quote) => !remove.includes(quote));
  const add = quotes.filter(({ turn }) => !kept.some((quote) => quote.turn === turn));
  return { add, remove, after: [...kept, ...add] };
}

/**
 * At most one `rule` decision for each rule that changes, and a `rename` for a model's wording.
 * `examined` says which turns the finder looked at; it changes nothing about the others.
 */
export function recordRules(
  state: State,
  found: readonly CheckedRule[],
  pass: { project: Project; finder: Finder; examined(turn: string): boolean },
): Intent[] {
  const { project, finder, examined } = pass;
  const known = rulesIn(state, project);
  const forgotten = ofKind(state.decisions, "forget").flatMap(({ rules = [] }) => rules)
    .map((pointers) => findQuotes(state, pointers.split(" ")));
  const taken = new Set(rulesIn(state).flatMap(({ ids }) => ids));
  const isRead = readByModel(state);
  const pairs = paired(
    found.filter(({ quotes }) => !forgotten.some((gone) => quoteAlike(quotes, gone))),
    known,
  );
  const intents: Intent[] = [];
  const continued = new Set<Rule | undefined>();
  for (const [{ wording, quotes, strength }, target] of pairs) {
    const isOpen = !target || mayRegroup(target);
    // What a model has read and left out of a rule is not for word counts to put in.
    const offered = quotes.filter(({ turn }) => finder !== "builtin" || isOpen || !isRead(turn));
    const { add, remove, after } = changesTo(target, offered, examined);
    if (isOpen && sessionsIn(after) < FEWEST_SESSIONS) continue;
    continued.add(target);
    const isFirstOpinion = finder !== "builtin" && (target?.finder ?? "builtin") === "builtin";
    if (add.length + remove.length === 0 && !isFirstOpinion && (!wording || target?.wording)) {
      continue;
    }
    const candidate = target?.id ?? newId(quotes, taken);
    taken.add(candidate);
    intents.push({
      kind: "rule",
      by: "auto",
      candidate,
      finder,
      add: add.map(writePointer),
      ...remove.length > 0 && { remove: remove.map(writePointer) },
      ...isOpen && { best: quotes[0].turn, strength },
    });
    // A person who promoted a rule agreed to its words as they stood.
    if (!wording || target?.wording || target?.status === "promoted") continue;
    const sources = quotes.map(({ turn }) => turn);
    intents.push({ kind: "rename", by: "auto", candidate, title: wording, sources });
  }
  for (const rule of known) {
    if (finder !== "builtin" || continued.has(rule) || !mayRegroup(rule)) continue;
    const remove = changesTo(rule, [], examined).remove.map(writePointer);
    if (remove.length === 0) continue;
    intents.push({ kind: "rule", by: "auto", candidate: rule.id, finder, remove });
  }
  return intents;
}

/**
 * The decisions for what a model found. `dropped` counts the quotations that are not the person's
 * own words in their turn. A rule that is then left with one session is not recorded.
 */
export function ruleDecisions(
  ledger: Ledger,
  state: State,
  project: Project,
  rules: readonly FoundRule[],
  finder: Finder,
): { intents: Intent[]; dropped: number } {
  const check = ({ turn, text }: FoundQuote): Quote | undefined => {
    const found = findTurn(state, turn);
    if (!found || state.projects.of(found.counted.run).id !== project.id) return undefined;
    const span = ownSpanOf(ledger.readRun(found.counted.run).turns[found.place].prompt, text);
    return span && findQuote(state, { turn, ...span });
  };
  let dropped = 0;
  const checked = rules.flatMap((rule): CheckedRule[] => {
    const quotes = rule.quotes.flatMap((quote) => check(quote) ?? []);
    dropped += rule.quotes.length - quotes.length;
    const wording = oneLine(ledger.scrub(rule.wording), LONGEST_WORDING);
    return quotes.length > 0 && wording ? [{ wording, quotes }] : [];
  });
  return {
    intents: recordRules(state, checked, { project, finder, examined: () => true }),
    dropped,
  };
}

/** The wordings to show a model, dismissed ones included, so that it adds to them. */
export function knownRules(state: State, project: Project): string[] {
  return rulesIn(state, project).flatMap(({ wording }) => wording ?? []);
}
