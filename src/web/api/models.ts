/** API for the models on this machine, and for having one look for procedures and rules. @module */
import {
  droppedText,
  type PassOptions,
  type PassPlan,
  planPass,
  runPass,
} from "../../curate/find/model/pass.ts";
import { hostUsing, type ModelOffer, modelsOnOffer, sizeOfPass } from "../../guide/models.ts";
import type { Sending } from "../../model/model.ts";
import { UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { counted } from "../../system/plural.ts";
import { type Call, checkPreviewHash, previewHash, type Task } from "../call.ts";
import { Refusal } from "../guards.ts";

export interface Preview {
  /** `null` when nothing leaves the program. */
  sending: Sending | null;
  /** What else the person should know before they agree. */
  notes?: string[];
  seal: string;
}

export function offers({ host }: Call): Promise<ModelOffer[]> {
  return modelsOnOffer(host);
}

/** The host with the agent that the page picked, else the first. It can pick only one on offer. */
export async function hostWithAgent({ host, fields }: Call | Task): Promise<Host> {
  const wanted = fields.optional("agent");
  const offer = (await modelsOnOffer(host))
    .find(({ kind, agent }) => kind === "agent" && (!wanted || agent === wanted));
  if (wanted && !offer) throw new Refusal(404, "That agent is not on this machine; pick another.");
  return hostUsing(host, offer ?? {});
}

async function passFor(task: Task): Promise<{ host: Host; options: PassOptions; plan: PassPlan }> {
  const { fields, warn, progress } = task;
  const kind = fields.oneOf("kind", ["agent", "ollama"]);
  const options = { kind, project: fields.optional("project") || undefined, warn, progress };
  const host = await hostWithAgent(task);
  const plan = await planPass(host, options);
  if (plan.work.length > 0) return { host, options, plan };
  throw new UserError(
    plan.jobs.length === 0
      ? `${plan.model.name} failed its test at each job of a pass; use a larger model, or an agent.`
      : "There is nothing that a model has not read yet. A project needs three sessions.",
  );
}

function sendingOf(plan: PassPlan): Sending {
  return { ...plan.destination, prompt: sizeOfPass(plan).prompts.join("\n") };
}

export async function previewPass(task: Task): Promise<Preview> {
  const { plan } = await passFor(task);
  const { model, fitness, work } = plan;
  const [{ calls, tokens, prompts }, sending] = [sizeOfPass(plan), sendingOf(plan)];
  const read = work.map(({ project, sessions, turns }) =>
    `${counted(turns, "turn")} of ${counted(sessions, "session")} in ${project.name}`
  );
  const joins = calls - prompts.length;
  const notes = [
    `${counted(calls, "call")}, about ${tokens.toLocaleString("en")} tokens: ${read.join(", ")}.`,
    joins > 0 && `That includes ${counted(joins, "short call")} to join what the others find.`,
    model.kind === "ollama" && !fitness &&
    `${model.name} is tested first, and gets only the jobs that it passes.`,
  ].filter((note) => note !== false);
  return { sending, notes, seal: previewHash(sending) };
}

export async function pass(task: Task): Promise<string> {
  const { host, options, plan } = await passFor(task);
  checkPreviewHash(task.fields, sendingOf(plan));
  task.progress(`Waiting for ${plan.model.name}…`);
  const { plan: { jobs }, procedures, rules, dropped } = await runPass(host, options);
  if (droppedText(dropped)) task.warn(`The checks dropped ${droppedText(dropped)}.`);
  const what = counted(procedures.length, "procedure");
  return jobs.includes("group")
    ? `Found ${what} and ${counted(rules.length, "rule")}.`
    : `Went over ${what}.`;
}
