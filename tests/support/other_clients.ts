/**
 * Runs the real Copilot CLI, OpenCode and pi in a sandbox's home, with a dummy key, against a
 * scripted model. They are set offline, and the model is also their proxy, where any other request
 * ends.
 *
 * @module
 */
import { assertEquals } from "@std/assert";
import { ScriptedModel } from "./model.ts";
import type { Reply } from "./model_wire.ts";
import { provide } from "./real.ts";
import { type Sandbox, sandboxTest } from "./sandbox.ts";

const BIN = await provide("other_clients");

const bash = (command: string): Reply => ({ tool: "bash", input: { command, description: "Run" } });

export const OTHER_CLIENTS = {
  "Copilot CLI": {
    agent: "copilot",
    argv: ["copilot"],
    prompt: ["-p"],
    shell: bash,
    skill: (skill: string): Reply => ({ tool: "skill", input: { skill } }),
  },
  "OpenCode 1": {
    agent: "opencode",
    argv: ["opencode", "run"],
    prompt: [],
    shell: bash,
    skill: (name: string): Reply => ({ tool: "skill", input: { name } }),
  },
  "OpenCode 2": {
    agent: "opencode",
    argv: ["opencode-2", "run", "--standalone"],
    prompt: [],
    shell: (command: string): Reply => ({ tool: "shell", input: { command } }),
    skill: (id: string): Reply => ({ tool: "skill", input: { id } }),
  },
  pi: {
    agent: "pi",
    argv: ["pi", "--model", "scripted/model", "--approve"],
    prompt: ["-p"],
    shell: (command: string): Reply => ({ tool: "bash", input: { command } }),
    skill: (name: string, folder: string): Reply => ({
      tool: "read",
      input: { path: `${folder}/${name}/SKILL.md` },
    }),
  },
};
export type Client = keyof typeof OTHER_CLIENTS;

export class OtherClients {
  model = new ScriptedModel();
  /** A git repository in which the sessions run. */
  project: string;

  constructor(readonly box: Sandbox) {
    const { url } = this.model;
    this.project = `${box.home}/shop`;
    for (const folder of ["shop", "tmp"]) Deno.mkdirSync(`${box.home}/${folder}`);
    Object.assign(box.env, {
      PATH: `${BIN}:/usr/bin:/bin`,
      TMPDIR: `${box.home}/tmp`,
      HTTPS_PROXY: url,
      HTTP_PROXY: url,
      NO_PROXY: "127.0.0.1,localhost",
      npm_config_offline: "true",
      // This value also trusts the folder.
      COPILOT_ALLOW_ALL: "true",
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "claude-sonnet-4.5",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      PI_OFFLINE: "1",
    });
    const opencode = {
      model: "anthropic/claude-sonnet-4-5",
      autoupdate: false,
      share: "disabled",
      provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: "dummy" } } },
    };
    box.write(".config/opencode/opencode.json", JSON.stringify(opencode));
    const scripted = { baseUrl: url, api: "anthropic-messages", apiKey: "dummy" };
    const providers = { scripted: { ...scripted, models: [{ id: "model" }] } };
    box.write(".pi/agent/models.json", JSON.stringify({ providers }));
  }

  /** Runs one of the clients' programs in the project, and gives its stdout. */
  async exec(program: string, ...args: string[]) {
    const where = { cwd: this.project, env: { PWD: this.project } };
    const { code, stdout, stderr } = await this.box.exec(`${BIN}/${program}`, args, where);
    assertEquals(code, 0, `${program}: ${stdout}${stderr}`);
    return stdout;
  }

  /** Runs one prompt to its end, and gives the requests that the client made. */
  async session(client: Client, words: string, script: Reply[] = [], flags: string[] = []) {
    const { argv: [program, ...args], prompt } = OTHER_CLIENTS[client];
    const before = this.model.requests.length;
    this.model.script = [...script];
    await this.exec(program, ...args, ...flags, ...prompt, words);
    assertEquals(this.model.script, []);
    return this.model.requests.slice(before);
  }
}

/** Declares a test that gets a sandbox, the clients and a model of its own. */
export function otherClientTest(
  name: string,
  body: (box: Sandbox, clients: OtherClients) => unknown,
) {
  if (!BIN) return Deno.test({ name, ignore: true, fn() {} });
  sandboxTest(name, async (box) => {
    const clients = new OtherClients(box);
    try {
      await box.git("-C", clients.project, "init", "-q");
      await box.git("-C", clients.project, "commit", "-q", "--allow-empty", "-m", "Start");
      await body(box, clients);
    } finally {
      await clients.model.stop();
    }
  });
}
