/** What is known of Ollama models without asking the server: window, names, floors, prefixes. @module */
import { LEFT_TO_DEFAULT, type Settings } from "../../system/settings.ts";

/** The same for every question, because Ollama reloads a model whenever this changes. */
export const CONTEXT_TOKENS = 8192;

/** Ollama ignores case in a name, and reads one without a tag as `:latest`. */
export function sameModel(a: string, b: string): boolean {
  const full = (name: string): string => name.toLowerCase().replace(/:latest$/, "");
  return full(a) === full(b);
}

function familyOf(model: string): string {
  return model.toLowerCase().split("/").at(-1)!.split(":")[0];
}

/** Those that were measured. */
const FLOORS = new Map([["all-minilm", 0.8]]);
/** High, because a missed merge costs less than a wrong one. */
const UNKNOWN_FLOOR = 0.93;

/** The least cosine at which two runs are one procedure. Each model has a scale of its own. */
export function floorOf(settings: Pick<Settings, "embed_model" | "match_floor">): number {
  return settings.match_floor ?? FLOORS.get(familyOf(settings.embed_model)) ?? UNKNOWN_FLOOR;
}

/** What each model was trained to find before a text that is compared with others like it. */
const PREFIXES: readonly [RegExp, string][] = [
  [/^nomic-embed-text-v2/, "search_document: "],
  [/^nomic-embed-text/, "clustering: "],
  [/^embeddinggemma/, "task: sentence similarity | query: "],
];

/** Ollama adds none by itself. */
export function prefixFor(model: string): string {
  return PREFIXES.find(([family]) => family.test(familyOf(model)))?.[1] ?? "";
}

/** The defaults of earlier releases, which a user may have pulled already. */
const EARLIER = { local_model: "gemma3:4b", embed_model: "nomic-embed-text" };

type Models = Pick<Settings, keyof typeof EARLIER | "engine" | typeof LEFT_TO_DEFAULT>;

/**
 * Puts an earlier default that is installed in the place of one that is not. Someone who uses the
 * engine already keeps the earlier one in any case.
 */
export function amongInstalled<T extends Models>(settings: T, installed: readonly string[]): T {
  const has = (model: string): boolean => installed.some((name) => sameModel(name, model));
  const kept = (settings[LEFT_TO_DEFAULT] ?? [])
    .filter((name) => has(EARLIER[name]) && (settings.engine === "ollama" || !has(settings[name])))
    .map((name) => [name, EARLIER[name]]);
  return { ...settings, ...Object.fromEntries(kept), [LEFT_TO_DEFAULT]: [] };
}

/** A model's size as Ollama shows it, in powers of ten. */
export function sizeText(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
