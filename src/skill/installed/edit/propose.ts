/** Proposes an edit to a skill: from a person's instruction, or from what failed under it. @module */
import BRIEF from "../../../../commands/edit-skill.md" with { type: "text" };
import { chooseModel } from "../../../model/choose.ts";
import type { Model, Sending } from "../../../model/model.ts";
import { withSlots } from "../../../model/prompt.ts";
import { declineIn } from "../../../model/reply.ts";
import { findSecrets, makeScrub } from "../../../session/scrub/scrub.ts";
import { UsageError, UserError } from "../../../system/errors.ts";
import type { Settings } from "../../../system/settings.ts";
import { cleanText } from "../../../text/shorten.ts";
import { skillFileIn } from "../../draft/agent_reply.ts";
import type { Host } from "../../../system/host.ts";
import { codeBlock, codeSpan, defuse } from "../../document/markup.ts";
import { readSkill } from "../../document/read.ts";
import { skillText } from "../../document/write.ts";
import { partsOf, sectionText, withSection } from "../../document/sections.ts";
import type { Life } from "../lifecycle.ts";
import { type Edit, propose } from "./proposal.ts";
import type { Installed } from "../read_skills.ts";

export interface EditPlan {
  skill: Installed;
  model: Model;
  sending: Sending;
}

/** A proposal stores a copy of the skill, and may send one to an agent. */
function refuseSecrets({ folder, text }: Installed, settings: Settings): void {
  const [secret] = findSecrets(text, settings.scrub);
  if (!secret) return;
  throw new UserError(
    `Line ${secret.line} of ${folder}/SKILL.md holds what looks like a secret (${secret.kind}); remove it first.`,
  );
}

/** What the agent would be sent for this instruction. Calls no model and writes nothing. */
export async function planEdit(
  host: Host,
  settings: Settings,
  skill: Installed,
  words: string,
): Promise<EditPlan> {
  const instruction = makeScrub(settings.scrub)(cleanText(words)).trim();
  if (instruction === "") throw new UsageError("The instruction is empty; say what should change.");
  refuseSecrets(skill, settings);
  const model = chooseModel(host, settings, "agent");
  const prompt = withSlots(BRIEF, { instruction, skill: codeBlock(skill.text, "markdown") });
  return { skill, model, sending: { ...await model.destination(), prompt } };
}

/** Asks the agent, and stores its answer as the skill's proposal. */
export async function proposeByAgent(
  host: Host,
  { skill, model, sending }: EditPlan,
): Promise<Edit> {
  const reply = await model.ask({ prompt: sending.prompt });
  const declined = declineIn(reply);
  if (declined) throw new UserError(`The agent declined: ${declined}`);
  return propose(host, skill, editedText(skill, skillFileIn(reply, skill.text)));
}

/**
 * Of the front matter only the description is taken, so the agent cannot grant the skill tools or
 * hooks. A new name is passed on, to be refused.
 */
function editedText({ text, skill }: Installed, reply: string): string {
  const { name, description } = readSkill(reply);
  const [[head], [, written]] = [partsOf(text), partsOf(reply)];
  // A command that runs when the skill loads may stay only if the skill had it.
  const body = written.split("\n").map((line) => text.includes(line) ? line : defuse(line)).join(
    "\n",
  );
  if (skill?.name === name && skill.description === description) {
    return `${head}${body.trimEnd()}\n`;
  }
  return skillText({ ...skill?.fields, name, description }, body);
}

/** Proposes the failures of runs under the skill as pitfalls. It takes no model. */
export function proposeFromFailures(
  host: Host,
  settings: Settings,
  skill: Installed,
  failures: Life["failures"],
): Edit {
  refuseSecrets(skill, settings);
  return propose(host, skill, withPitfalls(skill, failures));
}

/** The skill with each failure and its fix added to its pitfalls. */
function withPitfalls(skill: Installed, failures: Life["failures"]): string {
  if (failures.length === 0) {
    throw new UserError(
      `No run under ${skill.name} had a failure and a fix that it lacks; there is nothing to add.`,
    );
  }
  const items = failures.map(({ failed, error, fix }) =>
    `- ${codeSpan(failed)} failed${error && ` with ${codeSpan(error)}`}. ` +
    `What worked: ${fix.map(codeSpan).join(", then ")}.`
  );
  const pitfalls = [sectionText(skill.text, "Pitfalls"), ...items].filter(Boolean).join("\n");
  return withSection(skill.text, "Pitfalls", pitfalls, { before: /^provenance/i });
}
