import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { setupNamed } from "../../src/agents/setups.ts";
import { entriesOf } from "../../src/system/files.ts";
import { draftedRelease } from "../support/adopted.ts";
import { sessionFiles, settle, until } from "../support/hooks.ts";
import { importAll } from "../support/ledger.ts";
import { type Client, OTHER_CLIENTS, otherClientTest } from "../support/other_clients.ts";
import { RULE, rulesOf, saying, SAYINGS } from "../support/rules.ts";
import type { Sandbox } from "../support/sandbox.ts";

const SKILL_TEXT = "npm publish --access public";

/** Each run of the ledger's one candidate: its prompts, then its steps. */
async function runsOf(box: Sandbox) {
  const candidates = await box.json("review", "--all");
  assertEquals(candidates.length, 1);
  return (await box.json("show", candidates[0].id)).runs.map(({ prompts, steps }) => [
    ...prompts,
    ...steps.map(({ outcome, text }) => `${outcome} ${text}`),
  ]);
}

/** Saves the project's one session as the client exports it, where it has a form with call ids. */
const EXPORTS = {
  async "OpenCode 1"(box, clients) {
    const [id] = /ses_\w+/.exec(await clients.run(["opencode", "session", "list"]))!;
    return box.write("export.json", await clients.run(["opencode", "export", id]));
  },
  async "OpenCode 2"(box, clients) {
    const session = (...args) => clients.run(["opencode-2", "session", ...args, "--standalone"]);
    const [id] = /ses_\w+/.exec(await session("list"))!;
    return box.write("export.json", await session("export", id));
  },
  async pi(box, clients) {
    const sessions = `${box.home}/.pi/agent/sessions`;
    const folder = `${sessions}/${entriesOf(sessions)[0].name}`;
    const page = `${box.home}/export.html`;
    await clients.run(["pi", "--export", `${folder}/${entriesOf(folder)[0].name}`, page]);
    return page;
  },
};

for (const client of Object.keys(OTHER_CLIENTS) as Client[]) {
  const { agent, shell, skill } = OTHER_CLIENTS[client];

  otherClientTest(`${client}: loads an adopted skill and rule`, async (box, clients) => {
    const { id } = await draftedRelease(box);
    const said = ["x", "y"].map((id, index) =>
      saying(id, SAYINGS[index], { cwd: clients.project })
    );
    await importAll(box, ...said);
    const [{ id: rule }] = await rulesOf(box);
    for (const scope of [clients.project, null]) {
      const where = scope ? ["--project", scope] : ["--user"];
      for (const each of [id, rule]) {
        await box.ok("adopt", each, ...where, "--agent", agent, "--apply");
      }
      const use = skill("release", setupNamed(agent).skillsFolder(box.host, scope));
      const sent = (await clients.session(client, "Ship it", [use])).join();
      assertEquals(
        [RULE, "Release the package.", SKILL_TEXT].filter((text) => !sent.includes(text)),
        [],
      );
      for (const each of [id, rule]) await box.ok("adopt", each, ...where, "--remove", "--apply");
    }
    const sent = (await clients.session(client, "Hello")).join();
    assert(!sent.includes(RULE) && !sent.includes("Release the package."));
  });

  otherClientTest(
    `${client}: is recorded once, by hook, import and export`,
    async (box, clients) => {
      await box.ok("install", "--user", "--agent", agent, "--apply");
      const making = [shell("mkdir out/stamps"), shell("mkdir -p out/stamps")];
      await clients.session(client, "Stamp the build", making);
      await until("the hooks have started a fold", async () => (await box.json("stats")).runs > 0);
      const { findings } = await box.json("doctor");
      assertEquals(findings.filter(({ status }) => status === "problem"), []);

      await settle(box);
      await box.ok("install", "--remove", "--apply");
      await box.ok("install", "--project", clients.project, "--agent", agent, "--apply");
      const more = [shell("touch out/stamps/now")];
      await clients.session(client, "You forgot the stamp file", more, ["--continue"]);
      await settle(box);
      const expected = [[
        "Stamp the build",
        "You forgot the stamp file",
        "failed mkdir out/stamps",
        "ok mkdir -p out/stamps",
        "ok touch out/stamps/now",
      ]];
      assertEquals(await runsOf(box), expected);
      const { files, known } = await box.json("import");
      assertEquals([files, known], [1, 1]);

      await box.ok("install", "--remove", "--apply");
      const exported = await EXPORTS[client]?.(box, clients);
      await clients.session(client, "Anything else?");
      assertEquals(sessionFiles(box), []);
      if (!exported) return;
      assertEquals((await box.json("import", exported)).known, 1);
      box.env.SKILL_LEDGER_ROOT = `${box.home}/second`;
      await box.ok("import", exported);
      assertEquals(await runsOf(box), expected);
    },
  );
}

otherClientTest("OpenCode: a fork, and a move to version 2, count once", async (box, clients) => {
  const [first, second] = [OTHER_CLIENTS["OpenCode 1"], OTHER_CLIENTS["OpenCode 2"]];
  await clients.session(
    "OpenCode 1",
    "Stamp the build",
    ["mkdir out", "touch out/a"].map(first.shell),
  );
  await box.ok("import");
  const fork = ["--continue", "--fork"];
  await clients.session("OpenCode 2", "You forgot one", [second.shell("touch out/b")], fork);
  assertEquals((await box.json("import")).files, 2);
  assertEquals(await runsOf(box), [
    ["Stamp the build", "You forgot one", "ok mkdir out", "ok touch out/a", "ok touch out/b"],
  ]);
});

otherClientTest(
  "Copilot CLI: runs Claude Code's hooks, and is told apart",
  async (box, clients) => {
    await box.ok("install", "--project", clients.project, "--apply");
    const steps = ["mkdir out", "rmdir none"].map(OTHER_CLIENTS["Copilot CLI"].shell);
    await clients.session("Copilot CLI", "Stamp the build", steps);
    await settle(box);
    assertEquals(await runsOf(box), [["Stamp the build", "ok mkdir out", "failed rmdir none"]]);
    assertStringIncludes(await box.git("grep", "-h", "^agent: ", "runs"), "agent: copilot");
    assertEquals((await box.json("import")).known, 1);
  },
);
