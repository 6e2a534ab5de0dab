import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, save } from "../support/ledger.ts";
import { BINARY } from "../support/sandbox.ts";
import { payloads } from "../support/transcript.ts";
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

/** The laptop's title and decision are on the remote, and the desktop has others. */
async function disagree({ laptop, desktop }, id: string) {
  await laptop.ok("promote", id);
  await laptop.ok("name", id, "--title", "One");
  await laptop.ok("sync");
  await desktop.ok("name", id, "--title", "Zebra");
  await desktop.ok("dismiss", id);
}

const BOTH_TITLES = '"One" (laptop-user on laptop) stands over "Zebra" (desktop-user on desktop)';

for (const way of WAYS) {
  syncTest(`sync reports what lost in a git pull ${way}, once`, async (world) => {
    const { laptop, desktop } = world;
    await disagree(world, await shareTwoReleases(world));
    await pull(desktop, way);
    const { overridden, opposed } = await desktop.json("sync");
    assertEquals(overridden.map(({ stands, lost }) => [stands.text, lost.text]), [[
      "One",
      "Zebra",
    ]]);
    assertEquals(opposed.length, 1);
    assertEquals((await desktop.json("sync")).overridden, []);

    // This pull is a fast-forward, and any command tells of it.
    await pull(laptop, way);
    const { stderr } = await laptop.run(["review"]);
    for (const part of [BOTH_TITLES, "dismiss (desktop-user"]) assertStringIncludes(stderr, part);
    assertEquals((await laptop.run(["review"])).stderr.includes("stands over"), false);
  });
}

syncTest("a sync that fails still tells what lost in the pull before it", async (world) => {
  const { desktop, remote } = world;
  await disagree(world, await shareTwoReleases(world));
  await pull(desktop, "--rebase");
  Deno.renameSync(remote, `${remote}.away`);
  assertStringIncludes((await desktop.run(["sync"])).stderr, BOTH_TITLES);
});

async function foldInBackground(box) {
  await box.ok("config", "auto_sync", "30");
  Deno.removeSync(`${box.root}/logs/sync.json`);
  const script = backup("x");
  for (const stdin of payloads(script, save(box, script)).slice(1, -1)) {
    await box.run(["hook"], { stdin });
  }
  await box.ok("fold-pending", "--now", "--idle-hours", "0");
}

/** The desktop's worker takes in a forget of its draft, and a title that beats its own. */
async function loseInBackground(world) {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  desktop.write(`data/ledger/drafts/${id}/zebra.md`, "An hour's work\n");
  await laptop.ok("forget", "--session", "a", "--apply");
  await disagree(world, id);
  await foldInBackground(desktop);
  return id;
}

async function atTerminal(box, command: string) {
  const args = Deno.build.os === "darwin"
    ? ["-q", "/dev/null", BINARY, command]
    : ["-qfc", `'${BINARY}' ${command}`, "/dev/null"];
  return (await box.exec("script", args)).stdout;
}

for (const teller of ["sync", "a command at a terminal"]) {
  syncTest(`what a background sync took is told once, by ${teller}`, async (world) => {
    const { desktop } = world;
    await loseInBackground(world);
    assertEquals((await desktop.run(["stats"])).stderr, "");
    const next = () => teller === "sync" ? desktop.ok("sync") : atTerminal(desktop, "review");
    for (const said of [await desktop.ok("sync", "--status"), await next()]) {
      for (const part of [BOTH_TITLES, "Opposed"]) assertStringIncludes(said, part);
      const [, command] = /zebra.md may quote.*`(.*)`/.exec(said)!;
      assertEquals((await desktop.exec("sh", ["-c", command])).stdout, "An hour's work\n");
    }
    assert(!/may quote|stands over/.test(await next()));
    assertEquals((await desktop.json("sync", "--status")).untold, []);
  });
}

syncTest("what the worker meets in a git pull is kept too", async (world) => {
  const { desktop } = world;
  await disagree(world, await shareTwoReleases(world));
  await pull(desktop, "--rebase");
  await foldInBackground(desktop);
  assertStringIncludes(await desktop.ok("sync", "--status"), BOTH_TITLES);
});

syncTest("a notice that waits keeps nothing that is purged", async (world) => {
  const { desktop } = world;
  const id = await loseInBackground(world);
  await desktop.ok("forget", id, "--purge", "--apply");
  for (const word of ["zebra", "Zebra"]) assert(!await holds(desktop, word));
  const { untold } = await desktop.json("sync", "--status");
  assertEquals(untold.length, 1);
  for (const part of [`drafts/${id}/ may`, "no copy"]) assertStringIncludes(untold[0], part);
});
