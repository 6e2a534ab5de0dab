/** The `promote`, `dismiss` and `reopen` commands: each sets a candidate's status. @module */
import { resolve } from "@std/path";
import { decide } from "../../ledger/decide.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Context } from "../command.ts";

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

export function statusCommand(
  kind: keyof typeof WORDING,
): { run(context: Context): Promise<void> } {
  return {
    run: (context) =>
      withLedger(context.host, context.term.warn, async (ledger) => {
        const { args, term } = context;
        const candidate = findCandidate(ledger.state, args.words[0]);
        const extra = { note: args.text("note"), skill: skillPath(context) };
        const changed = await decide(ledger, candidate, kind, extra);
        const row = rowOf(ledger.state.candidates.get(candidate.id)!, ledger.settings.recurrence);
        const [id, { done, already, next }] = [short(row.id), WORDING[kind]];
        if (args.has("json")) return term.json({ ...row, changed });
        term.print(
          changed ? `${done} ${id}: ${row.title}` : `${id} is already ${already}: ${row.title}`,
        );
        term.tell(`${next} ${id}`);
      }),
  };
}
