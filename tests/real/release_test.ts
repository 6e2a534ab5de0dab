/** This build beside the last release of format 1, on one ledger and on one remote. @module */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { renewals, renewing } from "../support/everyday.ts";
import { backup, importAll, save } from "../support/ledger.ts";
import { provide } from "../support/real.ts";
import { REPO } from "../support/sandbox.ts";
import { assertInStep, syncTest } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

const program = await provide("release");

async function old(box, ...args) {
  const { code, stdout, stderr } = await box.exec(program, args);
  assertEquals(code, 0, stderr);
  return stdout;
}

const kept = (rows) =>
  rows.map(({ id, title, status, occurrences }) => `${id} ${title} ${status} ${occurrences}`)
    .sort();

syncTest(
  "a ledger of the release keeps every candidate and title, in one commit",
  async ({ laptop }) => {
    const prompts = [
      "Ship it as 1.0.0 for the shop team",
      "Publish the package",
      "Ship it as 1.2.0 for the shop",
    ];
    const releases = prompts.map((prompt, at) =>
      save(laptop, release(`r${at}`, `1.${at}.0`, prompt))
    );
    await old(
      laptop,
      "import",
      `${REPO}/fixtures/demo`,
      ...releases,
      ...renewing(0, 1, 2).map((one) => save(laptop, one)),
    );
    await old(laptop, "mine", "--apply");
    await old(laptop, "promote", JSON.parse(await old(laptop, "review", "--json"))[0].id);
    const before = kept(JSON.parse(await old(laptop, "review", "--all", "--json")));
    const head = await laptop.git("rev-parse", "HEAD");
    assertEquals(kept(await laptop.json("review", "--all")), before);
    assertEquals(
      await laptop.git("log", "--format=%s", `${head}..`),
      "upgrade the ledger to format 2",
    );
    await laptop.assertClean();
  },
  !program,
);

syncTest(
  "the release refuses a newer remote, and its work is merged after an upgrade",
  async (world) => {
    const { laptop, desktop, remote } = world;
    await old(desktop, "import", save(desktop, backup("a")));
    await old(desktop, "sync", remote);
    await laptop.ok("sync", remote);
    await importAll(laptop, ...renewing(0, 1));
    await laptop.ok("sync");

    await old(desktop, "import", save(desktop, renewing(2)[0]));
    const { id } = JSON.parse(await old(desktop, "search", "database", "--json"))[0];
    await old(desktop, "dismiss", id);
    const refusal = await desktop.exec(program, ["sync"]);
    assertEquals(refusal.code, 1);
    assertStringIncludes(refusal.stderr, "upgrade skill-ledger");

    for (const box of [desktop, laptop]) await box.ok("sync");
    const head = await laptop.git("rev-parse", "HEAD");
    for (const box of [desktop, laptop]) await box.ok("sync");
    await assertInStep(laptop, desktop);
    assertEquals(await laptop.git("rev-parse", "HEAD"), head);
    assertEquals((await laptop.json("show", id)).status, "dismissed");
    assertEquals((await renewals(laptop)).map(({ occurrences }) => occurrences), [3]);
  },
  !program,
);
