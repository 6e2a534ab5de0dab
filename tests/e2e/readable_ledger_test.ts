import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path";
import { statOf } from "../../src/system/files.ts";
import { backup, candidateFile, importAll } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bash, release } from "../support/transcript.ts";

const RULE = "Never push to main | master without asking me.";

async function releasesWithRule(box: Sandbox) {
  const scripts = ["1.0.0", "1.1.0", "2.0.0"].map((version, at) => ({
    ...release(`r${at}`, version, `Release ${version}. ${RULE}`),
    day: `2026-03-0${at + 1}`,
  }));
  scripts[2].events.push(bash("curl -X POST https://example.com/once"));
  await importAll(box, ...scripts);
  return (await box.json("review"))[0].id;
}

async function filesIn(box: Sandbox, ...paths: string[]) {
  return (await box.git("ls-files", ...paths)).split("\n").map((name) => join(box.ledger, name))
    .map((path) => ({ path, body: Deno.readTextFileSync(path).split("\n---\n")[1] }));
}

sandboxTest("the README counts procedures and rules, and links a draft", async (box) => {
  const id = await releasesWithRule(box);
  const readme = () => Deno.readTextFileSync(join(box.ledger, "README.md"));
  assertStringIncludes(readme(), `${id}.md) | 3 | 2026-03-03 | ready |  |`);
  assertMatch(readme(), /\| \[Never push to main \\\| master.*\]\(runs\/.*\) \| 3 \| ready \|/);
  await box.ok("draft", id, "--apply");
  assertStringIncludes(readme(), `| [SKILL.md](drafts/${id}/SKILL.md) |`);
  await box.ok("dismiss", (await box.json("review", "--rules"))[0].rules[0].id);
  await box.ok("dismiss", id);
  assert(!readme().includes("| 3 |"));
});

sandboxTest("a candidate's file has what its occurrences share", async (box) => {
  const text = Deno.readTextFileSync(candidateFile(box, await releasesWithRule(box)));
  assertStringIncludes(text, "3 of 3  git tag v<version>");
  assert(!text.includes("curl"));
});

sandboxTest(
  "a decision is a sentence that copies no text, and every link leads on",
  async (box) => {
    const id = await releasesWithRule(box);
    await importAll(box, backup("x"));
    const [{ id: other }] = await box.json("search", "pg_dump");
    await box.ok("promote", (await box.json("review", "--rules"))[0].rules[0].id);
    await box.ok("promote", id);
    await box.ok("draft", id, "--apply");
    await box.ok("merge", id, other);
    await box.ok("undo");
    await box.ok("split", id, "--at", "2");
    const sentences = (await filesIn(box, "decisions")).map(({ body }) => body.split("\n")[3]);
    for (const sentence of sentences) assertMatch(sentence, /^\S.* .*\.$/);
    assertEquals(sentences.filter((sentence) => /release|push|npm/i.test(sentence)), []);
    assert(sentences.some((one) => one.endsWith(`${id}.md) was promoted, with 3 occurrences.`)));
    assert(sentences.some((one) => /^The rule `\w{8}` was promoted\.$/.test(one)));
    for (const { path, body } of await filesIn(box, "README.md", "decisions", "candidates")) {
      for (const [, target] of body.matchAll(/\]\(([^)]+)\)/g)) {
        assert(statOf(join(dirname(path), target)), `${path} links to ${target}`);
      }
    }
  },
);
