/** Picks the engine. The first use decides, says so and saves it; nothing switches later. @module */
import { BUILTIN } from "../detect/builtin.ts";
import type { Engine, EngineName } from "../detect/engine.ts";
import type { Host } from "../system/host.ts";
import { saveSetting, type Settings } from "../system/settings.ts";

type Tell = (text: string) => void;

/** `tell` hears of a first choice, and later of anything that the engine has to warn about. */
export async function chooseEngine(host: Host, settings: Settings, tell: Tell): Promise<Engine> {
  const name = settings.engine ?? await firstChoice(host, settings, tell);
  if (name === "builtin") return BUILTIN;
  const { ollamaEngine } = await import("../model/ollama/engine/engine.ts");
  return ollamaEngine(host, settings, tell);
}

async function firstChoice(host: Host, settings: Settings, tell: Tell): Promise<EngineName> {
  const { probeOllama } = await import("../model/ollama/server/probe.ts");
  const { url, reachable, missing } = await probeOllama(settings);
  const ready = reachable && missing.length === 0;
  const [name, other] = ready ? ["ollama", "builtin"] as const : ["builtin", "ollama"] as const;
  const reason = ready
    ? `Ollama at ${url} has ${settings.local_model} and ${settings.embed_model}`
    : reachable
    ? `Ollama at ${url} lacks ${missing.join(" and ")}`
    : `no Ollama answers at ${url}`;
  saveSetting(host, "engine", name);
  tell(
    `Using the ${name} engine from now on, since ${reason}. ` +
      `To change that, run \`skill-ledger config engine ${other}\`.`,
  );
  return name;
}
