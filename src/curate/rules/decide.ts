/** A person's decisions about a rule, each one commit. @module */
import { subjectOf } from "../../ledger/decide.ts";
import { TITLE_LENGTH } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { type Intent, STATUS_AFTER, statusDecisions } from "../../ledger/records/decision.ts";
import { LONGEST_WORDING } from "../../memory/rules/found_rule.ts";
import { UsageError } from "../../system/errors.ts";
import { oneLine } from "../../text/shorten.ts";
import type { CurrentRule } from "./current.ts";

export const RULE_DECISIONS = ["promote", "dismiss", "reopen"] as const;
type Kind = typeof RULE_DECISIONS[number];

export function commitOnRule(
  ledger: Ledger,
  { id, text, unsaved }: CurrentRule,
  { verb, body, decisions }: { verb: string; body?: string; decisions: Intent[] },
): Promise<string | null> {
  return ledger.commit({
    subject: subjectOf(`${verb} rule`, { id, title: oneLine(text, TITLE_LENGTH) }),
    body,
    candidates: [id],
    decisions: [...unsaved, ...decisions],
  });
}

export function ruleStatusIntent(rule: CurrentRule, kind: Kind, note?: string): Intent {
  const after = statusDecisions(rule.decisions).map(({ id }) => id);
  return { kind, candidate: rule.id, after, by: "person", note };
}

/** Gives the commit, or `null` when it would say nothing new. */
export async function decideOnRule(
  ledger: Ledger,
  rule: CurrentRule,
  kind: Kind,
  note?: string,
): Promise<string | null> {
  if (rule.status === STATUS_AFTER[kind] && rule.opposed.length === 0 && !note) return null;
  const decisions = [ruleStatusIntent(rule, kind, note)];
  return await commitOnRule(ledger, rule, { verb: kind, body: note, decisions });
}

/** Gives the commit, or `null` when the rule has those words already. */
export async function reword(
  ledger: Ledger,
  rule: CurrentRule,
  given: string,
): Promise<string | null> {
  const text = oneLine(ledger.scrub(given), Infinity);
  if (text === "" || text.length > LONGEST_WORDING) {
    throw new UsageError(
      `A rule takes 1 to ${LONGEST_WORDING} characters; this has ${text.length}.`,
    );
  }
  if (text === rule.wording) return null;
  const decisions: Intent[] = [{ kind: "rename", by: "person", candidate: rule.id, title: text }];
  return await commitOnRule(ledger, { ...rule, text }, { verb: "reword", decisions });
}
