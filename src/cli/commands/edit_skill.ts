import { describeAgent } from "../../model/agent/ask.ts";
import { editPrompt, proposeByAgent, withPitfalls } from "../../skill/installed/edit/propose.ts";
import { lifeOf } from "../../skill/installed/lifecycle.ts";
import {
  accept,
  discard,
  type Edit,
  propose,
  refuseSecrets,
  storedEdit,
  undoEdit,
} from "../../skill/installed/edit/proposal.ts";
import { findSkill, type Installed } from "../../skill/installed/scan.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { UsageError } from "../../system/errors.ts";
import { readSettings } from "../../system/settings.ts";
import type { Context } from "../command.ts";
import { diffLines, printDiff } from "../print/diff.ts";
import { withSurvey } from "../with_survey.ts";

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

function choices({ args }: Context): string {
  return `The skill is as it was. Next: skill-ledger edit-skill ${
    args.words[0]
  } --accept --apply, or --discard`;
}

async function instruct(context: Context, skill: Installed): Promise<void> {
  const { args, host, term } = context;
  const timeout = args.number("timeout");
  const settings = readSettings(host, timeout ? { agent_timeout: timeout } : {});
  const instruction = makeScrub(settings.scrub)(args.text("instruction")!).trim();
  if (!instruction) throw new UsageError("--instruction is empty; say what should change.");
  if (args.has("apply")) {
    return report(
      context,
      skill,
      await proposeByAgent(host, settings, skill, instruction),
      choices(context),
    );
  }
  refuseSecrets(skill, settings.scrub);
  const [agent, prompt] = [describeAgent(host, settings), editPrompt(skill, instruction)];
  if (args.has("json")) return term.json({ name: skill.name, applied: false, agent, prompt });
  term.print(
    `Would send this to ${agent.argv.join(" ")}${
      agent.resolves ? "" : " (not found)"
    }:\n\n${prompt}`,
  );
  term.tell("Nothing was sent. Add --apply to get a proposal.");
}

export async function run(context: Context): Promise<void> {
  const { args, host } = context;
  const [action, other] = ACTIONS.filter(args.has);
  if (other) {
    throw new UsageError(`--${action} and --${other} are separate steps; give one at a time.`);
  }
  const apply = args.has("apply");
  const { skill, stumbles, patterns } = await withSurvey(context, (ledger, survey) => {
    const skill = findSkill(ledger.host, survey.skills, args.words[0]);
    const stumbles = action === "from-failures" ? lifeOf(ledger, survey, skill).failures : [];
    return { skill, stumbles, patterns: ledger.settings.scrub };
  });
  switch (action) {
    case "instruction":
      return instruct(context, skill);
    case "from-failures":
      refuseSecrets(skill, patterns);
      return report(
        context,
        skill,
        propose(host, skill, withPitfalls(skill, stumbles)),
        choices(context),
      );
    case "accept":
      return report(
        context,
        skill,
        accept(host, skill, apply),
        apply ? "Written. --undo takes it back." : DRY_RUN,
      );
    case "undo":
      return report(context, skill, undoEdit(host, skill, apply), apply ? "Taken back." : DRY_RUN);
    case "discard":
      return report(
        context,
        skill,
        null,
        discard(host, skill) ? "Discarded." : "No edit was waiting.",
      );
    default: {
      const edit = storedEdit(host, skill, "proposal");
      return report(
        context,
        skill,
        edit,
        edit ? choices(context) : "No edit is waiting; ask for one with --instruction.",
      );
    }
  }
}
