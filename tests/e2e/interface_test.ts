/**
 * What a release offered must keep working. fixtures/interface.txt lists it, and only ever grows:
 * SKILL_LEDGER_PIN=1 adds what is new.
 *
 * @module
 */
import { assertEquals } from "@std/assert";
import { COMMANDS } from "../../src/cli/definitions/all.ts";
import { SETTING_NAMES } from "../../src/system/settings_table.ts";
import { jsonFields } from "../support/interface_scenario.ts";
import { REPO } from "../support/sandbox.ts";

const PINNED = `${REPO}/fixtures/interface.txt`;

Deno.test("commands, flags, settings and JSON fields stay as they were offered", async () => {
  const offered = new Set([
    ...COMMANDS.flatMap(({ name, aliases = [], flags = {} }) => [
      ...[name, ...aliases].map((each) => `command ${each}`),
      ...Object.entries(flags).flatMap(([flag, { value, short }]) => [
        `flag ${name} --${flag}${value ? " VALUE" : ""}`,
        ...short ? [`flag ${name} -${short}`] : [],
      ]),
    ]),
    ...SETTING_NAMES.map((name) => `setting ${name}`),
    ...await jsonFields(),
  ]);
  let pinned = Deno.readTextFileSync(PINNED).split("\n").filter(Boolean);
  if (Deno.env.get("SKILL_LEDGER_PIN")) {
    pinned = [...new Set([...pinned, ...offered])].sort();
    Deno.writeTextFileSync(PINNED, `${pinned.join("\n")}\n`);
  }
  assertEquals(pinned.filter((line) => !offered.has(line)), [], "these were offered and are gone");
  const unpinned = [...offered].filter((line) =>
    !line.startsWith("json") && !pinned.includes(line)
  );
  assertEquals(unpinned, [], "these are new; pin them with SKILL_LEDGER_PIN=1");
});
