import { assertEquals } from "@std/assert";
import { SETUPS } from "../../../src/agents/setups.ts";
import { SLASH_COMMANDS } from "../../../src/agents/wiring/slash_commands.ts";
import { VERSION } from "../../../src/system/version.ts";
import { REPO } from "../../support/sandbox.ts";

Deno.test("the plugin has the version, hooks and slash commands that install has", () => {
  const read = (path: string) => JSON.parse(Deno.readTextFileSync(`${REPO}/${path}`));
  const plugin = read(".claude-plugin/plugin.json");
  assertEquals(plugin.version, VERSION);
  assertEquals(
    plugin.commands,
    Object.keys(SLASH_COMMANDS).map((name) => `./commands/${name}`).sort(),
  );
  assertEquals(Object.keys(read(plugin.hooks).hooks), SETUPS[0].events.map(({ name }) => name));
  for (const [{ hooks: [hook] }] of Object.values(read(plugin.hooks).hooks)) {
    assertEquals(hook.command.startsWith("trap '' TERM; "), hook.async === true);
  }
});
