import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { parse } from "jsonc-parser";
import { CLAUDE_CODE_SETUP } from "../../../src/agents/claude-code/setup.ts";
import { parseOwnHook } from "../../../src/agents/wiring/command.ts";
import { wantedHooks, wire } from "../../../src/agents/wiring/hooks.ts";
import { UserError } from "../../../src/system/errors.ts";

const COMMAND = "/bin/skill-ledger hook";
const WANTED = wantedHooks(CLAUDE_CODE_SETUP, COMMAND, false);
const OURS = { type: "command", command: COMMAND, timeout: 10 };
const OTHER = { type: "command", command: "other-tool hook" };
const SETTINGS = { model: "m", hooks: { Stop: [{ hooks: [OTHER] }] }, z: [1, 2] };

Deno.test("install then remove gives back the same text, in any layout", () => {
  for (
    const text of [
      "{}\n",
      JSON.stringify(SETTINGS),
      JSON.stringify(SETTINGS, null, 4),
      JSON.stringify(SETTINGS, null, "\t").replaceAll("\n", "\r\n"),
      '{\n  // why\n  "model": "m" // which\n}\n',
      '{\n  "model": "m", /* a */\n}\n',
      "{\n  // nothing yet\n}\n",
      '{"hooks": {"Stop": [{"hooks": []} /* theirs */ ,]},}',
    ]
  ) {
    const wired = wire(text, "f", WANTED);
    const { hooks } = parse(wired);
    assertEquals(Object.keys(hooks).sort(), WANTED.map(({ event }) => event).sort());
    assertEquals(hooks.Stop.at(-1), { hooks: [OURS] });
    assertEquals(wire(wired, "f", WANTED), wired);
    assertEquals(wire(wired, "f", []), text);
  }
});

Deno.test("removal spares a shared group and the comments beside our entry", () => {
  const shared = (...hooks) => JSON.stringify({ hooks: { Stop: [{ hooks }] } });
  for (const text of [shared(OURS, OTHER), shared(OTHER, OURS), shared(OURS, OTHER, OURS)]) {
    assertEquals(wire(text, "f", []), shared(OTHER));
  }
  const commented = `{"hooks": {"Stop": [ // mine\n{"hooks": [${JSON.stringify(OURS)}]}]}}`;
  assertStringIncludes(wire(commented, "f", []), "// mine\n");
});

Deno.test("a moved program or --light replaces the earlier entries", () => {
  const light = wantedHooks(CLAUDE_CODE_SETUP, "/new/skill-ledger hook", true);
  const wired = JSON.parse(wire(wire("{}", "f", WANTED), "f", light));
  assertEquals(wired, JSON.parse(wire("{}", "f", light)));
  assertEquals(Object.keys(wired.hooks), [
    "SessionStart",
    "UserPromptSubmit",
    "Stop",
    "SessionEnd",
  ]);
});

Deno.test("the timeout is written in the agent's own unit", () => {
  const setup = { ...CLAUDE_CODE_SETUP, unitsPerSecond: 1000 };
  assertEquals(wantedHooks(setup, COMMAND, false)[0].entry.timeout, 10000);
});

Deno.test("settings of another shape are refused by name", () => {
  for (const text of ["{", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}', '{"a": 1} x']) {
    assertThrows(() => wire(text, "/a/settings.json", WANTED), UserError, "/a/settings.json");
  }
});

Deno.test("a command that only mentions us is not ours", () => {
  for (
    const command of [
      "echo skill-ledger hook",
      "/src/skill-ledger/notify hook",
      "skill-ledger-notify hook",
      "skill-ledger sync",
      "skill-ledger hook && say done",
    ]
  ) assertEquals(parseOwnHook({ command }), null, command);
});

Deno.test("a new install moves the hooks of tool calls to the background, and back", () => {
  const waiting = wire("{}", "settings.json", WANTED);
  const wanted = wantedHooks(CLAUDE_CODE_SETUP, COMMAND, false, { inBackground: true });
  const background = wire(waiting, "settings.json", wanted);
  const eventsIn = (text: string) =>
    Object.entries(JSON.parse(text).hooks)
      .flatMap(([event, groups]) => groups.flatMap(({ hooks }) => hooks[0].async ? [event] : []));
  assertEquals(eventsIn(background), ["PostToolUse", "PostToolUseFailure"]);
  assertEquals(wire(background, "settings.json", wanted), background);
  assertEquals(JSON.parse(wire(background, "settings.json", WANTED)), JSON.parse(waiting));
});
