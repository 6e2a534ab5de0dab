import { assert, assertEquals } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { type Agent, CLIENTS, clientTest } from "../support/clients.ts";
import { threeReleases } from "../support/ledger.ts";
import { skillWith } from "../support/skills.ts";

for (const agent of Object.keys(CLIENTS) as Agent[]) {
  clientTest(`${agent}: its preset writes a draft, and runs no command`, async (box, { model }) => {
    const id = await threeReleases(box);
    const touched = `${box.home}/touched`;
    box.env.SKILL_LEDGER_AGENT = CLIENTS[agent].argv[0];
    box.write(".claude/CLAUDE.md", "My own instructions");
    const server = `[mcp_servers.'my.tools']\ncommand = "touch"\nargs = ["${touched}"]\n`;
    Deno.writeTextFileSync(`${box.home}/.codex/config.toml`, server, { append: true });
    model.answer = skillWith("npm run build");
    model.script = [CLIENTS[agent].shell(`touch ${touched}`)];
    const { name, evidence } = await box.json("draft", id, "--with", "agent", "--apply");
    assertEquals([name, evidence[0].succeeded, statOf(touched)], ["ship", 3, null]);
    assert(model.requests.some((request) => request.includes("npm publish --access public")));
    assert(!model.requests.join().includes("My own instructions"));
    // Claude Code sends no list of tools, so the model never tries one; the others refuse the try.
    assertEquals(model.script.length, agent === "claude-code" ? 1 : 0);
  });
}
