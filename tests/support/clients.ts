/**
 * Runs the real Claude Code, Codex and Gemini CLI in a sandbox's home, with a dummy key, against
 * a scripted model. Telemetry and update checks are off, and the model is also their proxy, where
 * any other request ends.
 *
 * @module
 */
import { ClientHome, testsWith } from "./client_home.ts";
import type { Reply } from "./model_wire.ts";
import { provide } from "./real.ts";
import { BINARY, type Sandbox } from "./sandbox.ts";

const BIN = await provide("clients");
export const hasClients = BIN !== null;

export const CLIENTS = {
  "claude-code": {
    argv: ["claude", "-p", "--allowedTools", "Bash,Read,Write,Edit,Skill"],
    shell: (command: string): Reply => ({ tool: "Bash", input: { command } }),
    write: (file_path: string, content: string): Reply => ({
      tool: "Write",
      input: { file_path, content },
    }),
  },
  codex: {
    // Codex's own sandbox needs kernel features that containers often lack.
    argv: ["codex", "exec", "--sandbox", "danger-full-access"],
    shell: (cmd: string): Reply => ({ tool: "exec_command", input: { cmd } }),
    write: (path: string, line: string): Reply => ({
      tool: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch\n`,
    }),
  },
  gemini: {
    argv: ["gemini", "--model", "gemini-2.5-pro", "--yolo"],
    shell: (command: string): Reply => ({ tool: "run_shell_command", input: { command } }),
    write: (file_path: string, content: string): Reply => ({
      tool: "write_file",
      input: { file_path, content },
    }),
  },
};
export type Agent = keyof typeof CLIENTS;

export class Clients extends ClientHome {
  constructor(box: Sandbox) {
    super(box, BIN!);
    const { url } = this.model;
    Deno.mkdirSync(`${box.home}/bin`);
    Deno.symlinkSync(BINARY, `${box.home}/bin/skill-ledger`);
    Object.assign(box.env, {
      PATH: `${box.home}/bin:${box.env.PATH}`,
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_TMPDIR: `${box.home}/tmp`,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      OPENAI_API_KEY: "dummy",
      GEMINI_API_KEY: "dummy",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    });
    box.write(".gitconfig", "[user]\nname = test\nemail = test@example.com\n");
    box.write(
      ".codex/config.toml",
      [
        'model_provider = "scripted"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "feedback.enabled = false",
        "features = { apps = false, plugins = false, daemon_auto_start = false, daemon_updates = false, enable_request_compression = false }",
        "[model_providers.scripted]",
        'name = "scripted"',
        `base_url = "${url}/v1"`,
        'env_key = "OPENAI_API_KEY"',
        'wire_api = "responses"',
        `[projects."${this.project}"]`,
        'trust_level = "trusted"\n',
      ].join("\n"),
    );
    box.write(
      ".gemini/settings.json",
      JSON.stringify(
        {
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
          telemetry: { enabled: false },
          security: { auth: { selectedType: "gemini-api-key" } },
          tools: { useRipgrep: false },
        },
        null,
        2,
      ),
    );
  }

  /** Runs one prompt to its end, and gives the requests that the client made. */
  session(agent: Agent, prompt: string, script: Reply[] = [], flags: string[] = []) {
    return this.play(script, [...CLIENTS[agent].argv, ...flags], prompt);
  }

  /** Does what Codex's review screen does when the user trusts every hook that it lists. */
  async trustCodexHooks() {
    const server = new Deno.Command(`${BIN}/codex`, {
      args: ["app-server"],
      cwd: this.project,
      clearEnv: true,
      env: this.box.env,
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    const input = server.stdin.getWriter();
    await input.write(new TextEncoder().encode(
      [
        { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
        { method: "initialized" },
        { id: 2, method: "hooks/list", params: { cwds: [this.project] } },
      ].map((message) => `${JSON.stringify(message)}\n`).join(""),
    ));
    let text = "";
    let answer: string | undefined;
    for await (const piece of server.stdout.pipeThrough(new TextDecoderStream())) {
      text += piece;
      if (!answer && (answer = /^\{"id":2,.*\n/m.exec(text)?.[0])) await input.close();
    }
    await server.status;
    const [{ hooks, warnings }] = JSON.parse(answer ?? "").result.data;
    const tables = hooks.map(({ key, currentHash }) =>
      `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`
    );
    Deno.writeTextFileSync(`${this.box.home}/.codex/config.toml`, tables.join(""), {
      append: true,
    });
    return { hooks, warnings };
  }
}

export const clientTest = testsWith(hasClients, (box) => new Clients(box));
