/** Picks the engine. The first use decides, says so and saves it; nothing switches later. @module */
import { BUILTIN } from "../detect/builtin.ts";
import type { Engine } from "../detect/engine.ts";
import type { Host } from "../system/host.ts";
import { LEFT_TO_DEFAULT, saveSetting, type Settings } from "../system/settings.ts";

type Tell = (text: string) => void;

/** `tell` hears of a first choice, and later of anything that the engine has to warn about. */
export async function chooseEngine(host: Host, settings: Settings, tell: Tell): Promise<Engine> {
  const chosen = settings.engine ? settings : await firstChoice(host, settings, tell);
  if (chosen.engine === "builtin") return BUILTIN;
  const { ollamaEngine } = await import("../model/ollama/engine/engine.ts");
  return ollamaEngine(host, chosen, tell);
}

/** The models, once they have passed their test, or why not: an unfit one is worse than none. */
async function fitModels(
  host: Host,
  settings: Settings,
  tell: Tell,
): Promise<{ models?: Pick<Settings, "local_model" | "embed_model">; reason: string }> {
  const { probeOllama } = await import("../model/ollama/server/probe.ts");
  const { url, reachable, missing, local_model, embed_model } = await probeOllama(settings);
  if (!reachable) return { reason: `no Ollama answers at ${url}.` };
  if (missing.length > 0) return { reason: `Ollama at ${url} lacks ${missing.join(" and ")}.` };
  const [models, both] = [{ local_model, embed_model }, `${local_model} and ${embed_model}`];
  tell(`Testing ${both}, once, to choose an engine. That can take a few minutes.`);
  const { checkEngine } = await import("../model/ollama/fitness/check.ts");
  for await (const { fit, text } of checkEngine(host, { ...settings, ...models }, () => {})) {
    if (!fit) return { reason: text };
  }
  return { models, reason: `Ollama at ${url} has ${both}, and they passed the test.` };
}

async function firstChoice(host: Host, settings: Settings, tell: Tell): Promise<Settings> {
  const { models, reason } = await fitModels(host, settings, tell);
  const [engine, other] = models ? ["ollama", "builtin"] as const : ["builtin", "ollama"] as const;
  // The models that passed stay, whatever is pulled or becomes the default later.
  for (const name of models && settings[LEFT_TO_DEFAULT] || []) {
    saveSetting(host, name, models![name]);
  }
  saveSetting(host, "engine", engine);
  tell(
    `Using the ${engine} engine from now on, since ${reason} ` +
      `To change that, run \`skill-ledger config engine ${other}\`.`,
  );
  return { ...settings, ...models, engine, [LEFT_TO_DEFAULT]: [] };
}
