/** Rules as the terminal and the page list them: best first, and with where each is written. @module */
import { relative } from "@std/path";
import { SETUPS } from "../../agents/setups.ts";
import { type CurrentRule, currentRules } from "../../curate/rules/current.ts";
import { mayRegroup } from "../../curate/rules/record.ts";
import { readByModel } from "../../ledger/derive/passes.ts";
import { sessionsIn } from "../../ledger/derive/rules.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { type Finder, ofKind, type Status } from "../../ledger/records/decision.ts";
import { FEWEST_SESSIONS } from "../../memory/rules/found_rule.ts";
import { FORCE, forceOf } from "../../memory/rules/instruction.ts";
import { saySame, statesRule } from "../../memory/rules/wording.ts";
import { isCorrection } from "../../memory/statement/correction.ts";
import { realPathOf } from "../../project/git_checkout.ts";
import { type Checkout, checkoutsOf } from "../../project/known_checkouts.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { folded, wordsOf } from "../../text/exact.ts";
import { splitSentences } from "../../text/sentences.ts";
import { documentAt } from "../installed/places.ts";
import { hasRule } from "./block.ts";
import { instructionsOf } from "./instructions.ts";

export interface RuleRow {
  id: string;
  text: string;
  /** A correction only put the agent right, and has no wording as a rule yet. */
  kind: "rule" | "correction";
  status: Status;
  project: string;
  project_id: string;
  sessions: number;
  /** The person's words, the clearest first. */
  quotes: string[];
  /** The same words, each with when and where it was said. */
  said: { text: string; at: string; session: string; run: string }[];
  finder: Finder;
  /** Whether it is listed without `--all`. */
  offered: boolean;
  /** A file of instructions on this machine that holds it. */
  written: string | null;
  /** `adopt` put it in that file. */
  adopted: boolean;
  /** In how many sessions it was said after it was written down. */
  said_again: number;
  /** The other projects that have the same rule. */
  also_in: string[];
}

interface Guide {
  label: string;
  text: string;
  sentences: string[];
  changedAt: string;
  /** Missing for the user's own, which hold in every project. */
  checkout?: Checkout;
}

function guidesOf(host: Host, checkout?: Checkout): Guide[] {
  const paths = SETUPS
    .flatMap((setup) => instructionsOf(host, setup, checkout?.folder ?? null).loaded);
  const base = realPathOf(checkout?.folder ?? host.home);
  return [...new Set(paths)].map((path) => {
    const text = documentAt(path) ?? "";
    const label = `${checkout ? "" : "~/"}${relative(base, path)}`;
    const changedAt = statOf(path)?.mtime?.toISOString() ?? "";
    return { label, text, sentences: splitSentences(text), changedAt, checkout };
  });
}

function writtenOf(
  rule: CurrentRule,
  all: readonly Guide[],
): Pick<RuleRow, "written" | "adopted" | "said_again"> {
  const guides = all.filter(({ checkout }) =>
    !checkout || checkout.project?.id === rule.project.id
  );
  const marked = guides.find(({ text }) => hasRule(text, rule.ids));
  const guide = marked ??
    guides.find(({ sentences }) => sentences.some((one) => statesRule(one, rule.text)));
  const adoption = ofKind(rule.decisions, "adopt").at(-1);
  // Of a rule written by hand, it is only certain that it was there when its file last changed.
  const since = guide && (marked && adoption && !adoption.removed ? adoption.at : guide.changedAt);
  const later = rule.said.filter(({ at }) => since && Date.parse(at) > Date.parse(since));
  return {
    written: guide?.label ?? null,
    adopted: marked !== undefined,
    said_again: sessionsIn(later.map(({ quote }) => quote)),
  };
}

function isOnlyCorrection({ wording, said: [{ text, turn }] }: CurrentRule): boolean {
  return !wording && isCorrection(turn) && forceOf(folded(text)) < FORCE.obliges;
}

/** What a model or a person worded comes first, by its count. The rest go by the pass's own score. */
function rankOf(rule: CurrentRule): number {
  const strength = ofKind(rule.decisions, "rule").findLast((each) => each.strength)?.strength ?? 0;
  return rule.wording ? sessionsIn(rule.quotes) : -1 / (1 + strength);
}

/** The same words again show nothing new, so they go last. */
function variedFirst(texts: string[]): string[] {
  const words = texts.map(wordsOf);
  const isNew = (_: string, at: number): boolean => words.indexOf(words[at]) === at;
  return [...texts.filter(isNew), ...texts.filter((text, at) => !isNew(text, at))];
}

export async function ruleRows(ledger: Ledger): Promise<RuleRow[]> {
  const { host, state } = ledger;
  const rules = (await currentRules(ledger)).sort((a, b) => rankOf(b) - rankOf(a));
  if (rules.length === 0) return [];
  const scopes = [...await checkoutsOf(host, state), ...host.home ? [undefined] : []];
  const guides = scopes.flatMap((checkout) => guidesOf(host, checkout));
  const isRead = readByModel(state);
  return rules.map((rule): RuleRow => {
    const { id, text, status, project, finder } = rule;
    const quotes = rule.said.map(({ quote }) => quote);
    // A model that read these words and made no rule of them outranks the builtin pass.
    const standing = mayRegroup(rule) ? quotes.filter(({ turn }) => !isRead(turn)) : quotes;
    const twins = rules.filter((other) =>
      other.project.id !== project.id && other.status !== "dismissed" && saySame(other.text, text)
    );
    return {
      id,
      text,
      kind: isOnlyCorrection(rule) ? "correction" : "rule",
      status,
      project: project.name,
      project_id: project.id,
      sessions: sessionsIn(quotes),
      quotes: variedFirst(rule.said.map(({ text }) => text)),
      said: rule.said.map(({ text, at, quote: { run } }) => (
        { text, at, session: run.session, run: run.id }
      )),
      finder,
      offered: status === "promoted" ||
        (status === "candidate" && sessionsIn(standing) >= FEWEST_SESSIONS),
      ...writtenOf(rule, guides),
      also_in: [...new Set(twins.map(({ project }) => project.name))],
    };
  });
}

export async function ruleRow(ledger: Ledger, { id }: Pick<CurrentRule, "id">): Promise<RuleRow> {
  return (await ruleRows(ledger)).find((row) => row.id === id)!;
}
