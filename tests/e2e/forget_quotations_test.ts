import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { backup, importAll } from "../support/ledger.ts";
import { BINARY, type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { draftText, skillWith, useAgent, useReply } from "../support/skills.ts";
import { assertInStep, holds, syncTest } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

const QUOTING = `${skillWith("npm run build")}\nThe zebra database is backed up next.\n`;

/** Three releases, of which one is followed by a task that alone holds the word "zebra". */
async function releasesAndNext(box: Sandbox) {
  const followed = release("c", "2.0.0");
  followed.events.push("Back up the zebra database", ...backup("c").events.slice(1));
  await importAll(box, release("a", "1.0.0"), release("b", "1.1.0"), followed);
  const rows = await box.json("review", "--all");
  useReply(box, QUOTING);
  return [3, 1].map((count) => rows.find(({ occurrences }) => occurrences === count).id);
}

const inFiles = async (box: Sandbox, text = "zebra") =>
  (await box.exec("grep", ["-rlF", "--exclude-dir=.git", text, box.root])).stdout;

const WRITINGS = {
  "a draft": (box, id) => box.ok("draft", id, "--with", "agent", "--apply"),
  async "a revision"(box, id) {
    await box.ok("draft", id, "--apply");
    await box.ok("revise", id, "--instruction", "Say what follows", "--apply");
  },
  async "an answered question"(box, id) {
    useReply(box, `${QUOTING}\n## Open questions\n\n- Is the zebra backup part of it?\n`);
    await box.ok("draft", id, "--with", "agent", "--apply");
    await box.ok("answer", id, "--text", "No");
  },
};

for (const [name, write] of Object.entries(WRITINGS)) {
  sandboxTest(`${name} that quotes the next prompt goes when that is forgotten`, async (box) => {
    const [id, next] = await releasesAndNext(box);
    await write(box, id);
    assertStringIncludes(Deno.readTextFileSync(`${box.home}/prompt`), "zebra");
    assertStringIncludes(await box.ok("forget", next), `drafts/${id}/SKILL.md`);
    await box.ok("forget", "--run", next, "--apply");
    assertEquals([await inFiles(box), (await box.json("show", id)).occurrences], ["", 3]);
  });
}

sandboxTest("a draft that code wrote stays when only the next prompt is forgotten", async (box) => {
  const [id, next] = await releasesAndNext(box);
  await box.ok("draft", id, "--apply");
  await box.ok("forget", next, "--apply");
  assertStringIncludes(draftText(box, id), "npm publish");
  assertEquals(await inFiles(box), "");
});

sandboxTest("a draft goes with a run that has left its candidate since", async (box) => {
  const [id] = await releasesAndNext(box);
  await box.ok("draft", id, "--apply");
  const run = (await box.json("show", id)).runs.find((each) => each.id !== id).id;
  await box.ok("split", id, "--run", run);
  assertEquals((await box.json("forget", "--run", run)).drafts, [`drafts/${id}/SKILL.md`]);
});

sandboxTest("a draft is not stored if its sources go while the agent writes it", async (box) => {
  const [id, next] = await releasesAndNext(box);
  const script = `cat >/dev/null; "${BINARY}" forget ${next} --apply >&2; cat "$HOME/reply"`;
  useAgent(box, script, QUOTING);
  const { code, stderr } = await box.run(["draft", id, "--with", "agent", "--apply"]);
  assertStringIncludes(stderr, "forgotten while");
  assertEquals([code, await inFiles(box)], [1, ""]);
});

for (const first of ["laptop", "desktop"]) {
  syncTest(
    `an unsent draft that quotes a forgotten prompt goes (${first} first)`,
    async (world) => {
      const { laptop, desktop, remote } = world;
      const [id, next] = await releasesAndNext(desktop);
      for (const box of [desktop, laptop]) await box.ok("sync", remote);
      await desktop.ok("draft", id, "--with", "agent", "--apply");
      await laptop.ok("forget", next, "--apply");
      for (const box of [world[first], laptop, desktop, laptop]) await box.ok("sync");
      await assertInStep(laptop, desktop);
      assertEquals([await inFiles(laptop), await inFiles(desktop)], ["", ""]);
    },
  );
}

function pull(box: Sandbox, ...how: string[]) {
  const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  return box.exec("git", [...who, "-C", box.ledger, "pull", ...how]);
}

/** Both machines have a backup that holds "zebra", and the desktop has an unsent draft of it. */
async function unsentDraft({ laptop, desktop, remote }) {
  await importAll(laptop, backup("zebra"));
  const [{ id }] = await laptop.json("review", "--all");
  await importAll(laptop, release("a", "1.0.0"));
  for (const box of [laptop, desktop]) await box.ok("sync", remote);
  await desktop.ok("draft", id, "--apply");
  return id;
}

const PULLS = {
  "a rebase": (box) => pull(box, "--rebase"),
  "a merge": (box) => pull(box, "--no-rebase", "--allow-unrelated-histories"),
  async "a rebase of every commit"(box) {
    await box.git("update-ref", "-d", "refs/remotes/origin/trunk");
    await pull(box, "--rebase", "-Xtheirs");
  },
  async "a rebase and then a fetch that fails"(box) {
    await pull(box, "--rebase", "-Xtheirs");
    await box.exec("git", ["-C", box.ledger, "fetch", `${box.home}/no-such-remote`]);
  },
  async "a rebase over an edit"(box, id) {
    box.write(`data/ledger/drafts/${id}/SKILL.md`, "zebra, by hand\n");
    await pull(box, "--rebase", "--autostash");
  },
};

for (const [name, pullBy] of Object.entries(PULLS)) {
  syncTest(`after ${name}, an unsent draft of purged work stays out`, async (world) => {
    const { laptop, desktop, remote } = world;
    const id = await unsentDraft(world);
    await importAll(desktop, release("b", "1.1.0"));
    await laptop.ok("forget", id, "--purge", "--apply");
    await laptop.git("push", "--force");
    await laptop.git("-C", remote, "gc", "-q", "--prune=now");
    await pullBy(desktop, id);
    const { code, stdout, stderr } = await desktop.run(["sync"]);
    assertEquals(code, 0, stderr);
    assertStringIncludes(stdout, `drafts/${id}/SKILL.md`);
    await laptop.ok("sync");
    await assertInStep(laptop, desktop);
    assertEquals((await laptop.json("stats")).runs, 2);
    assert(!await holds(laptop, "zebra", remote, remote));
    for (const box of [laptop, desktop]) assert(!await holds(box, "zebra"));
  });
}

syncTest("a pull brings no draft of work that was forgotten here", async (world) => {
  const { laptop, desktop } = world;
  const id = await unsentDraft(world);
  await desktop.ok("sync");
  await laptop.ok("forget", id, "--apply");
  await pull(laptop, "--rebase");
  assert(statOf(`${laptop.ledger}/drafts/${id}`));
  laptop.write(`data/ledger/drafts/${id}/notes.md`, "zebra\n");
  assertMatch(await laptop.ok("sync"), /SKILL.md.*prints it\.\n.*notes.md.*no copy/);
  await desktop.ok("sync");
  assertEquals([await inFiles(laptop), await inFiles(desktop)], ["", ""]);
});

syncTest("a rebase onto the history that was purged here does not bring it back", async (world) => {
  const { laptop, desktop } = world;
  const id = await unsentDraft(world);
  await desktop.ok("sync");
  await laptop.ok("forget", id, "--purge", "--apply");
  assertEquals((await pull(laptop, "--rebase", "-Xtheirs")).code, 0);
  assertStringIncludes((await laptop.run(["sync"])).stderr, "--force-with-lease");
  assert(!await holds(laptop, "zebra"));
  await laptop.assertClean();
});

syncTest("a rebase of one purge onto another keeps the history of neither", async (world) => {
  const { laptop, desktop } = world;
  const id = await unsentDraft(world);
  await laptop.ok("forget", id, "--purge", "--apply");
  await laptop.git("push", "--force");
  await desktop.ok("forget", "--session", "a", "--purge", "--apply");
  assertEquals((await pull(desktop, "--rebase", "-Xtheirs")).code, 0);
  assertEquals((await desktop.json("stats")).runs, 0);
  for (const text of ["zebra", "npm publish"]) assert(!await holds(desktop, text), text);
  await desktop.assertClean();
});

syncTest("a pull keeps a draft that was written after the forget", async (world) => {
  const { laptop, desktop, remote } = world;
  const [id] = await releasesAndNext(laptop);
  for (const box of [laptop, desktop]) await box.ok("sync", remote);
  await laptop.ok("forget", "--session", "c", "--apply");
  await laptop.ok("draft", id, "--apply");
  await laptop.ok("sync");
  await pull(desktop, "--rebase");
  assertEquals((await desktop.json("sync")).sent.commits, 0);
  assertEquals(draftText(desktop, id), draftText(laptop, id));
});
