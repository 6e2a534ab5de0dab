import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { extract } from "@std/front-matter/yaml";
import { builtinDraft } from "../../../src/skill/draft/assemble.ts";
import { readSkill, skillProblems } from "../../../src/skill/document/read.ts";
import { sectionText } from "../../../src/skill/document/sections.ts";
import { edit, failed, release, run, step, turn } from "../detect/work.ts";

const draft = (title, ...runs) => builtinDraft({ id: "3fa91c07aa", title, runs });

Deno.test("a draft has the shared steps, its inputs, a pitfall and a correction", () => {
  const broken = turn("Go", failed("npm run build --fast", "error: bad flag"), edit("build.js"));
  const text = draft(
    "Release 1.0.0",
    run("1", release("1.0.0")),
    run("2", broken, release("1.1.0")),
    run("3", release("1.2.0"), turn("No, always tag before publishing")),
  );
  assertEquals(extract(text).attrs.name, "release");
  for (const part of ["- `<version>`", "git tag v<version>", "bad flag", "always tag before"]) {
    assertStringIncludes(text, part);
  }
  assert(!sectionText(text, "Steps").includes("--fast"));
});

Deno.test("the front matter is valid whatever the title holds", () => {
  for (
    const title of ['a: "b" #c\n---\nname: x', "リリース", "", "<b>--- é", "x".repeat(300), "12"]
  ) {
    const text = draft(title, run("1", release("1.0.0", title)));
    const { attrs, frontMatter } = extract(text);
    assertMatch(attrs.name, /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/);
    assertMatch(attrs.description, /^[^<>\n]{1,1024}$/);
    assert(!frontMatter.includes("---"));
  }
});

Deno.test("captured text cannot leave its block", () => {
  const text = draft("Note", run("1", turn("Note", "notify 'a\n```\n# Heading\n!`date`'")));
  assertStringIncludes(text, "   ````sh\n");
  assert(!/^# Heading/m.test(text) && !text.includes("!`"));
});

Deno.test("a destructive step carries a warning", () => {
  assertStringIncludes(draft("Reset", run("1", turn("Reset", "git reset --hard"))), "Destructive");
});

const thrice = (title, turns) => draft(title, ...[1, 2, 3].map((n) => run(`${n}`, ...turns(n))));

Deno.test("a repeated request keeps the person's criteria, and asks where they differ", () => {
  const text = thrice("Summarise the tickets into digest.md", (n) => [
    turn("Summarise the tickets into digest.md, two lines each.", edit("digest.md")),
    turn(`Order them by ${n === 1 ? "age" : "severity"}.`, edit("digest.md")),
    turn(["", "Lovely weather today", "Thanks, looks good", "Is lunch ready"][n]),
  ]);
  assertStringIncludes(sectionText(text, "What was asked"), 'two lines each." (3 of 3 runs)');
  assert(!/weather|lunch/.test(text));
  assertEquals(readSkill(text).questions[0].answers, [
    '"Order them by severity."',
    '"Order them by age."',
    "Ask each time",
  ]);
});

Deno.test("an MCP call keeps its constant arguments, and its server is a need", () => {
  const text = thrice("File a bug", (n) => [turn(
    "File a bug",
    step(
      "mcp",
      JSON.stringify({ team: "Core", title: ["", "Crash", "Slow start", "Typo"][n], priority: n }),
      {
        tool: "mcp__tracker__create_issue",
      },
    ),
  )]);
  assertMatch(text, /"team": ?"Core",\s*"title": ?"<title>"/);
  assertMatch(text, /"priority": ?</);
  assertEquals(sectionText(text, "Needs"), "- MCP servers: `tracker`");
});

Deno.test("a list stays a list in a call, though the latest run sent it as text", () => {
  const labels = ["", ["bug"], ["speed", "db"], "typo"];
  const text = thrice("File", (n) => [
    turn("File it", step("mcp", JSON.stringify({ labels: labels[n] }), { tool: "mcp__t__create" })),
  ]);
  assertMatch(text, /"labels": ?</);
});

Deno.test("no folder of one machine is in a draft", () => {
  const text = thrice("Upload", () => [
    turn("Upload", "cd ~/code/shop && make site", "rsync -a /Users/dev/out/site.tar web:/srv"),
  ]);
  assertEquals(readSkill(text).commands, [
    "cd <shop-folder> && make site",
    "rsync -a <out-folder>/site.tar web:/srv",
  ]);
  assertEquals(readSkill(text).questions, []);
  assert(!/code\/shop|Users/.test(text));
});

Deno.test("a rebase that met conflicts still begins with its start", () => {
  const text = thrice("Rebase", (n) => [turn(
    "Rebase",
    ...n === 1 ? ["git rebase origin/main"] : [
      failed("git rebase origin/main", "CONFLICT (content)"),
      edit(`src/file${n}.ts`),
      "git rebase --continue",
    ],
    "git push --force-with-lease",
  )]);
  const { commands } = readSkill(text);
  assertEquals([commands[0], commands.at(-1)], [
    "git rebase origin/main",
    "git push --force-with-lease",
  ]);
});

Deno.test("a correction that changed a step in one run becomes a question", () => {
  const text = thrice("Tag", (n) => [
    turn("Tag it", "make dist", ...n === 2 ? [] : [`git tag v1.${n}.0`]),
    ...n === 2 ? [turn("No, always sign the tag", "git tag -s v1.2.0")] : [],
  ]);
  assertMatch(readSkill(text).questions[0].answers[0], /^`git tag -s v/);
});

Deno.test("amid changes to code, only what recurs or was said for good is kept", () => {
  const names = ["cart", "login", "search", "invoice"];
  const remarks = [
    "hide the banner",
    "keep the old label",
    "sort by price instead",
    "move it to utils",
  ];
  const text = draft(
    "Fix the review comments",
    ...names.map((name, at) =>
      run(
        `${at}`,
        turn(
          "Fix the review comments",
          `gh api repos/o/r/pulls/${at + 10}/comments`,
          edit(`src/${name}.ts`),
          failed("npm test", `error: ${name} is undefined`),
          edit(`src/${name}.ts`),
          "npm test",
          ...at < 2
            ? [failed("npm run lint", `src/${name}.ts:3:1: no-shadow`), edit(`src/${name}.ts`)]
            : [],
          "npm run lint",
        ),
        turn(`No, ${remarks[at]}`),
        turn(at === 1 ? "No, always reply in the thread" : "Thanks"),
      )
    ),
  );
  assertStringIncludes(sectionText(text, "Corrections"), "always reply in the thread");
  assertStringIncludes(sectionText(text, "Pitfalls"), "in 2 runs with `no-shadow`");
  assert(!/banner|label|price|utils|is undefined/.test(text), text);
});

Deno.test("one occasion's story, ticket or branch does not name the skill", () => {
  const prompts = [
    "I'm working on SHOP-12 today",
    "Rebase the branch on its parent",
    "Rebase the branch",
  ];
  const text = draft(
    prompts[0],
    ...prompts.map((prompt, at) =>
      run(`${at}`, turn(prompt, "git rebase dev/shop-12-cart", "git push"))
    ),
  );
  assertMatch(readSkill(text).name, /^rebase-branch/);
  assertEquals(readSkill(text).commands[0], "git rebase <branch>");
});

Deno.test("a scrubbed value is listed as an input, and no input is taken for a secret", () => {
  const text = thrice("Migrate", (n) => [turn(
    "Migrate",
    "PGPASSWORD=[REDACTED:credential] psql -f up.sql",
    `deployer login --token=t${n} --password-file /run/key${n}`,
    `curl -X POST -H "Authorization: Bearer [REDACTED:bearer-token]" https://example.com/v/${n}`,
  )]);
  assertStringIncludes(sectionText(text, "Inputs"), "`[REDACTED:credential]`: a value");
  assertEquals([skillProblems(text), readSkill(text).questions], [[], []], text);
});

Deno.test("a merge is concluded after it is started", () => {
  const text = thrice("Merge main", () => [
    turn(
      "Merge main",
      "git commit --no-edit",
      "git fetch origin",
      "git merge origin/main",
      "git push",
    ),
  ]);
  assertEquals(readSkill(text).commands, [
    "git fetch origin",
    "git merge origin/main",
    "git commit --no-edit",
    "git push",
  ]);
});

Deno.test("a step that is always needed stays when later runs do without it", () => {
  const runs = [1, 2, 3, 4, 5, 6].map((n) =>
    run(`${n}`, turn("Ship", "make assets", ...n < 3 ? ["rm -rf dist"] : [], "make deploy"))
  );
  const [{ question }] = readSkill(draft("Ship", ...runs.slice(0, 3))).questions;
  const answers = [{ question, answer: "Always", commands: ["rm -rf dist"] }];
  const text = builtinDraft({ id: "3fa91c07aa", title: "Ship", runs, answers });
  assertEquals(readSkill(text).commands, ["make assets", "rm -rf dist", "make deploy"]);
  assert(!text.includes("runs did)"), text);
});
