/** The guided path sends nothing to a model that nobody has agreed to. @module */
import type { Host } from "../system/host.ts";
import { readSettings, saveSetting, type Settings } from "../system/settings.ts";

/** The settings, in which a first use has settled on the builtin engine, whatever Ollama has. */
export function settleEngine(host: Host): Settings {
  if (!readSettings(host).engine) saveSetting(host, "engine", "builtin");
  return readSettings(host);
}
