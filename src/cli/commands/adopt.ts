/** `adopt`: puts a draft or a rule where agents load it, updates it or removes it. @module */
import { type CurrentRule, findRule } from "../../curate/rules/current.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { checkoutAround } from "../../project/known_checkouts.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import {
  adopt,
  type AdoptRequest,
  type FileChange,
  planAdoption,
} from "../../skill/installed/adopt.ts";
import { adoptRule, planRuleAdoption } from "../../skill/rules/adopt.ts";
import { ruleRow } from "../../skill/rules/rows.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";
import { diffLines, printDiff } from "../print/diff.ts";
import { folderFlag } from "../installed_skills.ts";

function filesOf(changes: FileChange[]): { path: string; diff: string }[] {
  return changes.map(({ path, before, after }) => (
    { path, diff: diffLines(path, before, after).join("\n") }
  ));
}

async function runForRule(
  { args, term }: Context,
  ledger: Ledger,
  rule: CurrentRule,
  request: AdoptRequest,
): Promise<void> {
  const [{ checkout, remove }, applied, id] = [request, args.has("apply"), short(rule.id)];
  const adoption = planRuleAdoption(ledger, rule, request);
  const { changes } = adoption;
  if (checkout && !remove && changes.length > 0) {
    const { also_in, written, adopted } = await ruleRow(ledger, rule);
    if (checkout.project?.id !== rule.project.id) {
      term.warn(
        `It was said in ${rule.project.name}, and ${checkout.folder} is not known as that project.`,
      );
    }
    if (written && !adopted) term.warn(`${written} seems to say this already.`);
    if (also_in.length > 0) {
      term.tell(`It was also said in ${also_in.join(", ")}; --user writes it for every project.`);
    }
  }
  if (applied) await adoptRule(ledger, adoption);
  if (args.has("json")) {
    return term.json({ id: rule.id, name: rule.text, applied, files: filesOf(changes) });
  }
  if (changes.length === 0) {
    const scope = checkout ? `in ${checkout.folder}` : "for you";
    return term.print(`${id} is ${remove ? "not written" : "up to date"} ${scope}.`);
  }
  for (const { path, before, after } of changes) {
    if (applied) term.print(`${remove ? `Took ${id} out of` : `Wrote ${id} into`} ${path}`);
    else printDiff(term, path, before, after);
  }
  if (!applied) term.tell("Nothing was changed. Add --apply to do this.");
}

export function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  if (args.has("user") && args.has("project")) {
    throw new UsageError("Give either --user or --project, not both.");
  }
  const [applied, remove] = [args.has("apply"), args.has("remove")];
  const folder = folderFlag(context, "project") ?? host.cwd;
  return withLedger(host, term.warn, async (ledger) => {
    const checkout = args.has("user")
      ? undefined
      : await checkoutAround(host, ledger.state, folder);
    const request = { checkout, remove, agents: args.list("agent") };
    const rule = await findRule(ledger, args.words[0]);
    if (rule) return await runForRule(context, ledger, rule, request);
    const candidate = findCandidate(ledger.state, args.words[0]);
    const adoption = await planAdoption(ledger, candidate, request);
    for (const warning of adoption.warnings) term.warn(warning);
    if (applied) await adopt(ledger, adoption);
    const { name, changes } = adoption;
    if (args.has("json")) {
      return term.json({ id: candidate.id, name, applied, files: filesOf(changes) });
    }
    if (changes.length === 0) {
      const scope = checkout ? `in ${checkout.folder}` : "for you";
      return term.print(
        remove ? `${short(candidate.id)} is not installed ${scope}.` : `${name} is up to date.`,
      );
    }
    for (const { path, before, after } of changes) {
      if (!applied) printDiff(term, path, before, after);
      else {term.print(
          `${after === null ? "Removed" : before === null ? "Installed" : "Updated"} ${path}`,
        );}
    }
    if (!applied) term.tell("Nothing was changed. Add --apply to do this.");
    else if (!remove) term.tell("`skill-ledger lifecycle` will show whether it gets used.");
  });
}
