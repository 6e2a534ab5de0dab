/** The page's long work: it runs beside the server, reports as it goes, and can be ended. @module */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { withLock } from "../../src/system/lock.ts";
import { readText } from "../../src/system/text_file.ts";
import { draftedRelease } from "../support/adopted.ts";
import { leave, RELEASES } from "../support/history.ts";
import { commits, threeReleases } from "../support/ledger.ts";
import { withOllama } from "../support/ollama.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { bareRemote, serveGit } from "../support/sync.ts";
import { release, transcript } from "../support/transcript.ts";
import { eventually, hangingAgent, startWeb, useHangingAgent, webTest } from "../support/web.ts";

const latestJob = async (web) => (await web.ok("pulse")).jobs.at(-1);

async function startDraft(web, id: string) {
  const { seal } = await web.ok(`drafts/${id}/plan-draft`, { writer: "agent" });
  return web.ok(`drafts/${id}/draft`, { writer: "agent", seal });
}

webTest("an import counts its files, and a cancelled one can be run again", async (box, web) => {
  for (let n = 0; n < 300; n++) {
    box.write(`.claude/projects/shop/s${n}.jsonl`, transcript(release(`s${n}`, `1.${n}.0`)));
  }
  const { id } = await web.ok("import", {});
  const running = await eventually(async () => {
    const job = await latestJob(web);
    assertEquals(job.state, "running");
    return job.share > 0 && job;
  });
  assertStringIncludes(running.text, "of 300 files");
  await web.ok(`jobs/${id}/cancel`, {});
  assertEquals((await latestJob(web)).state, "cancelled");
  assertEquals((await web.job("import")).state, "done");
  assertEquals((await web.ok("overview")).runs, 300);
  await box.assertClean();
});

sandboxTest(
  "a first import asks no model, though Ollama has them",
  (box) =>
    withOllama(async (mock) => {
      Object.assign(box.env, mock.env);
      delete box.env.SKILL_LEDGER_ENGINE;
      leave(box, ...RELEASES);
      const web = await startWeb(box);
      const { state } = await web.job("import").finally(web.stop);
      assertEquals([state, mock.requests.map(({ path }) => path)], ["done", []]);
    }),
);

webTest("what only came close at one visit is new once it is ready", async (box, web) => {
  leave(box, ...RELEASES.slice(0, 2));
  await web.job("import");
  await web.ok("guide/visit", {});
  const isNew = async () => (await web.ok("guide")).procedures.map(({ is_new }) => is_new);
  assertEquals(await isNew(), [false]);
  leave(box, ...RELEASES);
  await web.job("import");
  assertEquals(await isNew(), [true]);
});

webTest("a cancel ends the agent and what it started, and leaves nothing", async (box, web) => {
  const id = await threeReleases(box);
  const before = await commits(box);
  const job = await startDraft(web, id);
  const isRunning = await hangingAgent(box);
  assert(await isRunning());
  assertEquals((await web.ok("overview")).ready, 1);
  await web.ok(`jobs/${job.id}/cancel`, {});
  assertEquals([await isRunning(), (await latestJob(web)).state], [false, "cancelled"]);
  assertEquals([statOf(readText(`${box.home}/folder`).trim()), await commits(box)], [null, before]);
  assertEquals((await web.job(`drafts/${id}/draft`, { writer: "builtin" })).state, "done");
}, useHangingAgent);

webTest("a pass starts only as shown and with an agent on offer, and cancels", async (box, web) => {
  await threeReleases(box);
  const [before, kind] = [await commits(box), "agent"];
  const { seal } = await web.ok("guide/plan-pass", { kind });
  const refusals = [{ kind, seal: "other" }, { kind, seal, agent: "/bin/true" }];
  const statuses = [];
  for (const fields of refusals) statuses.push((await web.call("guide/pass", fields)).status);
  assertEquals([statuses, await latestJob(web)], [[409, 404], undefined]);
  const job = await web.ok("guide/pass", { kind, seal });
  const isRunning = await hangingAgent(box);
  await web.ok(`jobs/${job.id}/cancel`, {});
  assertEquals([await isRunning(), await commits(box)], [false, before]);
}, useHangingAgent);

webTest("an agent does not outlive the server", async (box, web) => {
  await startDraft(web, await threeReleases(box));
  const isRunning = await hangingAgent(box);
  await web.stop();
  await eventually(async () => !await isRunning());
}, (box) => {
  useHangingAgent(box);
  box.env.TMPDIR = box.home;
});

webTest("a cancelled sync lets go of its lock", async (box, web) => {
  const id = await threeReleases(box);
  await bareRemote(box);
  const server = serveGit(box.home, "me:secret");
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  try {
    await box.ok("sync", server.url);
    await box.ok("promote", id);
    server.gate = () => (asked.resolve(), released.promise);
    const job = await web.ok("sync", {});
    await asked.promise;
    await web.ok(`jobs/${job.id}/cancel`, {});
    server.gate = async () => {};
    assertEquals((await box.json("sync")).sent.decisions, 1);
  } finally {
    released.resolve();
    await server.stop();
  }
}, (box) => box.env.SKILL_LEDGER_TOKEN = "me:secret");

webTest("a failure is dropped once the same work succeeds elsewhere", async (box, web) => {
  const id = await threeReleases(box);
  const { seal } = await web.ok(`drafts/${id}/plan-draft`, { writer: "agent" });
  const failed = await web.job(`drafts/${id}/draft`, { writer: "agent", seal });
  await box.ok("promote", id);
  assertEquals([failed.state, await latestJob(web)], ["failed", failed]);
  await box.ok("draft", id, "--with", "builtin", "--apply");
  assertEquals(await latestJob(web), undefined);
}, (box) => box.env.SKILL_LEDGER_AGENT = "/usr/bin/false");

webTest("beside a writer the page is answered, and catches up afterwards", async (box, web) => {
  const { id, draft } = await draftedRelease(box);
  await web.ok("overview");
  await box.ok("name", id, "--title", "Ship it");
  const version = await withLock(`${box.root}/ledger.lock`, {}, async () => {
    draft("Edited meanwhile\n");
    assertEquals((await web.ok(`candidates/${id}`)).title, "Ship it");
    for (const path of ["overview", "listing", "rules", "sync", "history"]) await web.ok(path);
    return (await web.ok("pulse")).version;
  });
  await eventually(async () => (await web.ok("pulse")).version !== version);
  assertEquals((await web.ok(`drafts/${id}`)).draft.text, "Edited meanwhile\n");
});

sandboxTest("a worker that is given no work says what it is for", async (box) => {
  for (const stdin of ["", "hello\n", "{}\n"]) {
    const { code, stderr } = await box.run(["web", "--worker"], { stdin });
    assertEquals(code, 2);
    assertStringIncludes(stderr, "leave the flag out");
  }
});
