/** The `promote`, `dismiss` and `reopen` commands: each sets the status of a candidate or a rule. @module */
import { resolve } from "@std/path";
import { type CurrentRule, findRule } from "../../curate/rules/current.ts";
import { decideOnRule } from "../../curate/rules/decide.ts";
import { decide } from "../../ledger/decide.ts";
import { findCandidate, scopeOfId } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { draftOf } from "../../skill/draft/stored.ts";
import { ruleRow } from "../../skill/rules/rows.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Context } from "../command.ts";
import { nextFor } from "../print/rules.ts";

const WORDING = {
  promote: { done: "Promoted", already: "promoted", next: "Next: skill-ledger draft" },
  dismiss: {
    done: "Dismissed",
    already: "dismissed",
    next: "To take it back: skill-ledger reopen",
  },
  reopen: { done: "Reopened", already: "open", next: "Next: skill-ledger show" },
};

function skillPath({ args, host }: Context): string | undefined {
  if (!args.has("skill-path")) return;
  const path = resolve(host.cwd, args.text("skill-path")!);
  if (!statOf(path)) {
    throw new UserError(`${path} does not exist; name the skill's file or folder.`);
  }
  return path.startsWith(`${host.home}/`) ? `~${path.slice(host.home.length)}` : path;
}

async function setRuleStatus(
  { args, term }: Context,
  ledger: Ledger,
  rule: CurrentRule,
  kind: keyof typeof WORDING,
): Promise<void> {
  if (args.has("skill-path")) throw new UsageError("A rule has no skill; leave out --skill-path.");
  const changed = await decideOnRule(ledger, rule, kind, args.text("note")) !== null;
  const row = await ruleRow(ledger, rule);
  if (args.has("json")) return term.json({ ...row, changed });
  const [id, { done, already }] = [short(row.id), WORDING[kind]];
  term.print(`${changed ? `${done} ${id}` : `${id} is already ${already}`}: ${row.text}`);
  term.tell(nextFor(row));
}

export function statusCommand(
  kind: keyof typeof WORDING,
): { run(context: Context): Promise<void> } {
  return {
    run: (context) =>
      withLedger(context.host, context.term.warn, async (ledger) => {
        const { args, term } = context;
        const rule = await findRule(ledger, args.words[0]);
        if (rule) return await setRuleStatus(context, ledger, rule, kind);
        const candidate = findCandidate(ledger.state, args.words[0]);
        const extra = { note: args.text("note"), skill: skillPath(context) };
        const changed = await decide(ledger, candidate, kind, extra);
        const row = rowOf(ledger.state.candidates.get(candidate.id)!, ledger.settings.recurrence);
        const [id, { done, already, next }] = [short(row.id), WORDING[kind]];
        if (args.has("json")) return term.json({ ...row, changed });
        term.print(
          changed ? `${done} ${id}: ${row.title}` : `${id} is already ${already}: ${row.title}`,
        );
        const isDrafted = kind === "promote" && await draftOf(ledger, candidate) !== null;
        term.tell(`${isDrafted ? "Next: skill-ledger adopt" : next} ${id}`);
      }, scopeOfId(context.args.words[0])),
  };
}
