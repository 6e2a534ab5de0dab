/**
 * Every request to Ollama passes through here, and every failure leaves as a `NoVerdict` with
 * cause and fix. Keep one client for a whole command: it remembers that the server is dead.
 *
 * @module
 */
import { type ChatRequest, type ChatResponse, Ollama, type ProgressResponse } from "ollama/browser";
import { NoVerdict } from "../../../detect/engine.ts";
import type { Settings } from "../../../system/settings.ts";
import { type Address, parseAddress } from "./address.ts";
import { freeMemory } from "./free_memory.ts";
import { memoryShortage } from "./memory_guard.ts";
import {
  bypassProxy,
  HttpError,
  readLines,
  timedFetch,
  TimedOut,
  Unreachable,
} from "./transport.ts";

export type OllamaSettings =
  & Pick<
    Settings,
    "ollama" | "local_model" | "embed_model" | "ollama_timeout"
  >
  & Partial<Pick<Settings, "match_floor" | "memory_reserve_gb">>;

export interface Description {
  /** Such as `completion`, `embedding` and `thinking`; `null` when the server does not say. */
  capabilities: string[] | null;
  /** The model's own metadata, unchecked. */
  shape: Record<string, unknown>;
}

/** The server works, but this input is longer than the model's window. */
export class TooLong extends NoVerdict {}
/** The server works, but the model computed NaN for this input. */
export class NotANumber extends NoVerdict {}

export interface ClientOptions {
  /** The fix to suggest after a timeout. */
  whenSlow?: string;
  now?(): number;
  freeMemory?(): Promise<number | null>;
}

/** One failure may be a hiccup. After this many in a row, requests fail at once for a while. */
const STRIKES = 2;
const SHORTEST_PAUSE_SECONDS = 300;
/** How long a look at the memory holds. Ollama unloads an idle model after five minutes. */
const MEMORY_CHECK_SECONDS = 60;

export class Client {
  #api?: Ollama;
  #url = "";
  /** By kind of request, since one that is answered must not hide one that hangs. */
  #strikes = new Map<string, number>();
  #pause?: { until: number; failure: NoVerdict };
  #memoryChecks = new Map<string, { until: number; shortage: string | null }>();
  #descriptions = new Map<string, Description>();

  constructor(readonly settings: OllamaSettings, private readonly options: ClientOptions = {}) {}

  /** A model that runs elsewhere, as a cloud model does, has a `size` of 0. */
  async models(): Promise<{ name: string; digest: string; size: number }[]> {
    const { models } = await this.#send("", (api) => api.list());
    // An older server lists no models as null.
    if (models !== null && !Array.isArray(models)) throw this.#notOllama();
    return (models ?? []).map((model) => ({
      name: String(model?.name ?? model?.model),
      digest: String(model?.digest ?? ""),
      size: (model as { remote_host?: string })?.remote_host ? 0 : Number(model?.size) || 0,
    }));
  }

  /** The names of the models that are in memory. */
  async loaded(): Promise<string[]> {
    const { models } = await this.#send("", (api) => optional(api.ps()), "ps");
    return Array.isArray(models) ? models.map((model) => String(model?.name)) : [];
  }

  /** Loads nothing. */
  async describe(model: string): Promise<Description> {
    if (!this.#descriptions.has(model)) {
      const reply = await this.#send(model, (api) => optional(api.show({ model })), "show");
      this.#descriptions.set(model, {
        capabilities: Array.isArray(reply.capabilities) ? reply.capabilities : null,
        shape: Object(reply.model_info),
      });
    }
    return this.#descriptions.get(model)!;
  }

  /** The reply is unchecked; `askJson` checks it. */
  async chat(request: Omit<ChatRequest, "model" | "stream">): Promise<Partial<ChatResponse>> {
    const model = this.settings.local_model;
    // A fold needs both models; one that loads the first and then stops has gained nothing.
    await this.#admit([model, this.settings.embed_model]);
    // A server that knows `truncate` then refuses a long prompt, and does not drop its start.
    const whole = { ...request, model, stream: false as const, truncate: false };
    return this.#send(model, (api) => api.chat(whole), `${model} think=${request.think}`);
  }

  /** One unchecked vector for each text. */
  async embed(input: string[]): Promise<unknown[]> {
    const model = this.settings.embed_model;
    await this.#admit([model]);
    const reply = await this.#send(model, (api) => api.embed({ model, input, truncate: true }));
    if (Array.isArray(reply.embeddings) && reply.embeddings.length === input.length) {
      return reply.embeddings;
    }
    throw new NoVerdict(
      `${model} did not give one embedding for each text; set embed_model to an embedding model.`,
    );
  }

  /** Hands on each unchecked line of a download. A download that fails ends in an `error` line. */
  async pull(
    model: string,
    onLine: (line: Partial<ProgressResponse & { error: string }> | null) => void,
  ): Promise<void> {
    const { url, headers } = this.#address();
    const request = { method: "POST", headers, body: JSON.stringify({ model }) };
    const seconds = this.settings.ollama_timeout;
    try {
      await readLines(`${url}/api/pull`, request, seconds, (line) => onLine(JSON.parse(line)));
    } catch (error) {
      throw this.#explain(error, "");
    }
  }

  /** Only a server on this machine takes this machine's memory. */
  async #admit(models: string[]): Promise<void> {
    if (!this.settings.memory_reserve_gb || !this.#address().loopback) return;
    const now = (this.options.now ?? Date.now)();
    let check = this.#memoryChecks.get(models[0]);
    if (!check || now >= check.until) {
      const shortage = await memoryShortage(this, models, this.options.freeMemory ?? freeMemory);
      check = { until: now + MEMORY_CHECK_SECONDS * 1000, shortage };
      this.#memoryChecks.set(models[0], check);
    }
    if (check.shortage) throw new NoVerdict(check.shortage);
  }

  async #send<T>(model: string, request: (api: Ollama) => Promise<T>, kind = model): Promise<T> {
    const now = this.options.now ?? Date.now;
    if (this.#pause && now() < this.#pause.until) throw this.#pause.failure;
    const api = this.#api ??= this.#connect();
    try {
      const reply = await request(api);
      if (typeof reply !== "object" || reply === null) throw new TypeError("not an object");
      this.#strikes.delete(kind);
      return reply;
    } catch (error) {
      const failure = this.#explain(error, model);
      if (failure instanceof TooLong || failure instanceof NotANumber) throw failure;
      const strikes = (this.#strikes.get(kind) ?? 0) + 1;
      this.#strikes.set(kind, strikes);
      const seconds = Math.max(SHORTEST_PAUSE_SECONDS, 10 * this.settings.ollama_timeout);
      if (strikes >= STRIKES) this.#pause = { until: now() + seconds * 1000, failure };
      throw failure;
    }
  }

  #connect(): Ollama {
    const { url, headers } = this.#address();
    return new Ollama({ host: url, headers, fetch: timedFetch(this.settings.ollama_timeout) });
  }

  #address(): Address {
    const address = parseAddress(this.settings.ollama);
    if (!address) {
      throw new NoVerdict(
        "The ollama setting (or OLLAMA_HOST) is not an address; give one like 127.0.0.1:11434.",
      );
    }
    if (address.loopback) bypassProxy(address.url);
    this.#url = address.url;
    return address;
  }

  #explain(error: unknown, model: string): NoVerdict {
    const server = `Ollama at ${this.#url}`;
    if (error instanceof TimedOut) {
      const fix = this.options.whenSlow ??
        "raise the ollama_timeout setting or use a smaller model";
      return new NoVerdict(
        `${server} gave no answer within ${this.settings.ollama_timeout} s; ${fix}.`,
      );
    }
    if (error instanceof Unreachable) {
      return new NoVerdict(
        `Cannot reach ${server}; start it with \`ollama serve\`, or correct the ollama setting.`,
      );
    }
    if (!(error instanceof HttpError)) return this.#notOllama();
    const { status, message } = error;
    if (status === 404 && model && /model/i.test(message)) {
      return new NoVerdict(`${server} lacks ${model}; run \`ollama pull ${model}\`.`);
    }
    if (status === 404 || status < 400) return this.#notOllama();
    if (/does not support chat/.test(message)) {
      return new NoVerdict(`${model} cannot chat; set local_model to a chat model.`);
    }
    const said = `${server} answered ${status} "${message}"`;
    if (/context (length|size|window)|too (long|large)/i.test(message)) {
      return new TooLong(`${said}; use a model with a larger window than ${model}.`);
    }
    const Failure = /\bNaN\b/.test(message) ? NotANumber : NoVerdict;
    return new Failure(`${said}; see the server's log, or try another model.`);
  }

  #notOllama(): NoVerdict {
    return new NoVerdict(`${this.#url} does not answer as Ollama does; check the ollama setting.`);
  }
}

/** An older server, or a proxy in front of one, may lack an endpoint that only adds detail. */
function optional<T>(reply: Promise<T>): Promise<Partial<T>> {
  return reply.catch((error) => {
    if (error instanceof HttpError) return {};
    throw error;
  });
}
