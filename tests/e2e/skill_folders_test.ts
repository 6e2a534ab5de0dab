import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { readText } from "../../src/system/text_file.ts";
import { draftedRelease, releaseSkill } from "../support/adopted.ts";
import { REPO, sandboxTest } from "../support/sandbox.ts";
import { useReply } from "../support/skills.ts";
import { bash, transcript } from "../support/transcript.ts";
import { webTest } from "../support/web.ts";

const AWK = "\n```sh\nls -l | awk '{print $1}'\n```\n";
const BOTH = ["--agent", "claude-code", "--agent", "codex", "--apply"];

sandboxTest("a skill for two agents is one skill, and our own edit blocks nothing", async (box) => {
  const { id, project, draft, adopt, file } = await draftedRelease(box);
  const codex = `${project}/.agents/skills/release/SKILL.md`;
  draft(releaseSkill(id, AWK));
  await adopt(...BOTH);
  assertEquals([readText(file), readText(codex)], [
    releaseSkill(id, AWK.replace("$", "\\$")),
    releaseSkill(id, AWK),
  ]);
  assertEquals((await box.json("lifecycle")).length, 1);
  await box.ok("tier", "release", "cold", "--apply");
  assertEquals([statOf(file), statOf(codex)], [null, null]);
  await box.ok("tier", "release", "hot", "--apply");

  const granted = readText(file).replace("metadata:", "allowed-tools: Bash\nmetadata:");
  useReply(box, `${granted}\nTell the team.\n\nI added the last line. Let me know if it fits.\n`);
  await box.ok("edit-skill", "release", "--instruction", "Say who to tell", "--apply");
  await box.ok("edit-skill", "release", "--accept", "--apply");
  assertEquals(readText(codex), releaseSkill(id, `${AWK}\nTell the team.\n`));
  assertStringIncludes((await adopt(...BOTH)).stdout, "up to date");
  assertEquals([(await adopt("--remove", "--apply")).code, statOf(file), statOf(codex)], [
    0,
    null,
    null,
  ]);
});

sandboxTest("a script keeps its run bit, and a binary file its bytes", async (box) => {
  const { id, project, adopt } = await draftedRelease(box);
  const bytes = new Uint8Array([0x89, 0, 0xff, 13, 10]);
  Deno.chmodSync(box.write(`data/ledger/drafts/${id}/scripts/go.sh`, "make\n"), 0o755);
  Deno.writeFileSync(`${box.ledger}/drafts/${id}/logo.png`, bytes);
  await adopt("--apply");
  const folder = `${project}/.claude/skills/release`;
  assert(statOf(`${folder}/scripts/go.sh`).mode & 0o100);
  assertEquals(Deno.readFileSync(`${folder}/logo.png`), bytes);
  await adopt("--remove", "--apply");
  assertEquals(statOf(folder), null);
});

sandboxTest("a linked skills folder: dead, it is named; live, both agents are", async (box) => {
  const { project, adopt } = await draftedRelease(box);
  Deno.mkdirSync(`${project}/.claude`);
  Deno.symlinkSync("../.agents/skills", `${project}/.claude/skills`);
  assertStringIncludes((await adopt("--apply")).stderr, "which does not exist; create");
  Deno.mkdirSync(`${project}/.agents/skills`, { recursive: true });
  await adopt(...BOTH);
  assertEquals((await box.json("lifecycle")).length, 1);
  const removal = await adopt("--remove", "--agent", "claude-code");
  assertStringIncludes(removal.stderr, "also removes release for Codex CLI");
  const [{ id }] = await box.json("review", "--all");
  assertStringIncludes((await box.run(["adopt", id])).stderr, `--project ${project}`);
});

sandboxTest("links follow a skill to another tier and back", async (box) => {
  const text = readText(`${REPO}/fixtures/cases/symlink-tier/SKILL.md`);
  const name = /^name: (.*)/m.exec(text)[1];
  box.write(`.agents/skills/${name}/SKILL.md`, text);
  box.write(".codex/skills/release/SKILL.md", releaseSkill("0"));
  const link = `${box.home}/.claude/skills/${name}`;
  Deno.mkdirSync(`${box.home}/.claude/skills`, { recursive: true });
  Deno.symlinkSync(`../../.agents/skills/${name}`, link);
  const tiers = async () => (await box.json("lifecycle")).map(({ tier }) => tier);
  assertEquals(await tiers(), ["hot", "hot"]);
  await box.ok("tier", name, "cold", "--apply");
  assertEquals([await tiers(), [...Deno.readDirSync(`${box.home}/.claude/skills`)]], [[
    "cold",
    "hot",
  ], []]);
  await box.ok("tier", name, "hot", "--apply");
  assertEquals([Deno.readLinkSync(link), readText(`${link}/SKILL.md`)], [
    `../../.agents/skills/${name}`,
    text,
  ]);
});

sandboxTest("drift outlasts a second agent, and runs while cold are no misses", async (box) => {
  const { adopt, releaseIn } = await draftedRelease(box);
  await adopt("--apply");
  await box.ok("tier", "release", "cold", "--apply");
  const at = new Date().toISOString();
  for (const [name, version] of [["d", "3.0.0"], ["e", "4.0.0"]]) {
    const script = releaseIn(name, version, "2099-01-01");
    script.events.push(bash("npm run announce"));
    const rows = transcript(script).replace(/2099-01-01T[^"]+/g, at);
    await box.ok("import", box.write(`later/${name}.jsonl`, rows));
  }
  await box.ok("tier", "release", "hot", "--apply");
  await adopt(...BOTH);
  const [{ misses, drift }] = await box.json("lifecycle");
  assertEquals([misses, drift], [[], [{ change: "added", step: "npm run announce" }]]);
});

webTest("the page says that a deleted skill is gone", async (box, web) => {
  const { project, adopt } = await draftedRelease(box);
  await adopt("--apply");
  const stages = async () =>
    (await web.ok("drafts")).map(({ installed, gone }) => [installed, gone]);
  assertEquals(await stages(), [[true, false]]);
  Deno.removeSync(`${project}/.claude/skills/release`, { recursive: true });
  assertEquals(await stages(), [[false, true]]);
});
