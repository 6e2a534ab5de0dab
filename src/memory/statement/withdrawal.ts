/** Tells which earlier rules a sentence lifts. In doubt the rule stands. @module */
import { stemsOf } from "../../text/words.ts";
import { anyOf } from "./cues.ts";
import type { Item } from "../types.ts";

const RETRACTS = anyOf(
  /\b(?:forget|ignore|disregard|scratch|scrap|strike|cancel|drop|lift(?:ing|ed)?|remove|relax) (?:about )?(?:what i|that\W{0,3}$|that[,:;.]|my (?:earlier|previous|last)|(?:the|that|my|this) .{0,60}\b(?:rule|restriction|constraint|requirement|ban|instruction|freeze|limit)\b)/,
  /\b(?:scratch|scrap|disregard) the .{1,40} (?:thing|part|bit)\b/,
  /\b(?:never ?mind(?! (?:the|about) (?!.{0,60}\b(?:rule|thing)))|take (?:that|it) back|take back|changed? (?:my|of) (?:mind|plans?)|on second thoughts?)\b/,
  /\bi(?:'m| am)? (?:withdraw|retract|rescind|revok)|\b(?:no longer|doesn't|does not) (?:appl|hold|stand|matter)/,
  /\b(?:rule|restriction|constraint|requirement|ban|freeze|limit)\b.{0,80}\b(?:lifted|gone|over|off|dropped|withdrawn|obsolete|cancell?ed)\b/,
  /\b(?:earlier|before|i know) i (?:said|told you)\b.{0,200}\bbut\b|\bi was wrong about\b/,
);
const PERMITS = anyOf(
  /\b(?:you|we)(?: can| may|'re free| are free|'re allowed| are allowed)\b(?!'t| not| never| only)|\bfeel free\b|\bgo ahead\b/,
  /(?:\bis|\bare|'s) (?:now |totally |perfectly )?(?:fine|ok|okay|allowed|permitted|fair game|welcome|unfrozen|back on the table|open again)\b/,
  /(?:n't|\bnot) (?:necessary|needed|required) (?:any ?more|now)\b/,
  /\b(?:no need|(?:don'?t|do not) (?:need|have) to|no longer|don'?t bother|stop \w{2,14}ing)\b/,
);
const FROM_NOW =
  /^stop \w{2,14}ing|\b(?:feel free|now|again|back on|after all|any ?more|no longer|actually|from here|going forward)\b/;
/** It frees from a duty. */
const STOPS =
  /\b(?:no need|(?:don'?t|do not) (?:need|have|bother)|no longer|(?:necessary|needed|required) any ?more|stop|skip|drop|omit|without|ignore|leave out)\b/;
const CHANGES =
  /\b(?:touch|edit|modif|chang|updat|rewrit|refactor|off[- ]limits|alone|frozen|hands off)/i;
const OPENS_UP = /\b(?:fair game|open again|allowed|permitted|unfrozen|no longer)\b/;
const ONCE = /\b(?:this once|this time|just (?:for )?this|for this one|one-off|exception|except)\b/;
const REAFFIRMS = /\b(?:don'?t|do not|never) (?:forget|ignore|drop)\b|\bstill (?:appl|hold|stand)/;
const FORBIDS =
  /\b(?:never|not|no|avoid|stop|off|alone|frozen|forbidden|banned|out of|away|refrain|only)\b|n't\b|\bdont\b/;
/** What a sentence sets aside, as in "use yarn instead of pnpm". */
const SETS_ASIDE =
  /(?:\binstead of|\brather than|, not|\b(?:switch|mov)\w{0,3}(?: away)? from) ((?:(?! to )[^,.;]){1,60})/;

/** Words that any rule or withdrawal may have, whatever it is about. */
const GENERAL = new Set(stemsOf(
  `always never avoid touch edit change modify add new file folder directory rule restriction
  constraint requirement instruction ban said told earlier previous last forget ignore disregard
  hold stand matter remember scratch scrap strike cancel drop lift remove mind fine free feel allowed longer anymore run make
  keep leave alone stop bother forward say tell limit plan
  stay withdraw retract apply applies second thought dont code`,
));

function subjectOf(text: string): string[] {
  const [claim] = text.split(/\b(?:because|since)\b| [-—–] /i);
  return stemsOf(claim).filter((stem) => !GENERAL.has(stem));
}

/** It lifts a rule and sets none in its place. */
export function onlyWithdraws(bare: string): boolean {
  return (RETRACTS.test(bare) || PERMITS.test(bare)) &&
    !/\b(?:from now on|going forward|but)\b/.test(bare);
}

export function mayWithdraw(bare: string): boolean {
  if (ONCE.test(bare) || REAFFIRMS.test(bare) || bare.endsWith("?")) return false;
  return RETRACTS.test(bare) ||
    (PERMITS.test(bare) && (FROM_NOW.test(bare) || !/go ahead/.test(bare))) ||
    (SETS_ASIDE.test(bare) && (FROM_NOW.test(bare) || /\bswitch/.test(bare)));
}

interface Rule {
  item: Item;
  subject: string[];
  forbids: boolean;
  /** Its subject in one string, and what it is for, as in "use tabs for indentation". */
  key: string;
  purpose?: string;
}

type Said = Item & { bare: string };

function ruleOf(item: Item): Rule {
  const subject = subjectOf(item.text);
  const purpose = /\buse .{1,40}? for (.{1,60})/i.exec(item.text)?.[1];
  return {
    item,
    subject,
    forbids: forbidsFirst(item.text),
    key: subject.toSorted().join(),
    purpose: purpose && subjectOf(purpose).join(),
  };
}

/** "Never use mocks" after "Always use mocks", or another tool for the same purpose from now on. */
function reverses(later: Rule, earlier: Rule, isChange: boolean): boolean {
  if (later.forbids === earlier.forbids) {
    return isChange && !later.forbids && !!later.purpose && later.purpose === earlier.purpose &&
      later.key !== earlier.key;
  }
  return later.key !== "" && later.key === earlier.key &&
    /\balways\b/i.test((later.forbids ? earlier : later).item.text);
}

export class StandingRules {
  #rules: Rule[] = [];

  add(item: Item): void {
    this.#rules.push(ruleOf(item));
  }

  /** Removes and gives the rules that a sentence withdraws or reverses. */
  lift(said: Said, isRule: boolean): Item[] {
    const later = ruleOf(said);
    const isChange = FROM_NOW.test(said.bare) || /\binstead\b/.test(said.bare);
    const lifted = new Set([
      ...mayWithdraw(said.bare) ? this.#withdrawnBy(said, later.subject) : [],
      ...isRule || isChange ? this.#rules.filter((rule) => reverses(later, rule, isChange)) : [],
    ]);
    if (lifted.size > 0) this.#rules = this.#rules.filter((rule) => !lifted.has(rule));
    return [...lifted].map(({ item }) => item);
  }

  #withdrawnBy({ text, bare, turn }: Said, subject: string[]): Rule[] {
    if (retractsBlindly(bare)) {
      return this.#rules.slice(-1).filter(({ item }) => item.turn >= turn - 1);
    }
    const retracts = RETRACTS.test(bare);
    const setAside = !retracts && !PERMITS.test(bare) ? SETS_ASIDE.exec(text) ?? ["", ""] : null;
    const named = new Set(stemsOf(setAside ? setAside[1] : text));
    const fits = this.#rules.flatMap((rule) => {
      const shared = rule.subject.filter((stem) => named.has(stem)).length;
      return shared > 0 ? [{ rule, shared, share: shared / rule.subject.length }] : [];
    }).filter(({ rule, shared, share }) => {
      if (setAside) return !rule.forbids && !rule.item.text.includes(setAside[0]);
      if (retracts) return shared > 1 || share >= 1 / 4;
      return (share > 1 / 2 || shared > 2 || (share === 1 / 2 && isLoose(bare, rule.item.text))) &&
        (FROM_NOW.test(bare) || subject.length <= shared + 1) && permits(bare, rule);
    });
    const best = fits.reduce((most, { share }) => Math.max(most, share), 0);
    return fits.filter(({ share }) => share === best).map(({ rule }) => rule);
  }
}

/** Whether the first clause that names anything is a prohibition. */
export function forbidsFirst(text: string): boolean {
  const clause = text.split(/[,;:]/).find((each) => subjectOf(each).length > 0) ?? text;
  return FORBIDS.test(clause.toLowerCase());
}

/** Whether a permission is of the kind that the rule denies: running tests is not editing them. */
function permits(bare: string, { item: { text: rule }, forbids }: Rule): boolean {
  if (/\b(?:without|unless)\b/i.test(rule) && !/\b(?:without|ask)/.test(bare)) return false;
  if (CHANGES.test(rule) && !CHANGES.test(bare) && !OPENS_UP.test(bare)) return false;
  // "Stop using mocks" repeats a ban on them.
  if (forbids) return !/^stop|\bno longer use/.test(bare);
  return STOPS.test(bare);
}

/** A rule that was meant to end, or a duty that is called off, needs fewer words in common. */
function isLoose(bare: string, rule: string): boolean {
  return /\b(?:until|yet|for now)\b/i.test(rule) || STOPS.test(bare);
}

/** The person recalls their own words, usually to go back on them. */
export const RECALLS = /\bi (?:said|told you|asked you)\b/;

/** "I take that back" says nothing of what, which the sentences after it then do. */
export function retractsBlindly(bare: string): boolean {
  return RETRACTS.test(bare) && subjectOf(bare).length === 0;
}
