/** Checks that the Ollama server answers and has the configured models, without loading any. @module */
import { messageOf } from "../../../system/errors.ts";
import { parseAddress } from "./address.ts";
import { Client, type OllamaSettings } from "./client.ts";
import { sameModel } from "../known_models.ts";

export interface Probe {
  url: string;
  reachable: boolean;
  /** The configured models that a reachable server lacks. */
  missing: string[];
  /** Why the engine cannot work, with the fix. */
  problem?: string;
}

const PROBE_SECONDS = 3;

/** Never throws. */
export async function probeOllama(settings: OllamaSettings): Promise<Probe> {
  const url = parseAddress(settings.ollama)?.url ?? "an invalid address";
  try {
    const client = new Client({ ...settings, ollama_timeout: PROBE_SECONDS }, {
      whenSlow: "check that it is running",
    });
    const installed = await client.models();
    const missing = [...new Set([settings.local_model, settings.embed_model])]
      .filter((wanted) => !installed.some(({ name }) => sameModel(name, wanted)));
    if (missing.length === 0) return { url, reachable: true, missing };
    const pulls = missing.map((model) => `\`ollama pull ${model}\``).join(" and ");
    const problem = `Ollama at ${url} lacks ${missing.join(" and ")}; run ${pulls}.`;
    return { url, reachable: true, missing, problem };
  } catch (error) {
    return { url, reachable: false, missing: [], problem: messageOf(error) };
  }
}
