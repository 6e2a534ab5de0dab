/** Offers to bring an installed skill in line with what has happened since it was written. @module */
import { hostUsing, type ModelOffer } from "../../guide/models.ts";
import { instructionFor, proposeLessons, type SkillUpdate } from "../../guide/updates.ts";
import { noteSettled } from "../../guide/visits.ts";
import { readLedger } from "../../ledger/open.ts";
import { byteLength, tokensIn } from "../../model/prompt.ts";
import { accept, discard, type Edit } from "../../skill/installed/edit/proposal.ts";
import { planEdit, proposeByAgent } from "../../skill/installed/edit/propose.ts";
import { survey } from "../../skill/installed/inventory.ts";
import type { Installed } from "../../skill/installed/read_skills.ts";
import { UserError } from "../../system/errors.ts";
import { readSettings } from "../../system/settings.ts";
import type { Choice } from "./prompts.ts";
import type { Visit } from "./visit.ts";
import { changeLines, costOf, tokensText } from "./wording.ts";
import { cancellable } from "./writer.ts";

type Proposing = () => Promise<Edit | undefined>;

async function skillAt({ host, screen }: Visit, path: string): Promise<Installed> {
  const { skills } = await readLedger(host, screen.warn, survey);
  const skill = skills.find(({ folder }) => folder === path);
  if (!skill) throw new UserError(`${path} has gone meanwhile; pick another.`);
  return skill;
}

async function byAgent(
  { host, screen }: Visit,
  agent: ModelOffer,
  skill: Installed,
  update: SkillUpdate,
): Promise<Choice<Proposing>> {
  const using = hostUsing(host, agent);
  const plan = await planEdit(using, readSettings(using), skill, instructionFor(update));
  const size = tokensText(tokensIn(byteLength(plan.sending.prompt)));
  return {
    label: `Have ${agent.name} work it into the steps: ${size}`,
    detail: ["Sends the skill and the lines above.", costOf(agent)],
    value: () =>
      screen.waitFor((signal, progress) => {
        progress(`Waiting for ${agent.name}…`);
        return proposeByAgent(host, { ...plan, model: cancellable(plan.model, signal) });
      }),
  };
}

/** Gives whether the skill was changed. */
export async function offerUpdate(visit: Visit, update: SkillUpdate): Promise<boolean> {
  const { host, screen, models } = visit;
  const { name, path, lessons, key } = update;
  const skill = await skillAt(visit, path);
  const agent = models.find(({ kind }) => kind === "agent");
  screen.say(
    screen.paint("bold", `Since ${name} was written`),
    ...lessons.map(({ text }) => `- ${text}`),
  );
  const propose = await screen.choose<Proposing | "leave">({
    question: "Update it? You see the change before it is made.",
    choices: [
      ...agent ? [await byAgent(visit, agent, skill, update)] : [],
      {
        value: () => Promise.resolve(proposeLessons(host, skill, update)),
        label: "Add those lines to it",
      },
      { value: "leave", label: "Leave it as it is, and stop listing this" },
    ],
  });
  if (propose === "leave") noteSettled(host, key);
  const edit = propose && propose !== "leave" && await propose();
  if (!edit) return false;
  screen.say(...changeLines(screen, [{ path: `${path}/SKILL.md`, ...edit }]));
  const choices = [{ value: true, label: "Yes" }, { value: false, label: "No" }];
  if (!await screen.choose({ question: "Make this change?", choices })) {
    discard(host, skill);
    return false;
  }
  accept(host, await skillAt(visit, path), true);
  noteSettled(host, key);
  screen.done(
    `Updated ${name}.`,
    screen.paint("dim", `To take it back: skill-ledger edit-skill ${name} --undo --apply`),
  );
  return true;
}
