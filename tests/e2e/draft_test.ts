import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { readSkill, skillProblems } from "../../src/skill/document/read.ts";
import { sectionText } from "../../src/skill/document/sections.ts";
import { commits, importAll, rewrite, statusOf, threeReleases } from "../support/ledger.ts";
import { chatReply, failure, withOllama } from "../support/ollama.ts";
import { REPO, sandboxTest } from "../support/sandbox.ts";
import {
  CORRECTION,
  draftText,
  eventfulReleases,
  FIX,
  skillWith,
  useReply,
} from "../support/skills.ts";

sandboxTest(
  "three releases give an input, a pitfall with its fix, and the correction",
  async (box) => {
    await importAll(box, ...eventfulReleases());
    const [{ id, occurrences }] = await box.json("review");
    assertEquals(occurrences, 3);
    const { evidence, name } = await box.json("draft", id, "--apply");
    const text = draftText(box, id);
    assertEquals(skillProblems(text, name), []);
    assertEquals(readSkill(text).metadata.candidate, id);
    assertEquals(readSkill(text).commands, [
      "npm version <version> --no-git-tag-version",
      "npm run build",
      "git tag v<version>",
      "npm publish --access public",
    ]);
    assertEquals(evidence.map(({ succeeded }) => succeeded), [3, 3, 3, 3]);
    assertStringIncludes(
      sectionText(text, "Inputs"),
      "`<version>`: for example `1.0.0`, `1.1.0`, `2.0.0`",
    );
    for (const part of ["--skip-types", "Cannot find module 'esbuild'", FIX]) {
      assertStringIncludes(sectionText(text, "Pitfalls"), part);
    }
    assertStringIncludes(sectionText(text, "Corrections"), CORRECTION);
    assertStringIncludes(sectionText(text, "Corrections"), "git push origin v<version>");
    assertEquals(await statusOf(box, id), "candidate");
    assertEquals([...Deno.readDirSync(box.home)].map(({ name }) => name).sort(), [
      "data",
      "transcripts",
    ]);
    assertStringIncludes((await box.run(["promote", id])).stderr, "Next: skill-ledger adopt");
    await box.assertClean();
  },
);

sandboxTest("drafting again keeps the name, and replaces an edit only when forced", async (box) => {
  const id = await threeReleases(box);
  await box.ok("draft", id, "--name", "ship", "--apply");
  const before = await commits(box);
  assertEquals((await box.json("draft", id, "--apply")).commit, null);
  assertEquals(await commits(box), before);
  rewrite(`${box.ledger}/drafts/${id}/SKILL.md`, (text) => `${text}\nTell the team.\n`);
  const refused = await box.run(["draft", id, "--apply"]);
  assertEquals(refused.code, 1);
  assertStringIncludes(refused.stderr, "--force");
  assertStringIncludes(draftText(box, id), "Tell the team.");
  assertStringIncludes(await box.ok("draft", id, "--apply", "--force"), "-Tell the team.");
  assertEquals(readSkill(draftText(box, id)).name, "ship");
});

sandboxTest("answers change the draft with no model, and outlast a new draft", async (box) => {
  const id = await threeReleases(box);
  useReply(box, skillWith("make docs", "npm run build", "npm run notify", "npm run smoke"));
  const drafted = await box.json("draft", id, "--with", "agent", "--apply");
  assertEquals(drafted.questions.length, 3);
  assertStringIncludes(await box.ok("answer", id), "`make docs` was never seen");
  assertStringIncludes(await box.ok("answer", id, "--pick", "1"), "-   make docs");
  const answers = ["--text", "`npm run announce`", "--text", "Only on Fridays"];
  assertEquals((await box.json("answer", id, ...answers)).questions, []);
  const text = draftText(box, id);
  assertEquals(readSkill(text).commands, ["npm run build", "npm run announce", "npm run smoke"]);
  assertStringIncludes(text, "1. Do it:\n\n   ```sh\n   npm run build");
  assertStringIncludes(sectionText(text, "Answers"), "Only on Fridays");
  await box.ok("draft", id, "--with", "agent", "--apply");
  assertEquals(draftText(box, id), text);
  assertEquals((await box.run(["answer", id, "--pick", "1"])).code, 2);
  await box.assertClean();
});

sandboxTest("a revision is a dry run, then a commit with a diff", async (box) => {
  const id = await threeReleases(box);
  const revise = ["revise", id, "--instruction", "Say who to tell"];
  assertStringIncludes((await box.run(revise)).stderr, "has no draft");
  await box.ok("draft", id, "--apply");
  useReply(box, draftText(box, id));
  assertStringIncludes((await box.run([...revise, "--apply"])).stderr, "changed nothing");
  useReply(box, draftText(box, id).replace("## Steps", "Tell the team first.\n\n## Steps"));
  const before = await commits(box);
  assertStringIncludes(await box.ok(...revise), "Say who to tell");
  assertEquals(await commits(box), before);
  assertStringIncludes(await box.ok(...revise, "--apply"), "+Tell the team first.");
  assertEquals(await commits(box), before + 1);
  assertEquals((await box.run(["draft", id, "--apply"])).code, 1);
});

sandboxTest(
  "a local model words the draft and cannot add a command",
  (box) =>
    withOllama(async (mock) => {
      const id = await threeReleases(box);
      const builtin = await box.json("draft", id);
      Object.assign(box.env, mock.env);
      const { sending } = await box.json("draft", id);
      assertEquals([sending.to, sending.resolves], [`judge at ${mock.url}`, true]);
      assertEquals(mock.sent("chat"), []);
      mock.intercept = ({ path }) =>
        path === "/api/chat" ? failure(500, "out of order") : undefined;
      assertEquals((await box.run(["draft", id, "--apply"])).code, 1);
      const description = 'Release: tag, then "publish" #2. Use when asked to ship.';
      const steps = ["Set the version", "Run `rm -rf dist`", "Mark it", "Put it out"];
      const reply = JSON.stringify({ description, summary: "It is out.", steps });
      mock.intercept = ({ path }) => path === "/api/chat" ? chatReply(reply) : undefined;
      const { text } = await box.json("draft", id, "--apply");
      assertEquals(mock.sent("chat").at(-1).messages[0].content, sending.prompt);
      assertEquals(readSkill(text).description, description);
      assertEquals(readSkill(text).commands, readSkill(builtin.text).commands);
      assert(text.includes("1. Set the version. Run:") && !text.includes("rm -rf"));
    }),
);

sandboxTest(
  "a dictation is ready at once, counts once, and is drafted as it was said",
  async (box) => {
    const secret = "ghp_" + "a1B2".repeat(9);
    const stdin =
      `Whenever a key leaks, open the vault. Run \`vault rotate --all\`. The old one was ${secret}.`;
    const first = await box.run(["dictate", "--title", "Rotate the keys", "--json"], { stdin });
    const { id, ready } = JSON.parse(first.stdout);
    assert(ready);
    assertEquals((await box.json("dictate", "--text", stdin)).added, false);
    assertEquals((await box.json("review")).map((row) => [row.id, row.occurrences]), [[id, 1]]);
    assertStringIncludes(await box.ok("show", id), "Rotate the keys");
    const { text, questions, evidence } = await box.json("draft", id, "--apply");
    assertEquals(readSkill(text).description, "Rotate the keys. Use whenever a key leaks.");
    assertStringIncludes(text, "2. Run `vault rotate --all`.");
    assertEquals(evidence.map(({ verdict, confirmed }) => [verdict, confirmed]), [["never", true]]);
    assertEquals(questions.map(({ question }) => question), [
      "How can the agent tell that it worked?",
    ]);
    assert(!(await box.git("log", "-p")).includes(secret));
    assertEquals((await box.run(["dictate", "--text", " "])).code, 2);
    await box.assertClean();
  },
);

sandboxTest(
  "check reports broken rules, missing needs and each command's evidence",
  async (box) => {
    const id = await threeReleases(box);
    const body = "\nThen call `mcp__tracker__close` and `mcp__chat__post`.\n";
    box.write(
      ".claude/skills/ship/SKILL.md",
      skillWith("git tag v<version>", "no-such-tool --go") + body,
    );
    box.write(".mcp.json", '{"mcpServers": {"chat": {}}}');
    const found = await box.run(["check", "--name", "ship", "--id", id, "--json"]);
    const report = JSON.parse(found.stdout);
    assertEquals([found.code, report.problems], [1, []]);
    assertEquals(report.missing, { programs: ["no-such-tool"], servers: ["tracker"] });
    assertEquals(report.commands.map(({ verdict }) => verdict), ["succeeded", "never"]);
    await box.ok("check", box.write("ship/SKILL.md", skillWith("git status")));
    const misnamed = await box.run(["check", box.write("other/SKILL.md", skillWith("git status"))]);
    assertEquals(misnamed.code, 1);
    assertStringIncludes(misnamed.stdout, "differs from its folder");
    assertEquals((await box.run(["check"])).code, 2);
  },
);

sandboxTest("scaffold prints or writes a draft, and commits nothing", async (box) => {
  const { id } = await box.json("dictate", "--text", "Water the plants. Shut the door.");
  const before = await commits(box);
  const line = ["scaffold", id, "--name", "plants", "--answers", '{"1": "The soil is wet"}'];
  await box.ok(...line, "--out", "plants/SKILL.md");
  const text = Deno.readTextFileSync(`${box.home}/plants/SKILL.md`);
  assertEquals([skillProblems(text, "plants"), readSkill(text).questions], [[], []]);
  assertStringIncludes(text, "The soil is wet");
  assertEquals((await box.run([...line, "--out", "plants/SKILL.md"])).code, 1);
  assertEquals(await commits(box), before);
});

sandboxTest("a large local model writes the whole skill", (box) =>
  withOllama(async (mock) => {
    const id = await threeReleases(box);
    Object.assign(box.env, mock.env);
    const skill = skillWith("npm run build");
    const shown = { capabilities: ["completion"], model_info: { "general.parameter_count": 14e9 } };
    mock.intercept = ({ path }) =>
      path === "/api/chat"
        ? chatReply(skill)
        : path === "/api/show"
        ? Response.json(shown)
        : undefined;
    const { text } = await box.json("draft", id, "--apply");
    assertEquals([readSkill(text).body, readSkill(text).metadata.writer], [
      readSkill(skill).body,
      "ollama",
    ]);
    assertStringIncludes(mock.sent("chat")[0].messages[0].content, '{"ran":"git tag v2.0.0"');
  }));

sandboxTest("PowerShell is drafted as its POSIX twin is", async (box) => {
  await box.ok("import", `${REPO}/fixtures/cases/powershell`);
  const [{ id }] = await box.json("review");
  const { text, questions } = await box.json("draft", id);
  assertEquals([readSkill(text).commands, questions], [[
    "Remove-Item -Recurse -Force .\\out",
    "dotnet publish .\\src\\App.csproj -p:Version=<version>",
    ".\\scripts\\deploy.ps1",
  ], []]);
  assert(text.includes("**Destructive:**") && !text.includes("```sh"), text);
});

sandboxTest("a loop is drafted as it ran", async (box) => {
  await box.ok("import", `${REPO}/fixtures/cases/shell-loop`);
  const [{ id }] = await box.json("review");
  const { evidence } = await box.json("draft", id);
  assertEquals(
    evidence.slice(1).map(({ command, verdict }) => [command.split(" | ")[1], verdict !== "never"]),
    [
      ['while read name; do git branch -D "$name"; done', true],
      ["xargs -n1 sh -c 'gzip -k \"$0\"'", true],
    ],
  );
});

sandboxTest("a question keeps its number, and an answer outlasts a new draft", async (box) => {
  const id = await threeReleases(box);
  useReply(box, skillWith("make one", "make two", "make three"));
  await box.ok("draft", id, "--with", "agent", "--apply");
  await box.ok("answer", id, "--question", "1", "--text", "Always");
  const { text, questions } = await box.json(
    "answer",
    id,
    "--question",
    "2",
    "--text",
    "Remove it",
  );
  assertEquals(readSkill(text).commands, ["make one", "make three"]);
  assertEquals(questions.map(({ number }) => number), [3]);
  assertEquals((await box.run(["answer", id, "--question", "1", "--pick", "1"])).code, 2);
  assertStringIncludes((await box.json("draft", id, "--with", "agent", "--apply")).text, "Always");
});
