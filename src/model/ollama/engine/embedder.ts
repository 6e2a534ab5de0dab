/** Gets the embeddings of texts from Ollama or the cache. One that fails does not fail the rest. @module */
import { NoVerdict } from "../../../detect/engine.ts";
import { hashOf } from "../../../text/hash.ts";
import { cap } from "../../../text/shorten.ts";
import { type Client, NotANumber } from "../server/client.ts";
import { TooLong } from "../../errors.ts";
import { prefixFor, sameModel } from "../known_models.ts";
import type { VectorCache } from "./vector_cache.ts";

const BATCH = 16;
/** Ollama trims a long text, and now and then refuses what it trimmed; a little less will do. */
const SHORTER = 0.75;
const SHORTENINGS = 9;
/** A model that cannot embed this is broken, and the text that it failed on is not to blame. */
const PLAIN_TEXT = "Run the tests.";

/** Of length 1. `null` stands for a text that the model cannot embed. */
export type Embedding = Float32Array | null;

export class Embedder {
  #byText = new Map<string, Embedding>();
  #digest?: string;

  constructor(
    private readonly client: Client,
    private readonly cache: VectorCache,
    private readonly warn: (text: string) => void,
  ) {}

  /** Throws `NoVerdict` when the server or the model fails as a whole. */
  async embed(plain: readonly string[]): Promise<Embedding[]> {
    const prefix = prefixFor((await this.client.settled()).embed_model);
    const texts = plain.map((text) => prefix + text);
    const wanted: string[] = [];
    for (const text of new Set(texts)) {
      if (this.#byText.has(text)) continue;
      const cached = this.cache.read(await this.#keyOf(text));
      if (cached) this.#byText.set(text, cached);
      else wanted.push(text);
    }
    if (wanted.length > 0) await this.#checkModel();
    for (let start = 0; start < wanted.length; start += BATCH) {
      const batch = wanted.slice(start, start + BATCH);
      const vectors = batch.length > 1 ? await this.#together(batch) : [];
      for (const [index, text] of batch.entries()) {
        const vector = vectors[index] ?? await this.#alone(text);
        if (vector) this.cache.write(await this.#keyOf(text), vector);
        this.#byText.set(text, vector);
      }
    }
    return texts.map((text) => this.#byText.get(text) ?? null);
  }

  /** Ollama embeds with a chat model too, and under such a model all texts look alike. */
  async #checkModel(): Promise<void> {
    const model = this.client.settings.embed_model;
    const { capabilities } = await this.client.describe(model);
    if (capabilities?.includes("completion") && !capabilities.includes("embedding")) {
      throw new NoVerdict(`${model} is a chat model; set embed_model to an embedding model.`);
    }
  }

  /** The digest is part of the key, because a pull can put other weights under the same name. */
  async #keyOf(text: string): Promise<string> {
    const model = this.client.settings.embed_model;
    this.#digest ??=
      (await this.client.models()).find(({ name }) => sameModel(name, model))?.digest ?? "";
    return hashOf(model, this.#digest, text);
  }

  /** Gives nothing when one of the texts fails the whole request. */
  async #together(texts: string[]): Promise<Embedding[]> {
    try {
      return (await this.client.embed(texts)).map(unitVector);
    } catch (error) {
      if (error instanceof TooLong || error instanceof NotANumber) return [];
      throw error;
    }
  }

  async #alone(whole: string): Promise<Embedding> {
    let text = whole;
    for (let shortenings = 0; shortenings <= SHORTENINGS; shortenings++) {
      try {
        const vector = unitVector((await this.client.embed([text]))[0]);
        if (vector) return vector;
        break;
      } catch (error) {
        if (error instanceof NotANumber) break;
        if (!(error instanceof TooLong)) throw error;
        text = cap(text, Math.ceil(text.length * SHORTER));
      }
    }
    const model = this.client.settings.embed_model;
    if (!(await this.#together([PLAIN_TEXT]))[0]) {
      throw new NoVerdict(
        `${model} gives no usable embeddings; update Ollama, or set embed_model to another model.`,
      );
    }
    this.warn(`${model} cannot embed one run, so that run is kept but matched with no other.`);
    return null;
  }
}

function unitVector(value: unknown): Embedding {
  if (!Array.isArray(value) || !value.every(Number.isFinite)) return null;
  const length = Math.hypot(...value);
  return length > 0 && length < Infinity ? Float32Array.from(value, (part) => part / length) : null;
}
