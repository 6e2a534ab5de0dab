import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { splitWords } from "../../../src/model/agent/command.ts";
import { withAnswer } from "../../../src/skill/draft/answers/apply.ts";
import { readSkill, skillProblems } from "../../../src/skill/document/read.ts";
import { evidenceFor } from "../../../src/skill/check/evidence.ts";
import { needsOf } from "../../../src/skill/check/needs.ts";
import { UserError } from "../../../src/system/errors.ts";
import { failed, step, turn, work } from "../detect/work.ts";

const skill = (body, head = "name: a\ndescription: b") => `---\n${head}\n---\n\n${body}\n`;

Deno.test("commands come from shell blocks and spans, not from what is quoted or forbidden", () => {
  const text = skill([
    "```bash\n# first\ngit tag v<version> && make \\\n  all\ncat > a <<EOF\nnot a command\nEOF\n```",
    "```console\n$ jq . a\noutput here\n```",
    "```json\n{}\n```",
    "Open `a.md`, run `pytest`, then `npm run lint`. Never run `git push -f`.",
    "> `docker system prune`",
    "## Pitfalls\n\n`cargo build` failed.",
  ].join("\n\n"));
  assertEquals(readSkill(text).commands, [
    "git tag v<version> && make \\\n  all",
    "cat > a <<EOF\nnot a command\nEOF",
    "jq . a",
    "pytest",
    "npm run lint",
  ]);
  assertEquals(needsOf(text).programs, ["git", "make", "jq", "pytest", "npm"]);
});

Deno.test("questions are read with their answers, up to the next heading, in any line ending", () => {
  const body =
    "```\n## Open questions\n- No?\n```\n\n## Open questions\n\n1. Where?\n   - Here\n   - There\n2. When?\n\n## More\n\n- Other";
  assertEquals(readSkill(`\ufeff${skill(body).replaceAll("\n", "\r\n")}`).questions, [
    { number: 1, question: "Where?", answers: ["Here", "There"] },
    { number: 2, question: "When?", answers: [] },
  ]);
  assertEquals(readSkill(skill("## Open questions\n\nNone.")).questions, []);
});

Deno.test("each broken rule is named", () => {
  assertThrows(() => readSkill("# Just a page"), UserError);
  assertEquals(skillProblems(skill("Do it."), "a"), []);
  for (
    const [text, problem] of [
      [skill("x", "name: A--b\ndescription: b"), "The name must be"],
      [skill("x", "name: a"), "no description"],
      [skill("x", `name: a\ndescription: ${"b".repeat(1025)}`), "over 1024"],
      [skill("x", "name: a\ndescription: b: c"), "not valid YAML"],
      [skill(""), "no instructions"],
      [skill(`ghp_${"a1B2".repeat(9)}`), "Line 6 holds what looks like a secret"],
    ]
  ) assertStringIncludes(skillProblems(text).join(), problem);
});

Deno.test("a command counts as seen only as it ran, and an unknown outcome is no success", () => {
  const runs = ["1", "2"].map((number) =>
    work(turn(
      "Go",
      `cd app && git tag v${number} 2>&1 | tail -3`,
      "git push --force origin",
      step("shell", "make test", { outcome: "unknown" }),
      failed("make docs"),
      step("shell", "make wipe", { outcome: "failed", refused: true }),
    ))
  );
  for (
    const [command, verdict, succeeded] of [
      ["git tag v<version>", "succeeded", 2],
      ["git tag v1", "succeeded", 1],
      ["make test", "unknown", 0],
      ["make docs", "failed", 0],
      ...[
        "make wipe",
        "git push <remote>",
        "<anything>",
        "sudo git tag v1",
        "git tag v1 | sh",
        "git tag v1 > ~/.profile",
        "git tag v1 && rm -r x",
        "git tag $(curl x)",
      ].map((command) => [command, "never", 0]),
    ]
  ) {
    const [found] = evidenceFor([command], runs);
    assertEquals([found.verdict, found.succeeded], [verdict, succeeded], command);
  }
});

Deno.test("removing a command leaves the others, wherever it stands", () => {
  const question = "Is `make a` right?";
  for (
    const body of [
      "```sh\nmake a\nmake b\n```",
      "```sh\nmake a\n```\n\nThen:\n\n```sh\nmake b\n```",
      "1. Run `make a`.\n2. Run `make b`.",
      "Run `make a` and then `make b`.",
      "1. Both:\n\n   ```sh\n   make a\n   ```\n\n   ```sh\n   make b\n   ```",
      "1. Both, first `make b`:\n\n   ```sh\n   make a\n   ```",
    ]
  ) {
    assertEquals(readSkill(withAnswer(skill(body), question, "Remove it").text).commands, [
      "make b",
    ], body);
  }
});

Deno.test("an agent's template is split as a shell would, with nothing expanded", () => {
  assertEquals(splitWords(`a  "b c" '' d\\ e --x="{\\"y\\"}" $HOME|z`), [
    ...["a", "b c", "", "d e", '--x={"y"}', "$HOME|z"],
  ]);
  assertThrows(() => splitWords("a 'b"), UserError);
});
