/**
 * The client for the Ollama server. Every failure leaves it as a `NoVerdict` with cause and fix.
 * Keep one for a whole command: after repeated failures it stops asking for a while.
 *
 * @module
 */
import { type ChatRequest, type ChatResponse, Ollama, type ProgressResponse } from "ollama/browser";
import { NoVerdict } from "../../../detect/engine.ts";
import { LEFT_TO_DEFAULT, type Settings } from "../../../system/settings.ts";
import { trustSystemAuthorities } from "../../../system/trust.ts";
import { TooLong } from "../../errors.ts";
import { amongInstalled } from "../known_models.ts";
import { type Address, CLOUD, parseAddress } from "./address.ts";
import { whenMissing, whenUnauthorized, whenUnreachable } from "./advice.ts";
import { freeMemory } from "./free_memory.ts";
import { type Description, memoryShortage } from "./memory_guard.ts";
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
  & Partial<
    Pick<
      Settings,
      "match_floor" | "memory_reserve_gb" | "scrub" | "engine" | typeof LEFT_TO_DEFAULT
    >
  >;

/** The server works, but the model computed NaN for this input. */
export class NotANumber extends NoVerdict {}

export interface ClientOptions {
  /** The fix to suggest after a timeout. */
  whenSlow?: string;
  now?(): number;
  freeMemory?(): Promise<number | null>;
}

/** One failure may be chance. After this many in a row, requests fail at once for a while. */
const MOST_FAILURES = 2;
const SHORTEST_PAUSE_SECONDS = 300;
/** How long a look at the memory holds. Ollama unloads an idle model after five minutes. */
const MEMORY_CHECK_SECONDS = 60;

export class Client {
  /** Failures in a row by kind of request, since one that is answered must not hide one that hangs. */
  #failures = new Map<string, number>();
  #pause?: { until: number; failure: NoVerdict };
  #memoryChecks = new Map<string, { until: number; shortage: string | null }>();
  #descriptions = new Map<string, Description>();

  /** Models that nobody has named may change once, when the server's are first listed. */
  constructor(public settings: OllamaSettings, private readonly options: ClientOptions = {}) {}

  /** The settings, with the models that will be asked. */
  async settled(signal?: AbortSignal): Promise<OllamaSettings> {
    if (this.settings[LEFT_TO_DEFAULT]?.length) await this.models(signal);
    return this.settings;
  }

  /** A model that runs elsewhere, as a cloud model does, has a `size` of 0. */
  async models(signal?: AbortSignal): Promise<{ name: string; digest: string; size: number }[]> {
    const { models } = await this.#send("", (api) => api.list(), { signal });
    // An older server lists no models as null.
    if (models !== null && !Array.isArray(models)) throw this.#notOllama();
    const installed = (models ?? []).map((model) => ({
      name: String(model?.name ?? model?.model),
      digest: String(model?.digest ?? ""),
      size: (model as { remote_host?: string })?.remote_host ? 0 : Number(model?.size) || 0,
    }));
    this.settings = amongInstalled(this.settings, installed.map(({ name }) => name));
    return installed;
  }

  /** The names of the models that are in memory. */
  async loaded(signal?: AbortSignal): Promise<string[]> {
    const { models } = await this.#send("", (api) => optional(api.ps()), { kind: "ps", signal });
    return Array.isArray(models) ? models.map((model) => String(model?.name)) : [];
  }

  /** Loads nothing. */
  async describe(model: string, signal?: AbortSignal): Promise<Description> {
    if (!this.#descriptions.has(model)) {
      const reply = await this.#send(model, (api) => optional(api.show({ model })), {
        kind: "show",
        signal,
      });
      this.#descriptions.set(model, {
        capabilities: Array.isArray(reply.capabilities) ? reply.capabilities : null,
        shape: Object(reply.model_info),
      });
    }
    return this.#descriptions.get(model)!;
  }

  /** The reply is unchecked; `ollamaModel` checks it. */
  async chat(
    request: Omit<ChatRequest, "model" | "stream">,
    signal?: AbortSignal,
  ): Promise<Partial<ChatResponse>> {
    const model = (await this.settled(signal)).local_model;
    // A fold needs both models; one that loads the first and then stops has gained nothing.
    await this.#admit([model, this.settings.embed_model], signal);
    // Otherwise Ollama drops the prompt's start, when it is too long or the answer fills the window.
    const whole = { ...request, model, stream: false as const, truncate: false, shift: false };
    const kind = `${model} think=${request.think}`;
    return this.#send(model, (api) => api.chat(whole), { kind, signal });
  }

  /** One unchecked vector for each text. */
  async embed(input: string[]): Promise<unknown[]> {
    const model = (await this.settled()).embed_model;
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
    if (url === CLOUD) throw new NoVerdict(`${url} serves only the models that it lists.`);
    const request = { method: "POST", headers, body: JSON.stringify({ model }) };
    const seconds = this.settings.ollama_timeout;
    try {
      await readLines(`${url}/api/pull`, request, seconds, (line) => onLine(JSON.parse(line)));
    } catch (error) {
      throw this.#explain(error, "");
    }
  }

  /** Only a server on this machine takes this machine's memory. */
  async #admit(models: string[], signal?: AbortSignal): Promise<void> {
    if (!this.settings.memory_reserve_gb || !this.#address().loopback) return;
    const now = (this.options.now ?? Date.now)();
    let check = this.#memoryChecks.get(models[0]);
    if (!check || now >= check.until) {
      const shortage = await memoryShortage(
        this,
        models,
        this.options.freeMemory ?? freeMemory,
        signal,
      );
      check = { until: now + MEMORY_CHECK_SECONDS * 1000, shortage };
      this.#memoryChecks.set(models[0], check);
    }
    if (check.shortage) throw new NoVerdict(check.shortage);
  }

  async #send<T>(
    model: string,
    request: (api: Ollama) => Promise<T>,
    { kind = model, signal }: { kind?: string; signal?: AbortSignal } = {},
  ): Promise<T> {
    signal?.throwIfAborted();
    const now = this.options.now ?? Date.now;
    if (this.#pause && now() < this.#pause.until) throw this.#pause.failure;
    const { url, headers } = this.#address();
    const fetch = timedFetch(this.settings.ollama_timeout, signal);
    try {
      const reply = await request(new Ollama({ host: url, headers, fetch }));
      if (typeof reply !== "object" || reply === null) throw new TypeError("not an object");
      this.#failures.delete(kind);
      return reply;
    } catch (error) {
      signal?.throwIfAborted();
      const failure = this.#explain(error, model);
      if (failure instanceof TooLong || failure instanceof NotANumber) throw failure;
      const failures = (this.#failures.get(kind) ?? 0) + 1;
      this.#failures.set(kind, failures);
      const seconds = Math.max(SHORTEST_PAUSE_SECONDS, 10 * this.settings.ollama_timeout);
      if (failures >= MOST_FAILURES) this.#pause = { until: now() + seconds * 1000, failure };
      throw failure;
    }
  }

  #address(): Address {
    const address = parseAddress(this.settings.ollama, Deno.env.get("OLLAMA_API_KEY"));
    if (!address) {
      throw new NoVerdict(
        "The ollama setting (or OLLAMA_HOST) is not an address; give one like 127.0.0.1:11434.",
      );
    }
    trustSystemAuthorities();
    if (address.loopback) bypassProxy(address.url);
    return address;
  }

  #explain(error: unknown, model: string): NoVerdict {
    const address = this.#address();
    const server = `Ollama at ${address.url}`;
    if (error instanceof TimedOut) {
      const fix = this.options.whenSlow ??
        "raise the ollama_timeout setting or use a smaller model";
      return new NoVerdict(
        `${server} gave no answer within ${this.settings.ollama_timeout} s; ${fix}.`,
      );
    }
    if (error instanceof Unreachable) {
      return new NoVerdict(`Cannot reach ${server}; ${whenUnreachable(address)}.`);
    }
    if (!(error instanceof HttpError)) return this.#notOllama();
    const { status, message } = error;
    if (status === 404 && model && /model/i.test(message)) {
      return new NoVerdict(`${server} lacks ${model}; ${whenMissing(address, [model])}.`);
    }
    if (status === 401) {
      return new NoVerdict(`${server} wants a login; ${whenUnauthorized(address, message)}.`);
    }
    if (status === 404 || status < 400) return this.#notOllama();
    if (/does not support chat/.test(message)) {
      return new NoVerdict(`${model} cannot chat; set local_model to a chat model.`);
    }
    const said = `${server} answered ${status} "${message}"`;
    if (status === 403 || status === 429) {
      const fix = status === 429
        ? "wait, or set local_model to a local model"
        : "check that you may use that server and model";
      return new NoVerdict(`${said}; ${fix}.`);
    }
    if (/context (length|size|window)|too (long|large)/i.test(message)) {
      return new TooLong(`${said}; use a model with a larger window than ${model}.`);
    }
    const Failure = /\bNaN\b/.test(message) ? NotANumber : NoVerdict;
    return new Failure(`${said}; see the server's log, or try another model.`);
  }

  #notOllama(): NoVerdict {
    return new NoVerdict(
      `${this.#address().url} does not answer as Ollama does; check the ollama setting.`,
    );
  }
}

/** An older server, or a proxy in front of one, may lack an endpoint that only adds detail. */
function optional<T>(reply: Promise<T>): Promise<Partial<T>> {
  return reply.catch((error) => {
    if (error instanceof HttpError) return {};
    throw error;
  });
}
