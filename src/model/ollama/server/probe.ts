/** Checks that the Ollama server answers and has the configured models, without loading any. @module */
import { messageOf } from "../../../system/errors.ts";
import { parseAddress } from "./address.ts";
import { whenMissing } from "./advice.ts";
import { Client, type OllamaSettings } from "./client.ts";
import { sameModel } from "../known_models.ts";

export interface Probe {
  url: string;
  reachable: boolean;
  /** The models that would be asked. */
  local_model: string;
  embed_model: string;
  /** Those of them that a reachable server lacks. */
  missing: string[];
  /** Why the engine cannot work, with the fix. */
  problem?: string;
}

const PROBE_SECONDS = 3;

/** Never throws. */
export async function probeOllama(settings: OllamaSettings): Promise<Probe> {
  const address = parseAddress(settings.ollama);
  const url = address?.url ?? "an invalid address";
  try {
    const client = new Client({ ...settings, ollama_timeout: PROBE_SECONDS }, {
      whenSlow: "check that it is running",
    });
    const installed = await client.models();
    const { local_model, embed_model } = client.settings;
    const missing = [...new Set([local_model, embed_model])]
      .filter((wanted) => !installed.some(({ name }) => sameModel(name, wanted)));
    const found = { url, reachable: true, local_model, embed_model, missing };
    if (missing.length === 0) return found;
    const fix = whenMissing(address!, missing);
    return { ...found, problem: `Ollama at ${url} lacks ${missing.join(" and ")}; ${fix}.` };
  } catch (error) {
    const { local_model, embed_model } = settings;
    return {
      url,
      reachable: false,
      local_model,
      embed_model,
      missing: [],
      problem: messageOf(error),
    };
  }
}
