/** The `refold` command: cuts stored sessions into tasks again. @module */
import { refold } from "../../curate/refold/refold.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { engineFor } from "../engine_flag.ts";

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const { engine, settings } = await engineFor(context);
  const scrub = makeScrub(settings.scrub);
  const options = { engine, scrub, note: args.text("note"), warn: term.warn };
  const results = await refold(host, args.words, options);
  if (args.has("json")) return term.json(results);
  for (const { session, from, before, after, changed } of results) {
    const outcome = changed ? `${counted(before, "task")} became ${after}` : "the same cuts";
    term.print(`${session}: ${outcome}${from === "runs" ? " (from its stored runs)" : ""}`);
  }
  if (results.some(({ changed }) => changed)) term.tell("To take it back: skill-ledger undo");
}
