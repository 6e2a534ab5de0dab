/** Tries whether a skill would be chosen for the person's real prompts: the plan, then the trial. @module */
import BETTER from "../../../prompts/better_description.md" with { type: "text" };
import TRIGGERS from "../../../prompts/triggers.md" with { type: "text" };
import { NoVerdict } from "../../detect/engine.ts";
import { chooseModel } from "../../model/choose.ts";
import type { Model, ModelKind, Sending } from "../../model/model.ts";
import { asData, withSlots } from "../../model/prompt.ts";
import { objectOf } from "../../model/schema.ts";
import { UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { compareText } from "../../text/collections.ts";
import { hashOf } from "../../text/hash.ts";
import { likenessAcrossLengths } from "../../text/likeness.ts";
import { cap } from "../../text/shorten.ts";
import { stemsOf } from "../../text/words.ts";
import { readSkill, type Skill } from "../document/read.ts";
import { descriptionText } from "../document/write.ts";
import type { Listener } from "../draft/save.ts";
import type { Subject } from "../draft/read_candidate.ts";
import { readSubject } from "../draft/write.ts";
import { readTarget, type Target } from "./check.ts";
import { type TrialPrompt, trialPrompts } from "./trigger_prompts.ts";

export interface TriggerPlan {
  path: string;
  skill: Skill;
  /** In the order that the model sees, which gives nothing away. */
  prompts: TrialPrompt[];
  names: string[];
  model: Model;
  sending: Sending;
}

export interface Trial extends TrialPrompt {
  /** The skill that the model chose, or "none"; `null` when it gave no usable answer. */
  chose: string | null;
}

export interface TriggerReport {
  path: string;
  name: string;
  hits: Trial[];
  misses: Trial[];
  false_fires: Trial[];
  /** Near misses for which it was rightly not chosen. */
  quiet: Trial[];
  no_verdict: Trial[];
  /** How many of the wanted prompts the skill's writer had. */
  seen_by_writer: number;
  /** The model's proposal after a miss or a false fire. It is not written anywhere. */
  better_description: string | null;
}

const NONE = "none";
const MOST_RIVALS = { agent: 60, ollama: 15 };
const TEXT = { type: "string" } as const;

function lines(records: readonly object[]): string {
  return records.map(asData).join("\n");
}

/** The skill among those most like it, by name, so that its place does not single it out. */
function skillList({ written }: Subject, own: Skill, most: number): Subject["written"]["skills"] {
  const words = stemsOf(own.description);
  const rivals = written.skills.filter(({ name, description }) => description && name !== own.name)
    .map((each) => ({ ...each, nearness: likenessAcrossLengths(stemsOf(each.description), words) }))
    .sort((a, b) => b.nearness - a.nearness).slice(0, most)
    .map(({ name, description }) => ({ name, description: cap(description, 500) }));
  return [...rivals, { name: own.name, description: own.description }]
    .sort((a, b) => compareText(a.name, b.name));
}

/** Calls no model and writes nothing. */
export async function planTriggers(
  host: Host,
  listener: Listener,
  target: Target,
  { kind, timeout }: { kind: ModelKind; timeout?: number },
): Promise<TriggerPlan> {
  const { path, text, candidate } = await readTarget(host, listener.warn, target);
  if (!candidate) {
    throw new UserError(`${path} names no candidate, whose prompts the trial needs; add --id ID.`);
  }
  const [subject, skill] = [await readSubject(host, listener, candidate, timeout), readSkill(text)];
  const prompts = trialPrompts(subject, skill)
    .sort((a, b) => compareText(hashOf(a.prompt), hashOf(b.prompt)));
  if (!prompts.some(({ wanted }) => wanted)) {
    throw new UserError("No recorded prompt asked for this in words, so there is nothing to try.");
  }
  const skills = skillList(subject, skill, MOST_RIVALS[kind]);
  const model = chooseModel(host, subject.settings, kind);
  const prompt = withSlots(TRIGGERS, {
    skills: lines(skills),
    requests: lines(prompts.map(({ prompt }, at) => ({ request: at + 1, text: prompt }))),
  });
  const names = skills.map(({ name }) => name);
  return { path, skill, prompts, names, model, sending: { ...await model.destination(), prompt } };
}

async function betterDescription(
  { model, skill: { name, description, body } }: TriggerPlan,
  trials: readonly Trial[],
  { warn }: Listener,
): Promise<string | null> {
  const prompt = withSlots(BETTER, {
    skill: asData({ name, description, instructions: cap(body, 4000) }),
    requests: lines(
      trials.map(({ prompt, wanted, chose }) => ({ text: prompt, wanted, chosen: chose === name })),
    ),
  });
  try {
    const schema = objectOf({ description: TEXT });
    return descriptionText(
      (await model.ask<{ description: string }>({ prompt, schema })).description,
    ) || null;
  } catch (error) {
    if (!(error instanceof NoVerdict)) throw error;
    warn(`No better description came. ${error.message}`);
    return null;
  }
}

export async function runTriggers(plan: TriggerPlan, listener: Listener): Promise<TriggerReport> {
  const { path, skill: { name }, prompts, names, model, sending } = plan;
  listener.progress?.(`Waiting for ${model.name}…`);
  const choice = objectOf({ request: { type: "integer" }, skill: TEXT });
  const { choices } = await model.ask<{ choices: { request: number; skill: string }[] }>({
    prompt: sending.prompt,
    schema: objectOf({ choices: { type: "array", items: choice, maxItems: prompts.length } }),
  });
  const trials = prompts.map((each, at): Trial => {
    const answers = new Set(
      choices.filter(({ request }) => request === at + 1).map(({ skill }) =>
        skill.trim().toLowerCase()
      ),
    );
    const chose = [...names, NONE].find((each) => answers.has(each.toLowerCase()));
    return { ...each, chose: answers.size === 1 ? chose ?? null : null };
  });
  const judged = trials.filter(({ chose }) => chose !== null);
  const those = (wanted: boolean, chosen: boolean): Trial[] =>
    judged.filter((each) => each.wanted === wanted && (each.chose === name) === chosen);
  const [misses, falseFires] = [those(true, false), those(false, true)];
  return {
    path,
    name,
    hits: those(true, true),
    misses,
    false_fires: falseFires,
    quiet: those(false, false),
    no_verdict: trials.filter(({ chose }) => chose === null),
    seen_by_writer: trials.filter(({ seen }) => seen).length,
    better_description: misses.length + falseFires.length > 0
      ? await betterDescription(plan, judged, listener)
      : null,
  };
}
