import { assertEquals, assertStringIncludes } from "@std/assert";
import { unzipSync } from "fflate";
import { importAll } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { draftedRelease, releaseSkill, useSkill } from "../support/adopted.ts";
import { bash } from "../support/transcript.ts";
import { readText } from "../../src/system/text_file.ts";

const LATER = "2099-01-01";

sandboxTest("uses, misses and costs are counted, and failures become a proposal", async (box) => {
  const { id, adopt, releaseIn, file } = await draftedRelease(box);
  await adopt("--apply");
  const used = releaseIn("d", "3.0.0", LATER);
  const stumble = [
    bash("npm run build", "Error: Cannot find module 'esbuild'", true),
    bash("npm ci"),
  ];
  used.events.splice(2, 0, ...stumble);
  used.events.splice(1, 0, useSkill("release"));
  await importAll(box, used, releaseIn("e", "4.0.0", LATER));
  const [life] = await box.json("lifecycle");
  assertEquals([life.candidate, life.uses, life.misses.length, life.drift], [id, 1, 1, []]);
  assertEquals(life.before, { runs: 3, steps: 4, failures: 0 });
  assertEquals(life.after, { runs: 2, steps: 5, failures: 0.5 });

  assertStringIncludes(await box.ok("edit-skill", "release", "--from-failures"), "`npm ci`");
  assertEquals(readText(file), releaseSkill(id));
  await box.ok("edit-skill", "release", "--accept", "--apply");
  assertStringIncludes(readText(file), "Cannot find module 'esbuild'");
  assertEquals((await box.json("lifecycle"))[0].failures, []);
});

sandboxTest("drift names the differing step, and staleness what is gone", async (box) => {
  const { id, draft, adopt, releaseIn } = await draftedRelease(box);
  draft(releaseSkill(id, "\nRead `docs/releasing.md`, then:\n\n```sh\nnosuchtool sign\n```\n"));
  await adopt("--apply");
  const drifted = ["d", "e"].map((name, n) => {
    const script = releaseIn(name, `5.${n}.0`, LATER);
    script.events.splice(2, 1, useSkill("release"), bash("npm run typecheck"));
    return script;
  });
  await importAll(box, ...drifted);
  const [{ drift, stale }] = await box.json("lifecycle");
  assertEquals(drift.map(({ change, step }) => `${change} ${step}`), [
    "added npm run typecheck",
    "dropped npm run build",
  ]);
  assertEquals(stale.filter((line) => !line.includes("npm")), [
    "the path docs/releasing.md is gone",
    "the program nosuchtool is not on PATH",
  ]);
  assertStringIncludes(await box.ok("lifecycle"), `skill-ledger draft ${id.slice(0, 8)}`);
});

sandboxTest("an agent's edit is a proposal to accept, discard or undo", async (box) => {
  const { id, adopt, file } = await draftedRelease(box);
  await adopt("--apply");
  const reply = (text: string) => box.write("reply", text);
  box.env.SKILL_LEDGER_AGENT = `sh ${
    box.write("agent", `cat >${box.home}/sent; cat ${box.home}/reply`)
  }`;
  const ask = (...more: string[]) =>
    box.run(["edit-skill", "release", "--instruction", "Tell ops", ...more]);
  const edited = releaseSkill(id, "Then tell ops.\n");
  reply(`Here it is:\n\n\`\`\`\`markdown\n${edited}\`\`\`\`\n`);
  assertStringIncludes((await ask()).stdout, "Tell ops");
  assertEquals(readText(`${box.home}/sent`), null);
  assertStringIncludes((await ask("--apply")).stdout, "+Then tell ops.");
  await box.ok("edit-skill", "release", "--accept");
  assertEquals(readText(file), releaseSkill(id));
  await box.ok("edit-skill", "release", "--accept", "--apply");
  assertEquals(readText(file), edited);
  await box.ok("edit-skill", "release", "--undo", "--apply");
  assertEquals(readText(file), releaseSkill(id));
  await box.ok("edit-skill", "release", "--discard");
  assertEquals((await box.run(["edit-skill", "release", "--accept", "--apply"])).code, 1);

  for (const bad of [edited.replace("name: release", "name: other"), "Sure!", releaseSkill(id)]) {
    reply(bad);
    assertEquals((await ask("--apply")).code, 1);
  }
});

sandboxTest("bundle writes a plugin or zips, and refuses a secret", async (box) => {
  const { id, adopt } = await draftedRelease(box);
  await adopt("--user", "--apply");
  await box.ok("bundle", "--out", "plugin", "--plugin-name", "shop");
  assertEquals(JSON.parse(readText(`${box.home}/plugin/.claude-plugin/plugin.json`)).name, "shop");
  assertEquals(readText(`${box.home}/plugin/skills/release/SKILL.md`), releaseSkill(id));
  assertEquals((await box.run(["bundle", "--out", "plugin"])).code, 1);
  await box.ok("bundle", "--out", "zips", "--format", "upload");
  assertEquals(Object.keys(unzipSync(Deno.readFileSync(`${box.home}/zips/release.zip`))), [
    "release/SKILL.md",
  ]);
  box.write(".claude/skills/release/run.sh", `TOKEN=${"ghp_" + "a1B2".repeat(9)}`);
  assertStringIncludes((await box.run(["bundle", "--out", "again"])).stderr, "run.sh");
});
