/** `revise`: has the user's agent change a draft as they instruct. @module */
import { planRevision, runRevision } from "../../skill/draft/revise.ts";
import type { Context } from "../command.ts";
import { agentOptions, listenerOf, printOutcome, printSending } from "../print/drafts.ts";

/** A revision that the agent declines leaves the instruction unmet, so it exits 1. */
export async function run(context: Context): Promise<number | void> {
  const { args, host, term } = context;
  const listener = listenerOf(term);
  const instruction = args.text("instruction") ?? "";
  const plan = await planRevision(
    host,
    listener,
    args.words[0],
    instruction,
    agentOptions(context),
  );
  if (args.has("apply")) {
    const outcome = await runRevision(host, listener, plan);
    printOutcome(context, outcome);
    return "declined" in outcome ? 1 : 0;
  }
  const { subject: { id, dir, path }, sending } = plan;
  if (args.has("json")) return term.json({ id, path: `${dir}/${path}`, applied: false, sending });
  printSending(term, sending);
}
