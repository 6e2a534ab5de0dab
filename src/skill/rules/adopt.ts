/** Writes a rule into the instructions of a project or of the user, or takes it out. @module */
import { dirname } from "@std/path";
import type { AgentSetup } from "../../agents/setup.ts";
import { setupNamed, SETUPS } from "../../agents/setups.ts";
import type { CurrentRule } from "../../curate/rules/current.ts";
import { commitOnRule, ruleStatusIntent } from "../../curate/rules/decide.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { noteCheckout } from "../../project/known_checkouts.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { readBytes, removeIfThere, statOf, writeWhole } from "../../system/files.ts";
import type { AdoptRequest, FileChange } from "../installed/adopt.ts";
import { hasRule, isDamaged, withoutRule, withRule } from "./block.ts";
import { instructionsOf } from "./instructions.ts";

export interface RuleAdoption extends AdoptRequest {
  rule: CurrentRule;
  changes: FileChange[];
}

/** With its byte-order mark and line ends, so that writing it back changes nothing else. */
function exactText(path: string): string | null {
  if (statOf(path)?.isFile === false) throw new UserError(`${path} is not a file; move it away.`);
  const bytes = readBytes(path);
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UserError(`${path} is not saved as UTF-8, which agents expect; save it so first.`);
  }
}

function setupsFor({ quotes }: CurrentRule, { agents, remove }: AdoptRequest): AgentSetup[] {
  const wanted = agents.map(setupNamed);
  if (wanted.length > 0) return wanted;
  const told = SETUPS.filter(({ agent }) =>
    remove || quotes.some(({ run }) => run.agent === agent)
  );
  return told.length > 0 ? told : [SETUPS[0]];
}

/** An agent that imports another's file gets the rule from there, so that it is written once. */
function pathsFor({ host }: Ledger, rule: CurrentRule, request: AdoptRequest): string[] {
  const of = (setup: AgentSetup) => instructionsOf(host, setup, request.checkout?.folder ?? null);
  const owned = SETUPS.map((setup) => of(setup).own);
  const paths = setupsFor(rule, request).map(of).flatMap(({ own, loaded }) => {
    const holding = loaded.filter((path) =>
      hasRule(new TextDecoder().decode(readBytes(path)!), rule.ids)
    );
    if (holding.length > 0 || request.remove) return holding;
    return [loaded.findLast((path) => path !== own && owned.includes(path)) ?? own];
  });
  return [...new Set(paths)];
}

/** Writes nothing. */
export function planRuleAdoption(
  ledger: Ledger,
  rule: CurrentRule,
  request: AdoptRequest,
): RuleAdoption {
  if (rule.status === "dismissed" && !request.remove) {
    const id = short(rule.id);
    throw new UserError(`${id} is dismissed; run \`skill-ledger reopen ${id}\` first.`);
  }
  const changes = pathsFor(ledger, rule, request).map((path) => {
    const before = exactText(path);
    if (before !== null && isDamaged(before)) {
      throw new UserError(
        `The "skill-ledger rules" markers in ${path} are not one begin and one end; ` +
          "mend them or delete them.",
      );
    }
    const after = request.remove
      ? withoutRule(before!, rule.ids)
      : withRule(before, rule.ids, rule.text);
    return { path, before, after };
  });
  return { ...request, rule, changes: changes.filter(({ before, after }) => before !== after) };
}

function write({ path, after }: FileChange): void {
  const mode = statOf(path)?.mode ?? undefined;
  try {
    if (mode !== undefined && (mode & 0o200) === 0) throw new Error("it is read-only");
    if (after === null) return removeIfThere(path);
    writeWhole(path, after, { mode });
    if (mode !== undefined) Deno.chmodSync(path, mode);
  } catch (error) {
    throw new UserError(
      `${path} cannot be written (${messageOf(error)}); check it and ${dirname(path)}.`,
    );
  }
}

/** Adopting a rule promotes it too. */
export async function adoptRule(ledger: Ledger, adoption: RuleAdoption): Promise<void> {
  const { rule, changes, checkout, remove } = adoption;
  if (changes.length === 0) return;
  changes.forEach(write);
  if (checkout) noteCheckout(ledger.host, checkout);
  const scope = checkout ? "project" : "user";
  await commitOnRule(ledger, rule, {
    verb: remove ? "remove" : "adopt",
    body: `For the ${scope}.`,
    decisions: [
      ...remove || rule.status === "promoted" ? [] : [ruleStatusIntent(rule, "promote")],
      { kind: "adopt", by: "person", candidate: rule.id, scope, ...remove && { removed: true } },
    ],
  });
}
