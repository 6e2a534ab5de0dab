import { assert, assertEquals } from "@std/assert";
import { withLedger } from "../../src/ledger/open.ts";
import { withLock } from "../../src/system/lock.ts";
import { writeSessions } from "../../scripts/benchmark/sessions.ts";
import { candidateFile, commits, rewrite, statusOf, threeReleases } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";

sandboxTest("commands that only read answer while a writer has the lock", async (box) => {
  const id = await threeReleases(box);
  const lines = [["review"], ["review", "--rules"], ["show", id], ["stats"], ["log"], ["projects"]];
  const answers = () => Promise.all(lines.map((line) => box.json(...line)));
  const expected = await answers();
  await withLedger(box.host, () => {}, async () => assertEquals(await answers(), expected));
});

sandboxTest("a reader beside a writer leaves hand edits for later", async (box) => {
  const id = await threeReleases(box);
  const before = await commits(box);
  await withLedger(box.host, () => {}, async ({ dir, state }) => {
    rewrite(candidateFile(box, id), (text) => text.replace(/^status: .*/m, "status: dismissed"));
    Deno.removeSync(`${dir}/${state.runs[0].path}`);
    const { status, runs } = await box.json("show", id);
    assertEquals([status, runs.length, await commits(box)], ["candidate", 3, before]);
  });
  assertEquals(await statusOf(box, id), "dismissed");
  await box.assertClean();
});

sandboxTest("a reader mends what a killed writer left, though the lock is slow", async (box) => {
  const id = await threeReleases(box);
  const ended = await box.exec("sh", ["-c", "echo $$"]);
  box.write("data/ledger.busy", ended.stdout);
  Deno.removeSync(candidateFile(box, id));
  let reading;
  await withLock(`${box.root}/ledger.lock`, {}, async () => {
    reading = box.ok("stats");
    await new Promise((resolve) => setTimeout(resolve, 1500));
  });
  await reading;
  await box.assertClean();
});

sandboxTest("a reader sees an import whole or not at all", async (box) => {
  await threeReleases(box);
  let isDone = false;
  const importing = box.ok("import", writeSessions(`${box.home}/many`, 0, 150))
    .finally(() => isDone = true);
  while (!isDone) {
    const { runs } = await box.json("stats");
    assert(runs === 3 || runs === 153, `${runs} runs`);
  }
  await importing;
});
