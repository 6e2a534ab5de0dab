import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { draftedRelease } from "../support/adopted.ts";
import { backup, importAll, statusOf, threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { shareTwoReleases, syncTest } from "../support/sync.ts";
import { bash, edit, read, release } from "../support/transcript.ts";

async function releaseAndBackup(box: Sandbox) {
  const a = await threeReleases(box);
  await importAll(box, backup("x"));
  return [a, (await box.json("search", "pg_dump"))[0].id];
}

async function runsOf(box: Sandbox, id: string) {
  return (await box.json("show", id)).runs.map((run) => run.id);
}

const DEPLOY = [
  "docker build -t shop .",
  "docker push shop",
  "helm upgrade shop chart",
  "notify team",
];

/** A long task of its own, with the steps of a deployment in the middle. */
function withDeployment(words: string, index: number) {
  const topic = words.replace(" ", "_");
  const work = (from: number) =>
    Array.from({ length: 9 }, (_, at) => `src/${topic}_${from + at}.ts`)
      .flatMap((path) => [edit(path), read(path)]);
  const events = [`Rework ${words}`, ...work(0), ...DEPLOY.map((one) => bash(one)), ...work(20)];
  return { id: topic, day: `2026-03-0${index + 1}`, events };
}

async function minedInsideRuns(box: Sandbox) {
  await importAll(
    box,
    ...["coupon totals", "avatar cropping", "webhook retries"].map(withDeployment),
  );
  const [{ id: mined }] = await box.json("review");
  const [run] = await runsOf(box, mined);
  return { mined, run };
}

for (const others of [["dismiss"], ["dismiss", "reopen"]]) {
  sandboxTest(`a promotion outlasts a merge with what had: ${others}`, async (box) => {
    const [a, b] = await releaseAndBackup(box);
    await box.ok("promote", a, "--note", "Weekly");
    for (const kind of others) await box.ok(kind, b);
    const before = await statusOf(box, b);
    assertStringIncludes((await box.run(["merge", a, b])).stderr, "the status promoted");
    const { status, opposed, note } = await box.json("show", b);
    assertEquals([status, opposed, note], ["promoted", [], "Weekly"]);
    await box.ok("undo");
    assertEquals([await statusOf(box, a), await statusOf(box, b)], ["promoted", before]);
  });
}

sandboxTest(
  "the halves of an adopted candidate stay promoted, and its skill stays",
  async (box) => {
    const { id, adopt, file } = await draftedRelease(box);
    await adopt("--apply");
    const { stdout, stderr } = await box.run(["split", id, "--at", "2", "--json"]);
    assertEquals(JSON.parse(stdout).map(({ status }) => status), ["promoted", "promoted"]);
    assertStringIncludes(stderr, "The skill release stays installed");
    assert(statOf(file));
    assertEquals((await adopt("--remove", "--apply")).code, 0);
    assertEquals(statOf(file), null);
  },
);

sandboxTest("the halves of a dismissed candidate stay dismissed, until undo", async (box) => {
  const id = await threeReleases(box);
  await box.ok("dismiss", id);
  const halves = await box.json("split", id, "--at", "2");
  assertEquals(halves.map(({ status }) => status), ["dismissed", "dismissed"]);
  await box.ok("undo");
  assertEquals((await box.json("review", "--all")).map((row) => [row.id, row.status]), [
    [id, "dismissed"],
  ]);
});

sandboxTest("a run that is split off takes along the steps mined in it", async (box) => {
  const { mined, run } = await minedInsideRuns(box);
  const { id } = await box.json("merge", run, mined);
  const [left, parted] = await box.json("split", id, "--run", run);
  assertEquals([left.occurrences, await runsOf(box, parted.id)], [2, [run]]);
  await box.ok("mine", "--apply");
  assert(!(await runsOf(box, id)).includes(run));
});

sandboxTest("a run that is split off takes along the turns found in it", async (box) => {
  const [a, b] = await releaseAndBackup(box);
  const [{ id: run, occurrence }] = (await box.json("show", a)).runs;
  await box.ok("occurrence", b, "--add", occurrence);
  const { id } = await box.json("merge", a, b);
  const [, parted] = await box.json("split", id, "--run", run);
  assertEquals(await runsOf(box, parted.id), [run]);
  assert(!(await runsOf(box, id)).includes(run));
});

syncTest("undo refuses the sync of a purge, which replays one's own decisions", async (world) => {
  const { laptop, desktop } = world;
  await importAll(laptop, backup("x"));
  const id = await shareTwoReleases(world);
  await desktop.ok("promote", id);
  await laptop.ok("forget", (await laptop.json("search", "pg_dump"))[0].id, "--purge", "--apply");
  await laptop.git("push", "--quiet", "--force", world.remote, "HEAD:trunk");
  assertEquals((await desktop.json("sync")).purged, true);
  const { stderr } = await desktop.run([
    "undo",
    "--commit",
    await desktop.git("rev-parse", "HEAD"),
  ]);
  assertStringIncludes(stderr, "is a sync");
  assertEquals(await statusOf(desktop, id), "promoted");
});

const REPLACED = {
  status: [["promote"], ["dismiss"]],
  title: [["name", "--title", "Ship"], ["name", "--title", "Publish"]],
};

for (const [aspect, steps] of Object.entries(REPLACED)) {
  sandboxTest(`undo says when a later decision on the ${aspect} stands`, async (box) => {
    const id = await threeReleases(box);
    for (const [command, ...flags] of steps) await box.ok(command, id, ...flags);
    const before = (await box.json("show", id))[aspect];
    const said = await box.ok("undo", "--commit", await box.git("rev-parse", "HEAD~"));
    assertStringIncludes(said, "A later decision stands");
    assertEquals((await box.json("show", id))[aspect], before);
    assertEquals((await box.json("undo")).notice, undefined);
  });
}

sandboxTest("search gives only what has every word in its own turns", async (box) => {
  const { mined } = await minedInsideRuns(box);
  await importAll(box, release("a", "1.0.0"));
  const found = async (...words: string[]) =>
    (await box.json("search", ...words)).map(({ id }) => id);
  assertEquals((await found("release", "publish")).length, 1);
  assertEquals(await found("release", "zzzz"), []);
  assertStringIncludes(await box.ok("search", "release", "zzzz"), "every word");
  assert((await found("helm", "docker")).includes(mined));
  assertEquals((await found("helm", "coupon_totals_3.ts")).includes(mined), false);
});
