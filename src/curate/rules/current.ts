/**
 * The rules as they stand. Runs also arrive by a sync or from an earlier release, so the builtin
 * pass is run once more in memory. What it adds is stored with the next decision about a rule.
 *
 * @module
 */
import { type Quote, type Rule, rulesIn } from "../../ledger/derive/rules.ts";
import type { State } from "../../ledger/derive/state.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import { wordsAt } from "../../memory/rules/quotation.ts";
import { wordingOf } from "../../memory/rules/wording.ts";
import type { Turn } from "../../session/types.ts";
import { UserError } from "../../system/errors.ts";
import { findRulesInProject } from "./builtin.ts";

export interface CurrentRule extends Rule {
  /** Its wording, or the one that its first quotation gives. */
  text: string;
  said: { quote: Quote; text: string; at: string; turn: Turn }[];
  /** The decisions that it rests on and that are not stored yet. */
  unsaved: Intent[];
}

function withText(ledger: Ledger, rule: Rule, unsaved: Intent[]): CurrentRule[] {
  const said = rule.quotes.flatMap((quote) => {
    const turn = ledger.readRun(quote.run).turns[quote.place];
    const text = wordsAt(turn.prompt, quote);
    return text ? [{ quote, text, at: turn.at ?? quote.run.at, turn }] : [];
  });
  if (said.length === 0) return [];
  return [{ ...rule, text: rule.wording ?? wordingOf(said[0].text), said, unsaved }];
}

export async function currentRules(ledger: Ledger): Promise<CurrentRule[]> {
  ledger.needWhole();
  const found = new Map(
    ledger.state.projects.all.map((
      project,
    ) => [project.id, findRulesInProject(ledger, ledger.state, project)]),
  );
  const decisions = [...found.values()].flat();
  const state: State = decisions.length > 0
    ? (await ledger.plan({ decisions })).state
    : ledger.state;
  return rulesIn(state).flatMap((rule) => withText(ledger, rule, found.get(rule.project.id) ?? []));
}

/** The rule that an id or its prefix names. Nothing when it is no rule's, and may be a candidate's. */
export async function findRule(ledger: Ledger, given: string): Promise<CurrentRule | undefined> {
  const prefix = given.trim().toLowerCase();
  const fits = ({ ids }: Rule): boolean => ids.some((id) => id.startsWith(prefix));
  const candidates = [...ledger.state.candidates.keys()].filter((id) => id.startsWith(prefix));
  if (prefix === "" || (candidates.length > 0 && !rulesIn(ledger.state).some(fits))) return;
  const rules = (await currentRules(ledger)).filter(fits);
  const ids = [...rules.map(({ id }) => id), ...candidates];
  if (rules.length === 0 || ids.length === 1) return rules[0];
  const some = ids.slice(0, 5).map(short).join(", ");
  throw new UserError(`"${prefix}" fits ${ids.length} ids (${some}); give more of the id.`);
}
