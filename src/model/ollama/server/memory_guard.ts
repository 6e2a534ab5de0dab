/**
 * Checks that there is enough free memory before Ollama loads a model. Ollama loads whatever it is
 * asked for, even when that pushes the machine into swap.
 *
 * @module
 */
import { CONTEXT_TOKENS, sameModel, sizeText } from "../known_models.ts";

/** What the server says of one model. */
export interface Description {
  /** Such as `completion`, `embedding` and `thinking`; `null` when the server does not say. */
  capabilities: string[] | null;
  /** The model's own metadata, unchecked. */
  shape: Record<string, unknown>;
}

/** The part of the client that the check uses. */
interface Server {
  settings: { memory_reserve_gb?: number };
  models(signal?: AbortSignal): Promise<{ name: string; size: number }[]>;
  loaded(signal?: AbortSignal): Promise<string[]>;
  describe(model: string, signal?: AbortSignal): Promise<Description>;
}

/** Beside the weights, as a share of them, for a model whose shape is not known. */
const OVERHEAD = 0.4;

/** Gives cause and fix when loading the `models` that are not yet loaded would use the reserve. */
export async function memoryShortage(
  client: Server,
  models: readonly string[],
  freeMemory: () => Promise<number | null>,
  signal?: AbortSignal,
): Promise<string | null> {
  const installed = (await client.models(signal))
    .filter(({ name, size }) => size > 0 && models.some((model) => sameModel(model, name)));
  if (installed.length === 0) return null;
  const loaded = await client.loaded(signal);
  const wanted = installed.filter(({ name }) => !loaded.some((model) => sameModel(model, name)));
  const free = wanted.length > 0 ? await freeMemory() : null;
  if (free === null) return null;
  let need = 0;
  for (const { name, size } of wanted) {
    need += memoryNeed(size, await client.describe(name, signal));
  }
  const reserve = client.settings.memory_reserve_gb ?? 0;
  if (free - need >= reserve * 1e9) return null;
  return (
    `Loading ${wanted.map(({ name }) => name).join(" and ")} takes about ${sizeText(need)} of ` +
    `the ${sizeText(free)} of free memory, and ${reserve} GB must stay free; close some ` +
    "programs, use a smaller model, or lower memory_reserve_gb (0 skips this check)."
  );
}

/** The weights, and a chat model's cache: a 16-bit key and value for each token, layer and head. */
export function memoryNeed(size: number, { capabilities, shape }: Description): number {
  const part = (name: string): number => Number(shape[`${shape["general.architecture"]}.${name}`]);
  const width = part("attention.key_length") ||
    part("embedding_length") / part("attention.head_count");
  const tokens = Math.min(CONTEXT_TOKENS, part("context_length"));
  const cache = 4 * tokens * part("block_count") * part("attention.head_count_kv") * width;
  const isKnown = capabilities?.includes("completion") && cache > 0 && cache < Infinity;
  return size + (isKnown ? cache : size * OVERHEAD);
}
