import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { snapshot } from "../support/interrupted.ts";
import { backup, commits, importAll, statusOf, threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bareRemote, holds, shareTwoReleases, syncTest } from "../support/sync.ts";

const HARMS = {
  missing: (path) => Deno.removeSync(path),
  empty: (path) => Deno.writeTextFileSync(path, ""),
  garbled: (path) => Deno.writeTextFileSync(path, "x".repeat(99)),
};

async function harm(box: Sandbox, name: string, how = HARMS.empty) {
  const oid = await box.git("rev-parse", name);
  how(`${box.ledger}/.git/objects/${oid.slice(0, 2)}/${oid.slice(2)}`);
  return oid.slice(0, 8);
}

async function fourCommits(box: Sandbox) {
  const id = await threeReleases(box);
  for (const command of ["dismiss", "reopen", "promote"]) await box.ok(command, id);
  return id;
}

sandboxTest("log shows what it can read, and names the damaged commit", async (box) => {
  const id = await fourCommits(box);
  const restore = await snapshot(box);
  for (const how of Object.values(HARMS)) {
    await restore();
    const oid = await harm(box, "HEAD~2", how);
    for (const about of [[], [id]]) {
      const { code, stdout, stderr } = await box.run(["log", ...about, "--json"]);
      assertEquals([code, JSON.parse(stdout).length], [1, 2]);
      assertStringIncludes(stderr, `commit ${oid} cannot be read`);
    }
  }
});

sandboxTest("doctor finds any damaged object, and its way back keeps everything", async (box) => {
  const id = await fourCommits(box);
  const remote = await bareRemote(box);
  await box.ok("sync", remote);
  await box.ok("dismiss", id);
  const file = `candidates/${id.slice(0, 2)}/${id}.md`;
  const restore = await snapshot(box);
  for (const name of ["HEAD", "HEAD~2", "HEAD^{tree}", "HEAD~3:candidates", `HEAD~3:${file}`]) {
    await restore();
    await harm(box, name);
    const { stdout } = await box.run(["doctor"]);
    assert(/history is damaged/.test(stdout) && !stdout.includes("Sound"), `${name}: ${stdout}`);
    await box.exec("sh", ["-c", /`(mv [^`]*)`/.exec(stdout)![1]]);
    assertEquals(await statusOf(box, id), "dismissed");
    await box.ok("sync", remote);
    assertEquals([await statusOf(box, id), await commits(box)], ["dismissed", 6]);
    assertStringIncludes((await box.run(["doctor"])).stdout, "Sound. Runs: 3");
    await box.assertClean();
  }
});

async function followAdvice(box: Sandbox) {
  await harm(box, "HEAD");
  await box.exec("sh", ["-c", /`(mv [^`]*)`/.exec((await box.run(["doctor"])).stdout)![1]]);
  await box.ok("stats");
}

sandboxTest("no purge is claimed while a history that was moved aside is there", async (box) => {
  const id = await fourCommits(box);
  for (const _ of [1, 2]) await followAdvice(box);
  const both = `${box.ledger}.old.git ${box.ledger}.old2.git`;
  assertStringIncludes((await box.run(["doctor"])).stdout, `rm -rf ${box.ledger}.old2.git`);
  for (const line of [["forget", id], ["scrub"]]) {
    const { code, stderr } = await box.run([...line, "--purge", "--apply"]);
    assertEquals(code, 1);
    assertStringIncludes(stderr, `\`rm -rf ${both}\``);
  }
  await box.exec("sh", ["-c", `rm -rf ${both}`]);
  await box.ok("forget", id, "--purge", "--apply");
  assert(!await holds(box, "1.0.0"));
});

for (const way of ["sync", "git pull"]) {
  syncTest(`a purge that arrives by ${way} names such a history`, async (world) => {
    const { laptop, desktop } = world;
    const id = await shareTwoReleases(world);
    await desktop.exec("cp", ["-a", `${desktop.ledger}/.git`, `${desktop.ledger}.old.git`]);
    await importAll(desktop, backup("unsent"));
    await laptop.ok("forget", id, "--purge", "--apply");
    await laptop.git("push", "-qf", "origin", "HEAD:trunk");
    if (way === "git pull") {
      const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
      await desktop.exec("git", [...who, "pull", "--rebase"], { cwd: desktop.ledger });
    }
    const { stderr } = await desktop.run([way === "sync" ? "sync" : "stats"]);
    assertStringIncludes(stderr, `${desktop.ledger}.old.git keeps the purged history`);
  });
}

sandboxTest("a shallow clone is not damaged", async (box) => {
  await fourCommits(box);
  Deno.renameSync(box.ledger, `${box.home}/whole`);
  await box.git("-C", box.home, "clone", "-q", "--depth=2", `file://${box.home}/whole`, box.ledger);
  assertEquals((await box.json("log")).length, 2);
  assertStringIncludes((await box.run(["doctor"])).stdout, "Sound");
});
