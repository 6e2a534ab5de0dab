import { assertEquals, assertRejects } from "@std/assert";
import { CLIENTS, clientTest } from "../support/clients.ts";
import { settle } from "../support/hooks.ts";
import { BINARY } from "../support/sandbox.ts";

const COMMANDS = Array.from({ length: 30 }, (_, number) => `mkdir folder-${number}`);
/** With no transcript, the ledger has only what the hooks saw. */
const AGENTS = {
  "claude-code": { flag: "--no-session-persistence", settings: ".claude/settings.json" },
  codex: { flag: "--ephemeral", settings: ".codex/hooks.json" },
} as const;

/** Installs the hooks, and has that of the last command start late, as on a busy machine. */
async function installLate(box, agent: keyof typeof AGENTS, last: string, seconds: number) {
  await box.ok("install", "--user", "--agent", agent, "--apply");
  const late = box.write(
    "late/skill-ledger",
    `#!/bin/bash
    event=$(cat)
    case $event in *'"${last}"'*) sleep ${seconds} ;; esac
    exec ${BINARY} "$@" <<< "$event"`,
  );
  Deno.chmodSync(late, 0o755);
  const settings = JSON.parse(Deno.readTextFileSync(`${box.home}/${AGENTS[agent].settings}`));
  const [hook] = settings.hooks.PostToolUse[0].hooks;
  assertEquals(hook.async, true);
  hook.command = hook.command.replace(`${box.home}/bin/skill-ledger`, late);
  assertEquals(hook.command.includes(late), true);
  box.write(AGENTS[agent].settings, JSON.stringify(settings));
}

async function storedCommands(box) {
  await settle(box);
  const [{ id }] = await box.json("review", "--all");
  return (await box.json("show", id)).runs[0].steps.map(({ text }) => text);
}

for (const agent of ["claude-code", "codex"] as const) {
  clientTest(
    `${agent}: hooks in the background lose and misorder no step`,
    async (box, clients) => {
      // A session tells which version of Codex this is.
      if (agent === "codex") await clients.session(agent, "Hello");
      await installLate(box, agent, COMMANDS.at(-1), 2.5);
      if (agent === "codex") assertEquals((await clients.trustCodexHooks()).warnings, []);
      const script = COMMANDS.map(CLIENTS[agent].shell);
      await clients.session(agent, "Make the folders", script, [AGENTS[agent].flag]);
      assertEquals(await storedCommands(box), COMMANDS);
    },
  );
}

clientTest(
  "claude-code: a session that stops with no reply keeps its last step",
  async (box, clients) => {
    const commands = COMMANDS.slice(0, 3);
    await installLate(box, "claude-code", commands.at(-1), 0.3);
    const flags = [AGENTS["claude-code"].flag, "--max-turns", "3"];
    const script = commands.map(CLIENTS["claude-code"].shell);
    await assertRejects(
      () => clients.session("claude-code", "Make the folders", script, flags),
      Error,
      "max turns",
    );
    assertEquals(await storedCommands(box), commands);
  },
);
