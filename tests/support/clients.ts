/**
 * Runs the real Claude Code, Codex and Gemini CLI in a sandbox's home, with a dummy key, against
 * a scripted model. Telemetry and update checks are off, and the model is also their proxy, where
 * any other request ends.
 *
 * @module
 */
import { assertEquals } from "@std/assert";
import { ScriptedModel } from "./model.ts";
import type { Reply } from "./model_wire.ts";
import { provide } from "./real.ts";
import { BINARY, type Sandbox, sandboxTest } from "./sandbox.ts";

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

export class Clients {
  model = new ScriptedModel();
  /** A git repository in which the sessions run. */
  project: string;

  constructor(readonly box: Sandbox) {
    const { url } = this.model;
    this.project = `${box.home}/shop`;
    for (const folder of ["shop", "tmp", "bin"]) Deno.mkdirSync(`${box.home}/${folder}`);
    Deno.symlinkSync(BINARY, `${box.home}/bin/skill-ledger`);
    Object.assign(box.env, {
      PATH: `${box.home}/bin:${BIN}:/usr/bin:/bin`,
      TMPDIR: `${box.home}/tmp`,
      HTTPS_PROXY: url,
      NO_PROXY: "127.0.0.1",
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
  async session(agent: Agent, prompt: string, script: Reply[] = [], flags: string[] = []) {
    const [program, ...args] = CLIENTS[agent].argv;
    const before = this.model.requests.length;
    this.model.script = [...script];
    const { code, stdout, stderr } = await this.box.exec(`${BIN}/${program}`, [...args, ...flags], {
      cwd: this.project,
      stdin: prompt,
    });
    assertEquals([code, this.model.script], [0, []], `${program}: ${stdout}${stderr}`);
    return this.model.requests.slice(before);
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

/** Declares a test that gets a sandbox, the clients and a model of its own. */
export function clientTest(name: string, body: (box: Sandbox, clients: Clients) => unknown) {
  if (!BIN) return Deno.test({ name, ignore: true, fn() {} });
  sandboxTest(name, async (box) => {
    const clients = new Clients(box);
    try {
      await box.git("-C", clients.project, "init", "-q");
      await box.git("-C", clients.project, "commit", "-q", "--allow-empty", "-m", "Start");
      await body(box, clients);
    } finally {
      await clients.model.stop();
    }
  });
}
