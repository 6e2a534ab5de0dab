/** The `split` command: takes runs out of a candidate, or cuts its steps in two. @module */
import { splitRuns, splitSteps } from "../../curate/split.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { withLedger } from "../../ledger/open.ts";
import { rowOf } from "../../ledger/views/rows.ts";
import { skillAfterSplit } from "../../skill/installed/after_split.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";
import { printRows } from "../print/rows.ts";

export function run({ args, host, term }: Context): Promise<void> {
  if (args.has("run") === args.has("at")) {
    throw new UsageError("Say how to split, with either --run RUN… or --at N.");
  }
  const [step, note] = [args.number("at"), args.text("note")];
  return withLedger(host, term.warn, async (ledger) => {
    const candidate = findCandidate(ledger.state, args.words[0]);
    const parts = step === undefined
      ? await splitRuns(ledger, candidate, args.list("run"), note)
      : await splitSteps(ledger, candidate, step, note);
    const rows = parts.filter(Boolean).map((part) => rowOf(part, ledger.settings.recurrence));
    const fate = step === undefined ? null : skillAfterSplit(candidate);
    if (fate) term.warn(fate);
    if (args.has("json")) return term.json(rows);
    printRows(term, rows);
    term.tell("Split. `skill-ledger name ID --title TEXT` renames one; `undo` takes it back.");
  });
}
