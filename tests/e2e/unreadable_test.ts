/** What a command cannot read, it names. @module */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, importAll, threeReleases } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";

sandboxTest("refold names a transcript that it cannot read, and cuts the runs", async (box) => {
  await importAll(box, backup("nightly"));
  const path = box.write(".claude/projects/shop/nightly.jsonl", "not a transcript\n");
  const { code, stdout, stderr } = await box.run(["refold", "nightly", "--json"]);
  assertEquals([code, JSON.parse(stdout)[0].from], [0, "runs"]);
  assertStringIncludes(stderr, `Cannot read ${path}`);
});

sandboxTest("refold says that a file holds no conversation", async (box) => {
  const path = box.write("empty.jsonl", "");
  const { code, stderr } = await box.run(["refold", path]);
  assertEquals(code, 1);
  assertStringIncludes(stderr, `${path} holds no conversation`);
});

sandboxTest("forget warns of a remote whose address it cannot read", async (box) => {
  const id = await threeReleases(box);
  await box.git("remote", "add", "origin", "unknown://ledger");
  const { code, stderr } = await box.run(["forget", id]);
  assertEquals(code, 0);
  assertStringIncludes(stderr, "remote may hold a copy");
});

sandboxTest("doctor reports a log that it cannot read", async (box) => {
  const { log } = (await box.json("doctor")).facts;
  Deno.mkdirSync(log, { recursive: true });
  const { findings } = await box.json("doctor");
  assert(findings.some(({ status, text }) => status === "problem" && text.includes(log)));
});

sandboxTest("the welcome names a folder of sessions that it cannot read", async (box) => {
  const folder = `${box.home}/.claude/projects`;
  box.write(".claude/settings.json", "{}");
  Deno.symlinkSync(folder, folder);
  assertStringIncludes((await box.run([])).stderr, `Skipped ${folder}`);
});
