import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { commits, importAll } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { skillWith, useAgent, useReply } from "../support/skills.ts";
import { bash, edit, release } from "../support/transcript.ts";

const NEAR = "Explain why the release notes page renders blank";

sandboxTest("a description is tried on prompts that its writer never saw", async (box) => {
  const releases = [0, 1, 2, 3, 4].map((n) => ({
    ...release(`r${n}`, `1.${n}.0`),
    day: `2026-03-0${n + 1}`,
  }));
  await importAll(box, ...releases, {
    id: "x",
    events: [NEAR, edit("src/notes.ts"), bash("npm test")],
  });
  const [{ id }] = await box.json("review");
  box.write(".claude/skills/notes/SKILL.md", skillWith("make notes").replace("ship", "notes"));
  useReply(box, skillWith("npm run build"));
  await box.ok("draft", id, "--with", "agent", "--apply");
  const brief = Deno.readTextFileSync(`${box.home}/prompt`);
  assert(brief.includes("Release 1.2.0") && !brief.includes("Release 1.1.0"));

  const [check, before] = [["check", "--id", id, "--triggers"], await commits(box)];
  const script = `touch "$HOME/asked"
    if grep -q "better description"; then echo '{"description": "Publish a version."}'; else cat "$HOME/reply"; fi`;
  useAgent(box, script);
  const { prompts, sending } = await box.json(...check);
  assertEquals(statOf(`${box.home}/asked`), null);
  assertStringIncludes(sending.prompt, '{"name":"notes"');
  const answers = {
    "Release 1.1.0": "notes",
    "Release 1.0.0": "ship",
    "Release 1.2.0": "other",
    [NEAR]: "ship",
  };
  const choices = prompts.map(({ prompt }, at) => ({ request: at + 1, skill: answers[prompt] }));
  useAgent(box, script, JSON.stringify({ choices }));
  const report = await box.json(...check, "--apply");
  const texts = (trials) => trials.map(({ prompt, seen }) => [prompt, seen]);
  assertEquals([report.hits, report.misses, report.false_fires, report.no_verdict].map(texts), [
    [["Release 1.0.0", true]],
    [["Release 1.1.0", false]],
    [[NEAR, false]],
    [["Release 1.2.0", true]],
  ]);
  assertStringIncludes(await box.ok(...check, "--apply"), "Publish a version.");
  assertEquals([await commits(box), (await box.run(["check", "--id", id, "--apply"])).code], [
    before,
    2,
  ]);
});
