import { assertEquals } from "@std/assert";
import { CLIENTS, clientTest } from "../support/clients.ts";
import { settle } from "../support/hooks.ts";

const COMMANDS = Array.from({ length: 30 }, (_, number) => `mkdir folder-${number}`);
const PAUSE = "mkdir last && sleep 3";
/** With no transcript, the ledger has only what the hooks saw. */
const AGENTS = {
  "claude-code": { flag: "--no-session-persistence", settings: ".claude/settings.json" },
  codex: { flag: "--ephemeral", settings: ".codex/hooks.json" },
} as const;

for (const agent of ["claude-code", "codex"] as const) {
  clientTest(
    `${agent}: hooks in the background lose and misorder no step`,
    async (box, clients) => {
      const { flag, settings } = AGENTS[agent];
      // A session tells which version of Codex this is.
      if (agent === "codex") await clients.session(agent, "Hello");
      await box.ok("install", "--user", "--agent", agent, "--apply");
      const { hooks } = JSON.parse(Deno.readTextFileSync(`${box.home}/${settings}`));
      assertEquals(hooks.PostToolUse[0].hooks[0].async, true);
      if (agent === "codex") assertEquals((await clients.trustCodexHooks()).warnings, []);

      // A hook that still runs when the session ends can be lost; docs/capture.md has this limit.
      const script = [...COMMANDS, PAUSE].map(CLIENTS[agent].shell);
      await clients.session(agent, "Make the folders", script, [flag]);
      await settle(box);
      const [{ id }] = await box.json("review", "--all");
      const steps = (await box.json("show", id)).runs[0].steps.map(({ text }) => text);
      assertEquals(steps.filter((text) => text !== PAUSE), COMMANDS);
    },
  );
}
