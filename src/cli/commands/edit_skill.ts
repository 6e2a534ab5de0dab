/** `edit-skill`: proposes an edit to an installed skill, and accepts, discards or undoes it. @module */
import {
  type EditPlan,
  planEdit,
  proposeByAgent,
  proposeFromFailures,
} from "../../skill/installed/edit/propose.ts";
import { lifeOf } from "../../skill/installed/lifecycle.ts";
import {
  accept,
  discard,
  type Edit,
  undoEdit,
  waitingEdit,
} from "../../skill/installed/edit/proposal.ts";
import { findSkill, type Installed } from "../../skill/installed/read_skills.ts";
import { UsageError } from "../../system/errors.ts";
import { readSettings } from "../../system/settings.ts";
import type { Context } from "../command.ts";
import { diffLines, printDiff } from "../print/diff.ts";
import { withInstalledSkills } from "../installed_skills.ts";

const ACTIONS = ["instruction", "from-failures", "accept", "discard", "undo"];
const DRY_RUN = "Nothing was changed. Add --apply to do this.";

function report({ args, term }: Context, skill: Installed, edit: Edit | null, next: string): void {
  const path = `${skill.folder}/SKILL.md`;
  if (args.has("json")) {
    const diff = edit && diffLines(path, edit.before, edit.after).join("\n");
    return term.json({ name: skill.name, path, applied: args.has("apply"), diff });
  }
  if (edit) printDiff(term, path, edit.before, edit.after);
  term.tell(next);
}

function printPlan({ args, term }: Context, { skill, sending }: EditPlan): void {
  const { argv, resolves, prompt, to } = sending;
  if (args.has("json")) {
    return term.json({ name: skill.name, applied: false, agent: { argv, resolves }, prompt });
  }
  term.print(`Would send this to ${to}${resolves ? "" : " (not found)"}:\n\n${prompt}`);
  term.tell("Nothing was sent. Add --apply to get a proposal.");
}

export async function run(context: Context): Promise<void> {
  const { args, host } = context;
  const [action, other] = ACTIONS.filter(args.has);
  if (other) {
    throw new UsageError(`--${action} and --${other} are separate steps; give one at a time.`);
  }
  const [apply, timeout] = [args.has("apply"), args.number("timeout")];
  const settings = readSettings(host, timeout ? { agent_timeout: timeout } : {});
  const { skill, failures } = await withInstalledSkills(context, (ledger, survey) => {
    const skill = findSkill(ledger.host, survey.skills, args.words[0]);
    const failures = action === "from-failures" ? lifeOf(ledger, survey, skill).failures : [];
    return { skill, failures };
  });
  const show = (edit: Edit | null, next: string): void => report(context, skill, edit, next);
  const choices = `The skill is as it was. Next: skill-ledger edit-skill ${
    args.words[0]
  } --accept --apply, or --discard`;
  switch (action) {
    case "instruction": {
      const plan = await planEdit(host, settings, skill, args.text("instruction")!);
      return apply ? show(await proposeByAgent(host, plan), choices) : printPlan(context, plan);
    }
    case "from-failures":
      return show(proposeFromFailures(host, settings, skill, failures), choices);
    case "accept":
      return show(accept(host, skill, apply), apply ? "Written. --undo takes it back." : DRY_RUN);
    case "undo":
      return show(undoEdit(host, skill, apply), apply ? "Taken back." : DRY_RUN);
    case "discard":
      return show(null, discard(host, skill) ? "Discarded." : "No edit was waiting.");
    default: {
      const edit = waitingEdit(host, skill);
      return show(edit, edit ? choices : "No edit is waiting; ask for one with --instruction.");
    }
  }
}
