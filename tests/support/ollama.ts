/** A loopback server that speaks Ollama's protocol, and can fail in the ways that Ollama does. @module */

import { GAPS, PAIRS, TASKS } from "../../src/model/ollama/fitness/cases.ts";

export interface MockRequest {
  path: string;
  headers: Headers;
  // deno-lint-ignore no-explicit-any
  body: any;
}

/** Gives a reply of its own, or nothing to leave the request to the mock. */
export type Intercept = (request: MockRequest) => Response | void | Promise<Response | void>;

export const failure = (status: number, error: string) => Response.json({ error }, { status });

export function chatReply(content: string, more: Record<string, unknown> = {}, thinking?: string) {
  return Response.json({
    model: "mock",
    created_at: "2026-03-02T09:00:00Z",
    message: { role: "assistant", content, thinking },
    done: true,
    done_reason: "stop",
    prompt_eval_count: 300,
    eval_count: 8,
    ...more,
  });
}

/** A streamed reply: one JSON value to a line. */
export const lines = (...values: unknown[]) =>
  new Response(values.map((value) => `${JSON.stringify(value)}\n`).join(""));

/** The quoted lines under the prompt's heading that contains `heading`. */
export function section(prompt: string, heading: string): string[] {
  const part =
    prompt.split(/^## /m).slice(1).find((text) => text.split("\n")[0].includes(heading)) ?? "";
  return part.split("\n").filter((line) => line.startsWith('"')).map((line) => JSON.parse(line));
}

/** Texts with the same words get the same vector. */
function wordVector(text: string) {
  const vector = new Array(256).fill(0);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
    vector[
      [...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65521, 7) % 256
    ]++;
  }
  return vector;
}

export class MockOllama {
  models = ["judge:latest", "embedder:latest"];
  digest = "a1";
  /** Bytes on disk, by listed name. */
  sizes: Record<string, number> = {};
  loaded: string[] = [];
  /** What `show` says, by the name asked for. */
  details: Record<string, object> = {};
  requests: MockRequest[] = [];
  intercept: Intercept = () => {};
  embed: (text: string) => unknown = wordVector;
  /** By default, only a message that starts with "Next" is a new task. */
  answers: Record<string, (prompt: string) => unknown> = {
    new_task: (prompt) => section(prompt, "latest message")[0].startsWith("Next"),
    title: (prompt) => `Model: ${section(prompt, "asked for")[0]}`,
    kind: () => "method",
  };
  #closing = Promise.withResolvers<void>();
  #server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => this.#serve(request),
  );
  url = `http://127.0.0.1:${this.#server.addr.port}`;

  get settings() {
    return { ollama: this.url, local_model: "judge", embed_model: "embedder", ollama_timeout: 20 };
  }

  /** Points the binary at this server. */
  get env() {
    return {
      SKILL_LEDGER_ENGINE: "ollama",
      SKILL_LEDGER_OLLAMA: this.url,
      SKILL_LEDGER_LOCAL_MODEL: "judge",
      SKILL_LEDGER_EMBED_MODEL: "embedder",
    };
  }

  /** Answers the questions of the fitness test rightly, but for the first `slips` on cuts. */
  teach(slips = 0) {
    const { answers, embed } = this;
    this.answers = {
      ...answers,
      new_task(prompt) {
        const at = GAPS.findIndex(({ next }) => next[0] === section(prompt, "latest message")[0]);
        return at < 0 ? answers.new_task(prompt) : GAPS[at].cut !== at < slips;
      },
      kind: (prompt) =>
        TASKS.find(({ task }) => task[0] === section(prompt, "asked for")[0])?.hint ??
          answers.kind(prompt),
    };
    this.embed = (text) => {
      const has = (request) => text.includes(request.replace(/\d+/g, "0"));
      const pair = PAIRS.find(({ one, other }) => has(one) || has(other));
      return pair ? (!pair.same && has(pair.other) ? [0, 1] : [1, 0]) : embed(text);
    };
  }

  /** The bodies sent to one endpoint. */
  sent(endpoint: "chat" | "embed" | "tags" | "pull" | "ps") {
    return this.requests.filter(({ path }) => path === `/api/${endpoint}`).map(({ body }) => body);
  }

  /** An intercept that answers only when the server closes. */
  hang = () => this.#closing.promise.then(() => failure(503, "server is closing"));

  async close() {
    this.#closing.resolve();
    await this.#server.shutdown();
  }

  async #serve(incoming: Request) {
    const { pathname: path } = new URL(incoming.url);
    const headers = new Headers(incoming.headers);
    const body = incoming.method === "POST" ? await incoming.json() : undefined;
    const request = { path, headers, body };
    this.requests.push(request);
    return await this.intercept(request) ?? this.#answer(request);
  }

  #answer({ path, body }: MockRequest) {
    if (path === "/api/tags") {
      const models = this.models.map((name) => ({
        name,
        model: name,
        digest: this.digest,
        size: this.sizes[name],
      }));
      return Response.json({ models });
    }
    if (path === "/api/ps") return Response.json({ models: this.loaded.map((name) => ({ name })) });
    if (path === "/api/show") return Response.json(this.details[body.model] ?? {});
    if (path === "/api/pull") {
      this.models.push(body.model);
      const layer = { status: "pulling 9f3c", digest: "sha256:9f3c", total: 2e9 };
      const done = [{ ...layer, completed: 5e8 }, { ...layer, completed: 2e9 }];
      return lines({ status: "pulling manifest" }, layer, ...done, { status: "success" });
    }
    if (path !== "/api/chat" && path !== "/api/embed") {
      return new Response("404 page not found", { status: 404 });
    }
    if (!this.models.some((name) => name === body.model || name === `${body.model}:latest`)) {
      return failure(404, `model '${body.model}' not found`);
    }
    if (path === "/api/embed") {
      const embeddings = [body.input].flat().map((text) => this.embed(text));
      return Response.json({ model: body.model, embeddings });
    }
    const prompt = body.messages.at(-1).content;
    const names = Object.keys(body.format.properties);
    const answer = Object.fromEntries(names.map((name) => [name, this.answers[name](prompt)]));
    return chatReply(JSON.stringify(answer));
  }
}

/** Runs `body` with a mock that is closed afterwards. */
export async function withOllama(body: (mock: MockOllama) => unknown) {
  const mock = new MockOllama();
  try {
    await body(mock);
  } finally {
    await mock.close();
  }
}

export function ollamaTest(name: string, body: (mock: MockOllama) => unknown) {
  Deno.test(name, () => withOllama(body));
}
