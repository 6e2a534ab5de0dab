/** Has a model write a skill, and gives it what code finds wrong, once. @module */
import { NoVerdict } from "../../detect/engine.ts";
import type { Model } from "../../model/model.ts";
import { Client } from "../../model/ollama/server/client.ts";
import { declineIn } from "../../model/reply.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Settings } from "../../system/settings.ts";
import { findingsIn } from "../check/findings.ts";
import type { Skill } from "../document/read.ts";
import { skillText } from "../document/write.ts";
import { skillIn } from "./agent_reply.ts";
import { findingsBrief, SKILL_TOKENS } from "./brief.ts";
import type { Listener } from "./save.ts";
import type { Source } from "./read_candidate.ts";

/** The models that are sold as 7B have at least this many. */
const FEWEST_PARAMETERS = 6.5e9;

/** An Ollama model is judged by its number of parameters. One that states none is taken as small. */
export async function canWriteSkills(model: Model, settings: Settings): Promise<boolean> {
  if (model.kind === "agent") return true;
  try {
    const { shape } = await new Client(settings).describe(model.name);
    return Number(shape["general.parameter_count"]) >= FEWEST_PARAMETERS;
  } catch (error) {
    if (error instanceof NoVerdict) return false;
    throw error;
  }
}

/** The first reply stands when the second is no skill, or does not come. */
export async function askForSkill(
  model: Model,
  brief: string,
  source: Source,
  { warn, progress }: Listener,
): Promise<Skill | { declined: string }> {
  const ask = (prompt: string): Promise<string> =>
    model.ask({ prompt, answerTokens: SKILL_TOKENS });
  const reply = await ask(brief);
  const declined = declineIn(reply);
  if (declined) return { declined };
  const first = skillIn(reply);
  const text = skillText({ name: first.name, description: first.description }, first.body);
  const findings = findingsIn(text, source);
  if (findings.length === 0) return first;
  progress?.(`Giving ${counted(findings.length, "finding")} back to ${model.name}…`);
  try {
    return skillIn(await ask(findingsBrief(brief, text, findings)));
  } catch (error) {
    if (!(error instanceof NoVerdict || error instanceof UserError)) throw error;
    warn(`The first reply is kept, since the second failed. ${error.message}`);
    return first;
  }
}
