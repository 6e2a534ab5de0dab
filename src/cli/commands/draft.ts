/** `draft`: writes a SKILL.md from a candidate's runs, or shows what would be written or sent. @module */
import { planDraft, runDraft } from "../../skill/draft/write.ts";
import { written } from "../../skill/draft/save.ts";
import type { Context } from "../command.ts";
import { agentOptions, listenerOf, printOutcome, printSending } from "../print/drafts.ts";

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const listener = listenerOf(term);
  const plan = await planDraft(host, listener, args.words[0], {
    ...agentOptions(context),
    writer: args.text("with"),
    name: args.text("name"),
    note: args.text("note"),
    force: args.has("force"),
    whole: args.has("whole"),
  });
  const { subject, writer, sending, builtin, poor, refusal } = plan;
  if (poor && !args.has("json")) term.warn(poor);
  if (args.has("apply")) {
    return printOutcome(context, Object.assign(await runDraft(host, listener, plan), { poor }));
  }
  const path = `${subject.dir}/${subject.path}`;
  if (refusal) term.warn(refusal);
  if (args.has("json")) {
    const draft = sending ? { id: subject.id, path } : written(subject, builtin);
    return term.json({ ...draft, applied: false, writer, sending, poor, refusal });
  }
  if (sending) {
    term.tell(
      plan.labelsOnly
        ? "The model is not known to be large, so it only labels the steps; --whole has it write the skill."
        : "If code finds fault with the reply, this is sent once more, with the reply and the findings.",
    );
    return printSending(term, sending);
  }
  term.print(builtin.trimEnd());
  term.tell(`Nothing was written. Add --apply to write ${path}`);
}
