import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { missingNeeds } from "../../src/skill/check/needs.ts";
import { entriesOf, statOf } from "../../src/system/files.ts";
import { sessionFiles, settle } from "../support/hooks.ts";
import {
  copilotEvents,
  CWD,
  FORMS,
  OpenCodeDatabase,
  openCodeMessages,
  piBranch,
  piHeader,
  piMessages,
  type Said,
} from "../support/other_sessions.ts";
import { lines } from "../support/reading.ts";
import { RULE, twoSayings } from "../support/rules.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";

const release = (minute: number): Said => [
  minute,
  `Release 1.${minute}.0`,
  `npm version 1.${minute}.0`,
  "npm run build",
  "npm publish",
];

async function imported(box: Sandbox, ...paths: string[]) {
  const { stdout, stderr } = await box.run(["import", ...paths, "--json"]);
  return { ...JSON.parse(stdout), stderr };
}

function snapshot(folder: string) {
  return entriesOf(folder).map(({ name }) => [name, Deno.readFileSync(`${folder}/${name}`).join()]);
}

sandboxTest("every form is found in a folder, and is known the second time", async (box) => {
  const forms = Object.values(FORMS);
  forms.forEach((write, index) => write(box, `s${index}`, [release(index)]));
  const other = new OpenCodeDatabase(box, "in/session.db");
  other.sql.exec("DROP TABLE session; DROP TABLE session_v2; VACUUM");
  other.sql.close();
  const first = await imported(box, "in", "--project", "shop");
  assertEquals([first.files, first.runs, first.stderr], [forms.length, forms.length, ""]);
  const candidates = await box.json("review", "--all");
  assertEquals(candidates.map(({ occurrences }) => occurrences), [forms.length]);
  const { runs } = await box.json("show", candidates[0].id);
  assertEquals(runs[0].steps[0].id, "call_9f3a0c27be41d08a");
  assertEquals((await imported(box, "in")).known, forms.length);
});

sandboxTest(
  "each agent's own store is found, and an open database is left as it is",
  async (box) => {
    box.write(".copilot/session-state/c/events.jsonl", lines(copilotEvents("c", [release(1)])));
    const entries = piBranch("e", null, piMessages([release(2)]));
    box.write(".pi/agent/sessions/--shop--/p.jsonl", lines([piHeader("p"), ...entries]));
    const database = new OpenCodeDatabase(box);
    const address = database.add("a", openCodeMessages([release(3)]));
    database.add("b", openCodeMessages([release(4)]));
    assertMatch(await box.ok(), /Copilot CLI +1 session[^]*OpenCode +2 sessions[^]*pi +1 session/);
    const listed = (await box.json("doctor")).facts.agents;
    assertEquals(
      listed.map(({ skills, rules }) => [skills, rules].join().replaceAll(box.home, "~")),
      [
        "~/.copilot/skills,~/.copilot/copilot-instructions.md",
        "~/.config/opencode/skills,~/.config/opencode/AGENTS.md",
        "~/.pi/agent/skills,~/.pi/agent/AGENTS.md",
      ],
    );

    const folder = `${box.home}/.local/share/opencode`;
    const before = snapshot(folder);
    assertEquals((await imported(box)).runs, 4);
    assertEquals(snapshot(folder), before);
    database.add("b", openCodeMessages([[5, "Now tag it", "git tag v1.4.0"]]));
    const { sessions, known } = await imported(box);
    assertEquals([sessions, known], [1, 3]);
    assertEquals((await box.json("cut", address)).tasks[0].prompts, ["Release 1.3.0"]);
    assertEquals((await box.json("refold", "ses_a"))[0].from, "transcript");
    database.sql.close();
  },
);

sandboxTest("a turn that a rewind cut out of the file stops counting", async (box) => {
  const write = FORMS["Copilot CLI's events"];
  await box.ok(
    "import",
    write(box, "s", [release(1), [2, "Wipe the docs", "rm -r docs", "git rm a"]]),
  );
  await box.ok("import", write(box, "s", [release(1), [3, "Tag it", "git tag v1"]]));
  let shown = "";
  for (const { id } of await box.json("review", "--all")) {
    shown += await box.ok("show", id, "--json");
  }
  assert(shown.includes("git tag v1") && !shown.includes("rm -r docs"), shown);
});

const BROKEN: Record<string, [spoil: (database: OpenCodeDatabase) => void, cause: string]> = {
  "cut short": [({ sql, path }) => (sql.close(), Deno.truncateSync(path, 9000)), "is damaged"],
  "overwritten": [
    ({ sql, path }) => (sql.close(), Deno.writeTextFileSync(path, "x".repeat(9000))),
    "is damaged",
  ],
  "in the middle of a write": [({ sql }) => {
    sql.exec(`PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN EXCLUSIVE;
      INSERT INTO part VALUES (1, 1, zeroblob(200000))`);
  }, "is locked"],
  "of another schema": [
    ({ sql }) => sql.exec("ALTER TABLE session RENAME TO a; DROP TABLE session_v2"),
    "newer OpenCode",
  ],
};

for (const [name, [spoil, cause]] of Object.entries(BROKEN)) {
  sandboxTest(`a database that is ${name} is reported, and never known`, async (box) => {
    const database = new OpenCodeDatabase(box);
    database.add("a", openCodeMessages([release(1)]));
    spoil(database);
    const folder = `${box.home}/.local/share/opencode`;
    const before = snapshot(folder);
    const [first, second] = [await imported(box), await imported(box, folder)];
    assertStringIncludes(first.stderr, cause);
    assertStringIncludes(await box.ok("doctor"), cause);
    for (const { unreadable, known, runs } of [first, second]) {
      assertEquals([unreadable, known, runs], [1, 0, 0]);
    }
    assertEquals(snapshot(folder), before);
    if (database.sql.isOpen) database.sql.close();
  });
}

sandboxTest("tables of a newer version are named once, and the rest is read", async (box) => {
  const database = new OpenCodeDatabase(box);
  database.add("a", openCodeMessages([release(1)]));
  database.sql.exec("CREATE TABLE session_v3 (id)");
  database.sql.close();
  const [first, second] = [await imported(box), await imported(box)];
  assertStringIncludes(first.stderr, "newer OpenCode");
  assertEquals([first.runs, first.unreadable, second.unreadable, second.stderr], [1, 1, 1, ""]);
});

sandboxTest("a session whose database cannot be read is held until it can", async (box) => {
  const path = box.write(".local/share/opencode/opencode.db", "x".repeat(9000));
  const stdin = JSON.stringify({ hook_event_name: "Stop", session_id: "ses_A", cwd: CWD });
  await box.run(["hook", "--agent", "opencode"], { stdin });
  box.env.SKILL_LEDGER_IDLE_HOURS = "0";
  await box.run(["fold-pending", "--now"]);
  assertEquals((await box.json("stats")).held, 1);
  Deno.removeSync(path);
  const database = new OpenCodeDatabase(box);
  database.add("A", openCodeMessages([release(1)]));
  await settle(box);
  assertEquals([(await box.json("stats")).runs, sessionFiles(box)], [1, []]);
  database.sql.close();
});

sandboxTest("plugins are written, checked and removed, and another's file is left", async (box) => {
  const install = ["install", "--user", "--agent", "copilot", "opencode", "pi", "--apply"];
  const root = `${box.home}/it's "my" $data`;
  box.env.SKILL_LEDGER_ROOT = root;
  await box.ok(...install);
  assertStringIncludes(await box.ok(...install), "nothing to change");
  const { findings } = await box.json("doctor");
  const hooks = findings.filter(({ check }) => check === "hooks");
  assertEquals(hooks.map(({ status, text }) => `${status} ${text.split(":")[0]}`), [
    "ok Copilot CLI",
    "ok OpenCode",
    "ok pi",
  ]);
  await box.ok("install", "--remove", "--apply");
  assertEquals([".copilot", ".config", ".pi"].filter((name) => statOf(`${box.home}/${name}`)), []);

  const own = box.write(".pi/agent/extensions/skill-ledger.js", "// Mine.\n");
  assertStringIncludes((await box.run(install)).stderr, "not our plugin");
  await box.ok("install", "--remove", "--apply");
  assertEquals(Deno.readTextFileSync(own), "// Mine.\n");
});

sandboxTest("a rule goes where it hides no file that the agent reads now", async (box) => {
  const id = await twoSayings(box);
  const file = box.write("shop/CLAUDE.md", "# Shop\n");
  await box.ok("adopt", id, "--project", "shop", "--agent", "opencode", "pi", "copilot", "--apply");
  assertStringIncludes(Deno.readTextFileSync(file), RULE);
  assertEquals(statOf(`${box.home}/shop/AGENTS.md`), null);
});

sandboxTest("a skill's MCP servers are found in each agent's settings", (box) => {
  box.write(".copilot/mcp-config.json", '{"mcpServers": {"a": {}}}');
  box.write(".config/opencode/opencode.jsonc", '{"mcp": {"b": {}}} // Version 1');
  box.write("shop/opencode.json", '{"mcp": {"servers": {"c": {}}}}');
  box.write("shop/.pi/mcp.json", '{"mcpServers": {"d": {}}}');
  const skill = "---\nname: s\n---\nmcp__a__x mcp__b__x mcp__c__x mcp__d__x mcp__e__x\n";
  assertEquals(missingNeeds(box.host, skill, `${box.home}/shop`).servers, ["e"]);
});
