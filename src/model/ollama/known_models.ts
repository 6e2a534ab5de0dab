/** What is known of Ollama models without asking the server: window, name forms, match floors. @module */
import type { Settings } from "../../system/settings.ts";

/** The same for every question, because Ollama reloads a model whenever this changes. */
export const CONTEXT_TOKENS = 8192;

/** Ollama ignores case in a name, and reads one without a tag as `:latest`. */
export function sameModel(a: string, b: string): boolean {
  const full = (name: string): string => name.toLowerCase().replace(/:latest$/, "");
  return full(a) === full(b);
}

const FLOORS = new Map([["nomic-embed-text", 0.88], ["all-minilm", 0.8]]);
/** High, because a missed merge costs less than a wrong one. */
const UNKNOWN_FLOOR = 0.93;

/** The least cosine at which two runs are one procedure. Each model has a scale of its own. */
export function floorOf(settings: Pick<Settings, "embed_model" | "match_floor">): number {
  const family = settings.embed_model.toLowerCase().split("/").at(-1)!.split(":")[0];
  return settings.match_floor ?? FLOORS.get(family) ?? UNKNOWN_FLOOR;
}

/** A model's size as Ollama shows it, in powers of ten. */
export function sizeText(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
