/**
 * Runs the real Copilot CLI, OpenCode and pi in a sandbox's home, with a dummy key, against a
 * scripted model. They are set offline, and the model is also their proxy, where any other request
 * ends.
 *
 * @module
 */
import { ClientHome, testsWith } from "./client_home.ts";
import type { Reply } from "./model_wire.ts";
import { provide } from "./real.ts";
import type { Sandbox } from "./sandbox.ts";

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

export class OtherClients extends ClientHome {
  constructor(box: Sandbox) {
    super(box, BIN!);
    const { url } = this.model;
    Object.assign(box.env, {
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

  /** Runs one prompt to its end, and gives the requests that the client made. */
  session(client: Client, words: string, script: Reply[] = [], flags: string[] = []) {
    const { argv, prompt } = OTHER_CLIENTS[client];
    return this.play(script, [...argv, ...flags, ...prompt, words]);
  }
}

export const otherClientTest = testsWith(BIN !== null, (box) => new OtherClients(box));
