/** The `fold-pending` command: stores the ended sessions that the hooks buffered. @module */
import { foldAndSync } from "../../sync/after_fold.ts";
import type { Context } from "../command.ts";
import { rankAhead } from "../rank_ahead.ts";
import { tellUntold } from "../tell_untold.ts";
import { AFTER_NEW_RUNS, AFTER_SYNC } from "../../curate/find/automatic.ts";

export async function run({ args, host, term }: Context): Promise<void> {
  const outcomes = await foldAndSync(host, {
    now: args.has("now"),
    idleHours: args.number("idle-hours"),
    exclude: args.list("exclude"),
    followUps: AFTER_NEW_RUNS,
    afterSync: AFTER_SYNC,
    tell: (text) => term.tell(text),
  });
  if (outcomes?.some(({ result }) => result === "folded")) await rankAhead(host);
  await tellUntold(host, term);
  if (args.has("json")) return term.json(outcomes ?? []);
  if (!outcomes) return term.print("Another worker will fold what is waiting; --now waits for it.");

  const folded = outcomes.filter(({ result }) => result === "folded");
  const held = outcomes.filter(({ result }) => result === "held");
  const runs = folded.reduce((sum, outcome) => sum + outcome.runs, 0);
  if (folded.length + held.length === 0) return term.print("No ended session is waiting.");
  term.print(`Sessions folded: ${folded.length}. Runs: ${runs}. Held: ${held.length}.`);
  for (const reason of new Set(held.map((outcome) => outcome.reason))) term.tell(`Held: ${reason}`);
}
