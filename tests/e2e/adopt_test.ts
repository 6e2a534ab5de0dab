import { assertEquals, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { draftedRelease, releaseSkill } from "../support/adopted.ts";
import { readText } from "../../src/system/text_file.ts";

sandboxTest("adopt shows a diff, installs with --apply, updates and removes", async (box) => {
  const { id, project, draft, adopt, file } = await draftedRelease(box);
  assertStringIncludes((await adopt()).stdout, "+name: release");
  assertEquals(statOf(`${project}/.claude`), null);
  await adopt("--apply");
  assertEquals(readText(file), releaseSkill(id));
  assertStringIncludes(await box.git("log", "-1", "--format=%s"), "install ");
  assertStringIncludes((await adopt("--apply")).stdout, "up to date");

  draft(releaseSkill(id, "Then tell ops.\n"));
  box.write(`data/ledger/drafts/${id}/scripts/check.sh`, "true\n");
  box.write(`data/ledger/drafts/${id}/scripts/check.other-3fa91c07.sh`, "false\n");
  assertStringIncludes((await adopt("--apply")).stdout, "Updated");
  assertEquals(statOf(`${project}/.claude/skills/release/scripts/check.other-3fa91c07.sh`), null);
  assertEquals(readText(`${project}/.claude/skills/release/scripts/check.sh`), "true\n");
  assertEquals((await box.run(["reconcile"])).code, 0);
  await adopt("--remove", "--apply");
  assertEquals(statOf(`${project}/.claude/skills/release`), null);
  await box.assertClean();
});

sandboxTest("each agent gets the skill one level inside its own folder", async (box) => {
  const { id, project, adopt } = await draftedRelease(box);
  await adopt("--agent", "codex", "--apply");
  assertEquals(readText(`${project}/.agents/skills/release/SKILL.md`), releaseSkill(id));
  box.env.CLAUDE_CONFIG_DIR = `${box.home}/moved`;
  await adopt("--user", "--apply");
  assertEquals(readText(`${box.home}/moved/skills/release/SKILL.md`), releaseSkill(id));
  assertEquals(statOf(`${box.home}/.claude`), null);
});

sandboxTest(
  "adopt refuses open questions, a taken name and an unpromoted candidate",
  async (box) => {
    const { id, draft, adopt, file } = await draftedRelease(box);
    const refuses = async (cause: string) => {
      const { code, stderr } = await adopt("--apply");
      assertEquals([code, statOf(file)], [1, null]);
      assertStringIncludes(stderr, cause);
    };
    draft(releaseSkill(id, "\n## Open questions\n\n- Which registry?\n"));
    await refuses("1 open question");
    draft(releaseSkill(id));
    box.write(
      ".claude/skills/release/SKILL.md",
      "---\nname: release\ndescription: Mine.\n---\nHi\n",
    );
    await refuses("Another skill is called release");
    await box.ok("reopen", id);
    await refuses("not promoted");
  },
);

sandboxTest("a skill edited by hand is neither overwritten nor removed", async (box) => {
  const { id, draft, adopt, file } = await draftedRelease(box);
  await adopt("--apply");
  Deno.writeTextFileSync(file, "My own line.\n", { append: true });
  draft(releaseSkill(id, "Newer.\n"));
  for (const flags of [["--apply"], ["--remove", "--apply"]]) {
    assertStringIncludes((await adopt(...flags)).stderr, "was edited");
  }
  assertEquals(readText(file), releaseSkill(id, "My own line.\n"));
});

sandboxTest("reconcile finds a skill that is gone, but not one on the shelf", async (box) => {
  const { id, project, adopt, file } = await draftedRelease(box);
  await adopt("--apply");
  box.write("shop/.claude/skills/release/notes.txt", "kept");
  await box.ok("tier", "release", "cold");
  assertEquals(readText(file), releaseSkill(id));
  for (const tier of ["cold", "archived"]) {
    await box.ok("tier", "release", tier, "--apply");
    assertEquals([statOf(file), (await box.json("lifecycle"))[0].tier], [null, tier]);
  }
  assertEquals(await box.json("reconcile"), []);
  await box.ok("tier", "release", "hot", "--apply");
  assertEquals(readText(`${project}/.claude/skills/release/notes.txt`), "kept");
  Deno.removeSync(file);
  const { code, stdout } = await box.run(["reconcile", "--json"]);
  assertEquals([code, JSON.parse(stdout)[0].state], [1, "gone"]);
});
