/** The models that this machine has, and how much a pass with one would send. @module */
import type { PassPlan } from "../curate/find/model/pass.ts";
import { chooseModel } from "../model/choose.ts";
import type { ModelKind } from "../model/model.ts";
import { probeOllama } from "../model/ollama/server/probe.ts";
import { byteLength, tokensIn } from "../model/prompt.ts";
import type { Host } from "../system/host.ts";
import { readSettings } from "../system/settings.ts";

export interface ModelOffer {
  kind: ModelKind;
  /** The agent's program, or the Ollama model. */
  name: string;
  /** The agent setting that picks it, when the user has set none. See `hostUsing`. */
  agent?: string;
}

export interface PassSize {
  /** Those that are known before any answer, less those that an unfinished pass has answered. */
  prompts: string[];
  /** With the short calls that join what the others find. */
  calls: number;
  bytes: number;
  tokens: number;
}

const AGENTS = ["claude", "codex", "gemini"];

/** Give this to whatever plans a pass, a draft or an edit with the offered model. */
export function hostUsing(host: Host, { agent }: Pick<ModelOffer, "agent">): Host {
  return agent ? { ...host, env: { ...host.env, SKILL_LEDGER_AGENT: agent } } : host;
}

async function agentsOnOffer(host: Host): Promise<ModelOffer[]> {
  const offers: ModelOffer[] = [];
  for (const agent of readSettings(host).agent.trim() ? [undefined] : AGENTS) {
    const using = hostUsing(host, { agent });
    const model = chooseModel(using, readSettings(using), "agent");
    const name = model.name.split("/").at(-1)!;
    if ((await model.destination()).resolves) offers.push({ kind: "agent", name, agent });
  }
  return offers;
}

/** The agents on PATH or the one that is set, then Ollama if it has the model. None is asked. */
export async function modelsOnOffer(host: Host): Promise<ModelOffer[]> {
  const settings = readSettings(host);
  const [agents, ollama] = await Promise.all([agentsOnOffer(host), probeOllama(settings)]);
  const name = ollama.local_model;
  const hasModel = ollama.reachable && !ollama.missing.includes(name);
  return hasModel ? [...agents, { kind: "ollama", name }] : agents;
}

export function sizeOfPass({ work, answers }: PassPlan): PassSize {
  const prompts = work.flatMap((one) => one.prompts).filter((prompt) => !answers.has({ prompt }));
  const bytes = byteLength(prompts.join(""));
  const calls = prompts.length + work.filter(({ joins }) => joins).length;
  return { prompts, calls, bytes, tokens: tokensIn(bytes) };
}
