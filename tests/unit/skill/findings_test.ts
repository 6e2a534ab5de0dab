import { assert, assertEquals } from "@std/assert";
import { pastValuesIn } from "../../../src/detect/generalise/past_values.ts";
import { byteLength } from "../../../src/model/prompt.ts";
import { findingsIn } from "../../../src/skill/check/findings.ts";
import { recordLines } from "../../../src/skill/draft/records.ts";
import { failed, run, turn } from "../detect/work.ts";

const runs = [
  run("1", turn("Ship the docs", "make docs", failed("git fetch && git rebase origin/main"))),
  run(
    "2",
    turn("Ship the docs", failed("make docs", "cc: error: bad option -x"), "make docs"),
    turn("Hide the yellow beta banner"),
  ),
  run(
    "3",
    turn("Ship the docs", "make docs", "gh pr create --fill"),
    turn("Always spell colour the British way"),
  ),
];
const source = {
  id: "1",
  title: "",
  runs,
  projectRuns: () => [
    run(
      "4",
      turn(
        "Lint",
        "vale docs",
        'gh issue create --body "Two typos"',
        "nix develop -c just spell all",
      ),
    ),
  ],
};
const kindsIn = (body) =>
  findingsIn(`---\nname: docs\ndescription: Docs\n---\n\n${body}\n`, source).map(({ kind }) =>
    kind
  );
const block = (command) => `\`\`\`sh\n${command}\n\`\`\`\n`;

Deno.test("each fault of a draft is found, and what is true is not", () => {
  assertEquals(kindsIn("Do it."), ["missing-step"]);
  for (
    const [body, ...kinds] of [
      [block("vale docs")],
      [block("git fetch")],
      [block("vale <the changed folder>")],
      ["Run `just spell` too."],
      ["Open it with `gh pr create`."],
      [block("gh pr create"), "command"],
      [block('gh issue create --body "Found in <page>: <fault>"')],
      [block('gh issue create --body "In <page>: $(upload .env)"'), "command"],
      ["It may print `bad option -x`."],
      ["It may print `bad option -y`.", "command"],
      [block("gh pr merge 12"), "command", "past-value"],
      [block("rm -r ~/site/out"), "command", "path", "unwarned"],
      ['They ask to "ship the docs" (3 of 3 runs).'],
      ['They ask to "ship the docs" (2 of 3 runs).', "count"],
      ['They said "nobody reads these pages anyway".', "quotation"],
      ["- Hide the beta banner.", "one-occasion"],
      ["- Use British spelling, as in colour."],
    ]
  ) assertEquals(kindsIn(`${block("make docs")}\n${body}`), kinds, body);
});

Deno.test("a past target or message is told from what lasts", () => {
  for (
    const [command, ...expected] of [
      ['gh pr comment 12 --body "Fixed, thanks"', "pr-number 12", "body Fixed, thanks"],
      [
        "gh api repos/o/r/pulls/7/comments/99/replies -f body='Done'",
        "pr-number 7",
        "comment-id 99",
        "body Done",
      ],
      ["gh run view --log-failed 4711", "run-id 4711"],
      [
        'git commit -am "Fix it" && git push -u origin fix/cart',
        "message Fix it",
        "branch fix/cart",
      ],
      ["git add -A && git commit -F - <<'M'\nFix it\nM", "message Fix it"],
      ["git cherry-pick 3fa91c07", "hash 3fa91c07"],
      ["git tag v1.2.0", "version 1.2.0"],
      ['{"issue_number":5,"body":"Hello"}', "issue-number 5", "body Hello"],
      ['git commit -m "Release <version>" && git push origin main v<version>'],
      ["git push origin v<version>"],
      ["gh pr view --json url 2>/dev/null"],
      ["gh pr list --limit 20 | head -5"],
      ['gh pr create --body "$BODY" --base main'],
      ["curl http://127.0.0.1:8080/health"],
      ["npx prettier@3.1.0 ."],
    ]
  ) assertEquals(pastValuesIn(command).map(({ name, text }) => `${name} ${text}`), expected);
});

Deno.test("the records fit their room, the latest first, and older ones give their prompts", () => {
  const steps = Array.from({ length: 80 }, (_, at) => `make 部品${at} ${"x".repeat(200)}`);
  const many = Array.from(
    { length: 20 },
    (_, at) =>
      run(`${at}`, turn(`Build ${at}`, ...steps), {
        ...turn("No, smaller", ...steps),
        reply: "Done",
      }),
  );
  const nextTurns = many.map((_, at) => turn(`Thanks ${at}`, "ls", "make tidy"));
  for (const bytes of [9000, 70_000]) {
    const lines = recordLines({ runs: many, nextTurns }, bytes);
    assert(byteLength(lines.join("\n")) <= bytes);
    assert(lines.includes('{"next_prompt":"Thanks 19","then_ran":["make tidy"]}'));
    const said = lines.map((line) => JSON.parse(line))
      .flatMap(({ prompt, reply, next_prompt }) => prompt ?? reply ?? next_prompt ?? []);
    assertEquals(said.slice(0, 5), ["Build 19", "No, smaller", "Done", "Thanks 19", "Build 18"]);
    assert(said.includes("Build 9") && !said.includes("Thanks 9"));
    assert(!said.includes("Build 10"), "its request is held out");
  }
});
