import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  backup,
  candidateFile,
  commits,
  importAll,
  rewrite,
  save,
  statusOf,
} from "../support/ledger.ts";
import { assertInStep, shareTwoReleases, syncTest } from "../support/sync.ts";
import { payloads, release } from "../support/transcript.ts";

syncTest("unrelated ledgers add up, and their candidates become one", async (world) => {
  const { laptop, desktop, remote } = world;
  await importAll(laptop, release("a", "1.0.0"), release("b", "1.1.0"));
  await importAll(desktop, release("c", "2.0.0"));
  const ids = [
    (await laptop.json("review", "--all"))[0].id,
    (await desktop.json("review", "--all"))[0].id,
  ];
  for (const [place, box] of [laptop, desktop].entries()) {
    await box.ok("draft", ids[place], "--apply");
  }
  assertStringIncludes((await laptop.run(["sync", remote])).stderr, "prompts, commands");
  assertStringIncludes(await desktop.ok("sync", remote), "In:  2 runs, 1 decision, 1 draft");
  const { received, ready } = await laptop.json("sync");
  assertEquals([received.runs, ready.map(({ occurrences }) => occurrences)], [1, [3]]);
  for (const id of ids) assertEquals((await laptop.json("show", id)).occurrences, 3);
  assertEquals((await laptop.git("ls-files", "drafts/*/SKILL.md")).split("\n").length, 2);
  assertEquals(await laptop.git("-C", remote, "branch"), "* trunk");

  const before = await commits(laptop);
  for (const box of [laptop, desktop]) {
    assertStringIncludes(await box.ok("sync"), "Already in step");
  }
  assertEquals(await commits(laptop), before);
  await assertInStep(laptop, desktop);
});

syncTest("each adds a run to an entry at 2 and one edits another", async (world) => {
  const { laptop, desktop } = world;
  await importAll(laptop, backup("x"));
  const other = (await laptop.json("review", "--all"))[0].id;
  const id = await shareTwoReleases(world);
  await importAll(laptop, release("c", "2.0.0"), release("same", "2.5.0"));
  await importAll(desktop, release("d", "3.0.0"), release("same", "2.5.0"));
  await desktop.ok("dismiss", other, "--note", "Cron does it");
  for (const box of [laptop, desktop, laptop]) await box.ok("sync");
  await assertInStep(laptop, desktop);
  assertEquals((await laptop.json("show", id)).occurrences, 5);
  assertEquals(await statusOf(laptop, other), "dismissed");
  assertStringIncludes(await laptop.ok("log", other), "(desktop-user on desktop)");
});

syncTest("--dry-run and --status change nothing", async ({ laptop, desktop, remote }) => {
  await importAll(laptop, release("a", "1.0.0"), release("b", "1.1.0"), release("c", "2.0.0"));
  assertEquals((await laptop.json("sync", remote, "--dry-run")).sent.runs, 3);
  assertEquals(await laptop.git("-C", remote, "branch"), "");
  assertEquals((await laptop.json("sync", "--status")).remote, null);
  await laptop.ok("sync", remote);
  assertEquals((await desktop.json("sync", remote, "--dry-run")).ready.length, 1);
  assertEquals((await desktop.exec("test", ["-e", desktop.ledger])).code, 1);

  await desktop.ok("sync", remote);
  for (const box of [laptop, desktop]) await importAll(box, backup(box.env.USER));
  await laptop.ok("sync");
  const listing = () =>
    desktop.exec("find", [desktop.ledger, "-type", "f"]).then(({ stdout }) =>
      stdout.trim().split("\n").map((path) => `${path} ${Deno.statSync(path).mtime?.getTime()}`)
    );
  const before = await listing();
  const { received, sent } = await desktop.json("sync", "--dry-run");
  assertEquals([received.runs, sent.runs], [1, 1]);
  assertEquals((await desktop.json("sync", "--status")).unsent, 1);
  assertEquals(await listing(), before);
});

syncTest("opposed decisions settle alike, and both machines are told", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  await laptop.ok("promote", id);
  await desktop.ok("dismiss", id);
  await laptop.ok("sync");
  for (const box of [desktop, laptop]) {
    const said = await box.ok("sync");
    for (const part of ["Opposed", "promote (laptop-user on laptop)", "dismiss (desktop-user"]) {
      assertStringIncludes(said, part);
    }
  }
  assertEquals(await statusOf(laptop, id), await statusOf(desktop, id));
  await laptop.ok("promote", id);
  assertEquals((await laptop.json("sync", "--status")).opposed, []);
});

syncTest("of two opposed titles or notes, the lost one is named to both", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  for (const command of ["promote", "reopen"]) await desktop.ok(command, id);
  for (const box of [laptop, desktop]) {
    await box.ok("name", id, "--title", `By ${box.env.USER}`, "--description", "The same");
    rewrite(candidateFile(box, id), (text) => `${text}\nNoted by ${box.env.USER}\n`);
  }
  await laptop.ok("sync");
  const { overridden } = await desktop.json("sync");
  assertEquals(overridden.map(({ what }) => what), ["title", "note"]);
  assertEquals(overridden[0].stands.text, (await desktop.json("show", id)).title);
  assertStringIncludes(await laptop.ok("sync"), 'over "By laptop-user" (laptop-user on laptop)');

  await laptop.ok("name", id, "--title", "Settled");
  for (const box of [laptop, desktop]) assertEquals((await box.json("sync")).overridden, []);
});

syncTest(
  "a draft that an arriving forget takes is named, with where it still is",
  async (world) => {
    const { laptop, desktop } = world;
    const id = await shareTwoReleases(world);
    desktop.write(`data/ledger/drafts/${id}/SKILL.md`, "An hour's work\n");
    await laptop.ok("forget", "--session", "a", "--apply");
    await laptop.ok("sync");
    assertEquals((await desktop.json("sync", "--dry-run")).dropped.length, 1);
    const [, command] = /SKILL.md may quote.*`(.*)`/.exec(await desktop.ok("sync"))!;
    assertEquals((await desktop.exec("sh", ["-c", command])).stdout, "An hour's work\n");
  },
);

syncTest("two edits of a draft merge by lines, or are both kept", async (world) => {
  const { laptop, desktop } = world;
  const folder = `drafts/${await shareTwoReleases(world)}`;
  const write = (box, text) => box.write(`data/ledger/${folder}/SKILL.md`, text);
  const exchange = async () => {
    for (const box of [laptop, desktop]) await box.ok("sync");
    return await laptop.json("sync");
  };
  write(laptop, "a\nb\nc\n");
  await exchange();
  write(laptop, "A\nb\nc\n");
  write(desktop, "a\nb\nC\n");
  assertEquals((await exchange()).kept_both, []);
  assertEquals(await laptop.git("show", `HEAD:${folder}/SKILL.md`), "A\nb\nC");
  write(laptop, "laptop\nb\nC\n");
  write(desktop, "desktop\nb\nC\n");
  const [second] = (await exchange()).kept_both;
  assertEquals(await laptop.git("show", `HEAD:${second}`), "laptop\nb\nC");
  assertEquals(await laptop.git("show", `HEAD:${folder}/SKILL.md`), "desktop\nb\nC");
  await assertInStep(laptop, desktop);
  assertEquals((await desktop.exec("test", ["-e", `${desktop.home}/.claude`])).code, 1);
});

syncTest("an edit of a run by hand reaches the other machine", async (world) => {
  const { laptop, desktop } = world;
  await shareTwoReleases(world);
  const [path] = (await laptop.git("ls-files", "runs")).split("\n");
  for (const word of ["one", "two", "three", "four"]) {
    rewrite(`${laptop.ledger}/${path}`, (text) => text.replace(/^title: .*/m, `title: ${word}`));
    await importAll(desktop, backup(word));
    for (const box of [laptop, desktop]) await box.ok("sync");
    assertStringIncludes(await desktop.git("show", `HEAD:${path}`), `title: ${word}`);
  }
});

for (const way of ["--no-rebase", "--rebase"]) {
  syncTest(`the next command concludes a git pull ${way} that conflicted`, async (world) => {
    const { laptop, desktop } = world;
    const id = await shareTwoReleases(world);
    await importAll(laptop, release("c", "2.0.0"), backup("x"));
    await laptop.git("push");
    await importAll(desktop, release("d", "3.0.0"));
    await importAll(desktop, backup("y"));
    await desktop.ok("promote", id);
    const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    const pulled = await desktop.exec("git", [...who, "-C", desktop.ledger, "pull", way]);
    assertStringIncludes(pulled.stdout, "CONFLICT");
    const { stdout, stderr } = await desktop.run(["show", id, "--json"]);
    const { occurrences, status } = JSON.parse(stdout);
    assertEquals([occurrences, status, stderr], [4, "promoted", ""]);
    await desktop.assertClean();
    await desktop.git("push");
    for (const box of [desktop, laptop]) await box.ok("sync");
    await assertInStep(laptop, desktop);
    assertEquals((await laptop.json("review", "--all")).map((row) => row.occurrences).sort(), [
      2,
      4,
    ]);
  });
}

syncTest("a revert and an edit that were pushed with plain git become decisions", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  await laptop.ok("promote", id);
  for (const box of [laptop, desktop]) await box.ok("sync");
  await laptop.git("revert", "--no-edit", "HEAD");
  const file = `${laptop.ledger}/candidates/${id.slice(0, 2)}/${id}.md`;
  rewrite(file, (text) => text.replace(/^title: .*/m, "title: Ship it"));
  await laptop.git("commit", "-am", "A better title");
  await laptop.git("push");
  await desktop.ok("sync");
  const { status, title } = await desktop.json("show", id);
  assertEquals([status, title], ["candidate", "Ship it"]);
});

syncTest("the worker syncs only when asked to, and not too often", async (world) => {
  const { laptop, remote } = world;
  await shareTwoReleases(world);
  const unsentAfter = async (script) => {
    for (const stdin of payloads(script, save(laptop, script)).slice(1, -1)) {
      await laptop.run(["hook"], { stdin });
    }
    await laptop.ok("fold-pending", "--now", "--idle-hours", "0");
    return Number(await laptop.git("rev-list", "--count", "origin/trunk..HEAD"));
  };
  Deno.removeSync(`${laptop.root}/logs/sync.json`);
  assertEquals(await unsentAfter(backup("x")), 1);
  await laptop.ok("config", "auto_sync", "30");
  assertEquals(await unsentAfter(backup("y")), 0);
  assertEquals(await unsentAfter(backup("z")), 1);

  Deno.removeSync(`${laptop.root}/logs/sync.json`);
  Deno.renameSync(remote, `${remote}.away`);
  assertEquals(await unsentAfter(backup("w")), 2);
  assert((await laptop.json("sync", "--status")).last_error.includes("git init --bare"));
});
