import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { holds, shareTwoReleases, syncTest } from "../support/sync.ts";

const WAYS = ["--rebase", "--no-rebase"];
const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;

/** It may stop at a conflict. */
function pull(box, way: string) {
  const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const more = way === "--rebase" ? [] : ["--allow-unrelated-histories"];
  return box.exec("git", [...who, "-C", box.ledger, "pull", way, ...more]);
}

async function purge(box, ...target: string[]) {
  await box.ok("forget", ...target, "--purge", "--apply");
  const { stderr } = await box.run(["sync"]);
  assertEquals((await box.exec("sh", ["-c", /`(git .*)`/.exec(stderr)![1]])).code, 0);
}

for (const way of WAYS) {
  syncTest(`a purge that comes by git pull ${way} takes uncommitted files too`, async (world) => {
    const { laptop, desktop, remote } = world;
    const id = await shareTwoReleases(world);
    await desktop.ok("draft", id, "--apply");
    await desktop.ok("promote", id);
    const files = { "SKILL.md.bak": "zebra", "scripts/x.sh": "zebra", "env": `zebra ${TOKEN}` };
    for (const [name, text] of Object.entries(files)) {
      desktop.write(`data/ledger/drafts/${id}/${name}`, text);
    }
    await purge(laptop, id);
    const pulled = await pull(desktop, way);
    assertStringIncludes(pulled.stdout + pulled.stderr, "CONFLICT");
    const { code, stdout, stderr } = await desktop.run(["sync"]);
    assertEquals(code, 0, stderr);
    for (const name of ["SKILL.md", ...Object.keys(files)]) {
      assertStringIncludes(stdout + stderr, `${id}/${name} may quote`);
    }
    assert(!await holds(desktop, "zebra"));
    assert(!await holds(desktop, "zebra", remote, remote));
    await desktop.assertClean();
  });
}

syncTest("a copy of a forgotten draft that git pull brought back stays out", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  await desktop.ok("draft", id, "--apply");
  await desktop.ok("promote", id);
  await desktop.ok("sync");
  await laptop.ok("forget", id, "--apply");
  assertStringIncludes((await pull(laptop, "--no-rebase")).stdout, "CONFLICT");
  laptop.write(`data/ledger/drafts/${id}/SKILL.md.bak`, "zebra");
  await laptop.ok("sync");
  assert(!await holds(laptop, "zebra"));
});

syncTest("a forget takes a draft's file that could not be committed", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  for (const box of [laptop, desktop]) box.write(`data/ledger/drafts/${id}/env`, `zebra ${TOKEN}`);
  await laptop.ok("forget", id, "--apply");
  await laptop.ok("sync");
  assertEquals((await desktop.json("sync")).dropped, [{ path: `drafts/${id}/env`, commit: null }]);
  for (const box of [laptop, desktop]) assert(!await holds(box, "zebra"));
});
