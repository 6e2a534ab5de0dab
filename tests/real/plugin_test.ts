import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { SLASH_COMMANDS } from "../../src/agents/wiring/slash_commands.ts";
import { statOf } from "../../src/system/files.ts";
import { CLIENTS, type Clients, clientTest } from "../support/clients.ts";
import { settle } from "../support/hooks.ts";
import { releaseIn } from "../support/release.ts";
import { REPO, type Sandbox } from "../support/sandbox.ts";

const STREAM = ["--output-format", "stream-json", "--verbose", "--include-hook-events"];

/** Gives the messages of a session that loads the plugin straight from the repository. */
async function loadedSession(box: Sandbox, { model, project }: Clients) {
  const { argv: [program, ...args], shell } = CLIENTS["claude-code"];
  model.script = [shell("git tag v1"), shell("git archive --output v1.tar v1")];
  const { code, stdout, stderr } = await box.exec(
    program,
    [...args, "--plugin-dir", REPO, ...STREAM],
    { cwd: project, stdin: "Tag and archive version 1" },
  );
  assertEquals([code, stderr, model.script], [0, "", []]);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

/** Installs it as a user would, from a copy of what a clone holds of it. */
async function installPlugin(box: Sandbox) {
  const clone = `${box.home}/clone`;
  Deno.mkdirSync(clone);
  await box.exec("cp", ["-R", ".claude-plugin", "commands", clone], { cwd: REPO });
  for (const args of [["marketplace", "add", clone], ["install", "skill-ledger@skill-ledger"]]) {
    const { code, stdout, stderr } = await box.exec("claude", ["plugin", ...args]);
    assertEquals(code, 0, stdout + stderr);
  }
}

/** The prompts and the number of steps of every run. */
async function recorded(box: Sandbox) {
  await settle(box);
  const runs = [];
  for (const { id } of await box.json("review", "--all")) {
    runs.push(...(await box.json("show", id)).runs);
  }
  return runs.map(({ prompts, steps }) => [prompts, steps.length]);
}

clientTest(
  "the plugin records a session, and adds only its own commands",
  async (box, clients) => {
    const messages = await loadedSession(box, clients);
    const { slash_commands } = messages.find(({ subtype }) => subtype === "init");
    assertEquals(
      slash_commands.filter((name) => name.includes("skill-ledger")).sort(),
      Object.keys(SLASH_COMMANDS).map((file) => `skill-ledger:${file.replace(/\.md$/, "")}`).sort(),
    );
    assertEquals(await recorded(box), [[["Tag and archive version 1"], 2]]);
  },
);

clientTest("without the binary the plugin disturbs nothing", async (box, clients) => {
  Deno.removeSync(`${box.home}/bin/skill-ledger`);
  const hooks = (await loadedSession(box, clients)).filter(({ subtype }) =>
    subtype === "hook_response"
  );
  assert(hooks.length >= 4);
  for (const { exit_code, output } of hooks) assertEquals([exit_code, output], [0, ""]);
  assertEquals(statOf(box.root), null);
});

clientTest(
  "the marketplace's plugin records alone, and once beside install",
  async (box, clients) => {
    await installPlugin(box);
    await releaseIn(clients, "claude-code", "1.0.0");
    assertEquals(await recorded(box), [[["Release 1.0.0"], 6]]);
    const { findings } = await box.json("doctor");
    assertEquals(findings.filter(({ status }) => status === "problem"), []);
    assertStringIncludes(JSON.stringify(findings), "the plugin is enabled");

    await box.ok("install", "--user", "--apply");
    await releaseIn(clients, "claude-code", "1.1.0");
    assertEquals(await recorded(box), [[["Release 1.0.0"], 6], [["Release 1.1.0"], 6]]);
  },
);
