/** The page's routes for rules: the list, deciding, rewording and adopting. @module */
import { SETUPS } from "../../agents/setups.ts";
import { type CurrentRule, findRule } from "../../curate/rules/current.ts";
import { decideOnRule, reword, RULE_DECISIONS } from "../../curate/rules/decide.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { adoptRule, planRuleAdoption, type RuleAdoption } from "../../skill/rules/adopt.ts";
import { type RuleRow, ruleRow, ruleRows } from "../../skill/rules/rows.ts";
import { type Call, checkPreviewHash, previewHash } from "../call.ts";
import { Refusal } from "../guards.ts";
import { type ChangesPreview, checkoutPlaces, type Places, requestIn, USER } from "./places.ts";

async function ruleAt(ledger: Ledger, id: string): Promise<CurrentRule> {
  const rule = await findRule(ledger, id);
  if (!rule) throw new Refusal(404, `No rule is "${id}"; the list of rules has those that are.`);
  return rule;
}

export function list({ reader }: Call): Promise<RuleRow[]> {
  return reader.read(ruleRows);
}

export function decide({ reader, id, fields }: Call): Promise<{ commit: string | null }> {
  const [kind, note] = [fields.oneOf("kind", RULE_DECISIONS), fields.optional("note")];
  return reader.change(async (ledger) => (
    { commit: await decideOnRule(ledger, await ruleAt(ledger, id), kind, note) }
  ));
}

export function rename({ reader, id, fields }: Call): Promise<{ commit: string | null }> {
  const text = fields.text("text");
  return reader.change(async (ledger) => (
    { commit: await reword(ledger, await ruleAt(ledger, id), text) }
  ));
}

/** The user's own file comes first for a rule of several projects. */
export function places({ reader, id }: Call): Promise<Places> {
  return reader.read(async (ledger) => {
    const { project_id, also_in } = await ruleRow(ledger, await ruleAt(ledger, id));
    const { own } = await checkoutPlaces(ledger, project_id);
    return {
      places: also_in.length > 0 ? [USER, ...own] : [...own, USER],
      agents: SETUPS.map(({ agent }) => agent),
    };
  });
}

async function adoptionOf(ledger: Ledger, { id, fields }: Call): Promise<RuleAdoption> {
  return planRuleAdoption(
    ledger,
    await ruleAt(ledger, id),
    await requestIn(ledger, fields, "adopt"),
  );
}

export function preview(call: Call): Promise<ChangesPreview> {
  return call.reader.read(async (ledger) => {
    const { changes } = await adoptionOf(ledger, call);
    return { changes, seal: previewHash(changes) };
  });
}

export function adopt(call: Call): Promise<{ paths: string[] }> {
  return call.reader.change(async (ledger) => {
    const adoption = await adoptionOf(ledger, call);
    checkPreviewHash(call.fields, adoption.changes);
    await adoptRule(ledger, adoption);
    return { paths: adoption.changes.map(({ path }) => path) };
  });
}
