import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { hashOf } from "../../src/text/hash.ts";
import { SLASH_COMMANDS } from "../../src/agents/wiring/slash_commands.ts";
import { statOf } from "../../src/system/files.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";

const ALL = ["--agent", "claude-code", "codex", "gemini"];
const jsonIn = (path: string) => JSON.parse(Deno.readTextFileSync(path));

/** Everything in the home folder but the data and the backups. */
async function listing(box: Sandbox) {
  const { stdout } = await box.exec("find", [
    ".",
    "-not",
    "-path",
    "./data*",
    "-not",
    "-name",
    "*.bak",
  ]);
  return stdout.split("\n").sort();
}

sandboxTest("--remove alone undoes every install, and says where the data is", async (box) => {
  const theirs = '{\n  // mine\n  "theme": "dark"\n}\n';
  const gemini = box.write(".gemini/settings.json", theirs);
  box.write("shop/a", "");
  const before = await listing(box);
  await box.ok("install", "--user", ...ALL);
  assertEquals([await listing(box), statOf(box.root)], [before, null]);

  await box.ok("install", "--user", "--pin", ...ALL, "--apply");
  await box.ok("install", "--project", "shop", ...ALL, "--apply");
  const [{ command, timeout }] =
    jsonIn(`${box.home}/shop/.gemini/settings.json`).hooks.AfterTool[0].hooks;
  assertEquals([command.includes(" hook --agent gemini"), timeout], [true, 10000]);
  await box.ok("install", "--remove");
  assert(statOf(`${box.home}/shop/.codex/hooks.json`));

  assertStringIncludes(await box.ok("install", "--remove", "--apply"), box.root);
  assertEquals([await listing(box), Deno.readTextFileSync(gemini)], [before, theirs]);
  assertEquals(statOf(`${box.root}/installed.json`), null);
});

sandboxTest(
  "one agent's removal spares the others; one broken file stops no other",
  async (box) => {
    Object.assign(box.env, { CODEX_HOME: `${box.home}/c`, GEMINI_CLI_HOME: `${box.home}/g` });
    await box.ok("install", "--user", ...ALL, "--apply");
    await box.ok("install", "--user", "--agent", "claude", "--remove", "--apply");
    assertEquals([statOf(`${box.home}/.claude`), !!statOf(`${box.home}/c/hooks.json`)], [
      null,
      true,
    ]);
    const broken = box.write("c/hooks.json", "{");
    assert(statOf(`${box.home}/g/.gemini/settings.json`));
    const { code, stderr } = await box.run(["install", "--user", "--remove", "--apply"]);
    assertEquals([code, stderr.includes(broken), statOf(`${box.home}/g`)], [1, true, null]);
    for (const flags of [["--agent", "nope"], ["--agent", "codex", "--pin"]]) {
      assertEquals((await box.run(["install", "--user", ...flags])).code, 2);
    }
  },
);

sandboxTest("--pin adds two hooks, and --settings touches nothing else", async (box) => {
  const path = box.write("s.json", "{}");
  const before = await listing(box);
  for (let round = 0; round < 2; round++) {
    await box.ok("install", "--settings", path, "--pin", "--apply");
  }
  const { PreCompact, SessionStart } = jsonIn(path).hooks;
  const brief = ({ matcher, hooks }) => [matcher, hooks[0].command.includes("hook --pin")];
  assertEquals([...PreCompact, ...SessionStart].map(brief), [
    [undefined, true],
    [undefined, false],
    ["compact", true],
  ]);
  assertEquals([await listing(box), statOf(box.root)], [before, null]);
  await box.ok("install", "--settings", path, "--apply");
  assertEquals(Deno.readTextFileSync(path).includes("--pin"), false);
});

sandboxTest("slash commands are brought up to date, and edited ones are spared", async (box) => {
  const [[edited], [outdated, current]] = Object.entries(SLASH_COMMANDS);
  await box.ok("install", "--user", "--apply");
  const mine = box.write(`.claude/commands/${edited}`, "My own words");
  const old = box.write(`.claude/commands/${outdated}`, "An earlier version");
  const receipt = jsonIn(`${box.root}/installed.json`);
  receipt.commands[old] = hashOf("An earlier version");
  box.write("data/installed.json", JSON.stringify(receipt));

  assertStringIncludes((await box.run(["install", "--user", "--apply"])).stderr, mine);
  assertEquals(Deno.readTextFileSync(old), current);
  await box.ok("install", "--user", "--remove", "--apply");
  assertEquals([Deno.readTextFileSync(mine), statOf(old)], ["My own words", null]);
});

sandboxTest("doctor tells a silent agent from one that is heard", async (box) => {
  box.write(".gemini/settings.json", '{"hooksConfig": {"enabled": false}}');
  await box.ok("install", "--user", "--agent", "claude-code", "gemini", "--apply");
  const chat = box.write(".gemini/tmp/shop/chats/session-1.jsonl", "");
  Deno.utimeSync(chat, new Date(), new Date(Date.now() + 1000));
  box.write(".codex/sessions/2026/01/02/rollout-1.jsonl", "");
  await box.run(["hook"], {
    stdin: '{"session_id":"s","cwd":"/","hook_event_name":"SessionStart"}',
  });
  const fixes = (await box.json("doctor")).findings
    .filter(({ status, check }) => status !== "ok" && !["ledger", "build"].includes(check)).map((
      { fix },
    ) => fix);
  assertEquals(fixes, [
    'Remove "hooksConfig.enabled" from it.',
    "skill-ledger install --user --agent codex --apply",
    "Restart Gemini CLI in a folder that it trusts, and catch up with: skill-ledger import",
  ]);
});

sandboxTest("Codex gets a background hook only from the version that runs one", async (box) => {
  const session = (day: string, cli_version: string) =>
    box.write(
      `.codex/sessions/2026/${day}/rollout-1.jsonl`,
      JSON.stringify({ type: "session_meta", payload: { id: "a", cli_version } }),
    );
  async function isInBackground() {
    await box.ok("install", "--user", "--agent", "codex", "--apply");
    const { hooks } = JSON.parse(Deno.readTextFileSync(`${box.home}/.codex/hooks.json`));
    return hooks.PostToolUse[0].hooks[0].async === true;
  }
  assertEquals(await isInBackground(), false);
  session("07/30", "0.147.0");
  assertEquals(await isInBackground(), false);
  session("08/20", "0.148.0");
  assertEquals(await isInBackground(), true);
});
