/** A real Ollama on a loopback port of its own, with models made from the weights on disk. @module */
import { assert } from "@std/assert";
import { join } from "@std/path";

const CHAT_TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n" +
  "{{ end }}<|im_start|>assistant\n";

function filesIn(folder: string, under = ""): string[] {
  return [...Deno.readDirSync(join(folder, under))].filter(({ name }) => !name.startsWith("."))
    .flatMap(({ name, isDirectory }) =>
      isDirectory ? filesIn(folder, join(under, name)) : [join(under, name)]
    );
}

/** Through the API, since `ollama create` flattens the subfolder that an embedding model needs. */
export async function createModel(url: string, model: string, weights: string, chat = false) {
  const files: Record<string, string> = {};
  for (const name of filesIn(weights)) {
    const body = await Deno.readFile(join(weights, name));
    files[name] = `sha256:${new Uint8Array(await crypto.subtle.digest("SHA-256", body)).toHex()}`;
    const upload = await fetch(`${url}/api/blobs/${files[name]}`, { method: "POST", body });
    assert(upload.ok, await upload.text());
  }
  const parameters = { num_thread: 1, stop: chat ? ["<|im_end|>"] : undefined };
  const template = chat ? CHAT_TEMPLATE : undefined;
  const body = JSON.stringify({ model, files, parameters, template, stream: false });
  const created = await fetch(`${url}/api/create`, { method: "POST", body });
  assert(created.ok, await created.text());
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

export class OllamaServer {
  url = `http://127.0.0.1:${freePort()}`;
  #home = Deno.makeTempDirSync({ prefix: "skill-ledger-ollama-" });
  #child?: Deno.ChildProcess;
  #log?: Promise<string>;

  /** `folder` is what scripts/real/ollama printed. */
  constructor(private readonly folder: string) {}

  async start() {
    this.#child = new Deno.Command("nice", {
      args: ["-n", "19", join(this.folder, "env/bin/ollama"), "serve"],
      clearEnv: true,
      env: {
        HOME: this.#home,
        TMPDIR: this.#home,
        PATH: "/usr/bin:/bin",
        OLLAMA_HOST: this.url,
        OLLAMA_MODELS: join(this.#home, "models"),
        // Without it, the server asks its makers' site for news at start.
        OLLAMA_NO_CLOUD: "1",
        // On a busy machine, a model would be unloaded between two steps of a test.
        OLLAMA_KEEP_ALIVE: "-1",
        GOMAXPROCS: "1",
      },
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    this.#log = new Response(this.#child.stderr).text();
    for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
      if (await this.get("version").catch(() => null)) return;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    throw new Error(`Ollama did not start:\n${await this.stop()}`);
  }

  async get(endpoint: string) {
    return await (await fetch(`${this.url}/api/${endpoint}`)).json();
  }

  create(model: string, weights: string, chat = false) {
    return createModel(this.url, model, join(this.folder, "weights", weights), chat);
  }

  /** Gives the server's log. Its models stay for the next start. */
  async stop() {
    const child = this.#child;
    this.#child = undefined;
    try {
      child?.kill("SIGTERM");
    } catch {
      // It had ended by itself; the log says why.
    }
    await child?.status;
    return await this.#log ?? "";
  }

  async remove() {
    await this.stop();
    Deno.removeSync(this.#home, { recursive: true });
  }
}
