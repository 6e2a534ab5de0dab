/** What a person did to a found procedure holds through later imports, passes and undos. @module */
import { assert, assertEquals } from "@std/assert";
import { everyday, renewal, renewals, renewing } from "../support/everyday.ts";
import { idsOf, procedure, rotation, withAgent } from "../support/finder.ts";
import { importAll } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { assertInStep, holds, syncTest } from "../support/sync.ts";
import { bash } from "../support/transcript.ts";

const PASS = ["mine", "--with", "agent", "--apply"];

/** A model that groups every renewal, once under each title. */
const naming = (...titles: string[]) => (prompt: string) =>
  prompt.includes('{"same"') ? { same: [] } : {
    procedures: titles.map((title) => procedure(title, idsOf(prompt, /certbot/)))
      .filter(({ ids }) => ids.length > 0),
    rules: [],
  };

/** Enough steps that the long runs around them match too. */
const reloading = (at: number, request = renewal(at)[0]) =>
  everyday(
    at,
    request,
    ...renewal(at).slice(1),
    bash("ssh edge nginx -t"),
    bash("ssh edge systemctl reload nginx"),
    bash(`openssl s_client -connect site${at}:443`),
  );

const sizes = async (box) => (await renewals(box)).map(({ occurrences }) => occurrences);

sandboxTest("the long runs around a procedure are not listed beside it", async (box) => {
  await importAll(box, ...[1, 2, 3, 4].map((at) => reloading(at)));
  const [row, ...others] = await box.json("review");
  assertEquals([row.title.startsWith("Renew"), others], [true, []]);
  await box.ok("dismiss", row.id);
  assertEquals(await box.json("review"), []);
});

sandboxTest("new occurrences are cut where a person cut the procedure", async (box) => {
  await importAll(box, ...[1, 2, 3].map((at) => reloading(at)));
  await box.ok("split", (await renewals(box))[0].id, "--at", "2");
  await importAll(box, ...[4, 5, 6].map((at) => reloading(at)));
  const steps = (await renewals(box)).map(({ runs }) => runs.map(({ steps }) => steps.length));
  assertEquals(steps.sort(), [Array(6).fill(2), Array(6).fill(3)]);
});

sandboxTest("a purge takes a session's words out of the titles of a split", async (box) => {
  const request = "and renew the certificate for zebracorp";
  await importAll(box, ...[1, 2, 3].map((at) => reloading(at, request)));
  await box.ok("split", (await renewals(box))[0].id, "--at", "2");
  await importAll(box, ...[4, 5, 6].map((at) => reloading(at)));
  assert((await renewals(box)).every(({ title }) => title.includes("zebracorp")));
  await box.ok("forget", "--session", "day1", "day2", "day3", "--purge", "--apply");
  assertEquals([await holds(box, "zebracorp"), await sizes(box)], [false, [3, 3]]);
});

sandboxTest(
  "a forgotten procedure stays gone as sessions come singly, and for a model",
  (box) =>
    withAgent(box, async (agent) => {
      await importAll(box, ...renewing(1, 2, 3));
      await box.ok("forget", (await renewals(box))[0].id, "--purge", "--apply");
      for (const script of renewing(4, 5, 6, 7)) await importAll(box, script);
      agent.answer = naming("Renew a certificate");
      await box.ok(...PASS);
      assertEquals(await sizes(box), []);
      assertEquals(agent.prompts.map((prompt) => prompt.includes("certbot")), [false]);
    }),
);

sandboxTest(
  "undoing a pass leaves a procedure that was promoted since",
  (box) =>
    withAgent(box, async () => {
      await importAll(box, ...[0, 1, 2, 3].map(rotation));
      await box.ok(...PASS);
      const [{ commit }] = await box.json("log");
      const { id } = (await box.json("review")).find(({ title }) => /signing keys/.test(title));
      await box.ok("promote", id);
      await box.ok("undo", "--commit", commit);
      const { status, occurrences } = await box.json("show", id);
      assertEquals([status, occurrences], ["promoted", 4]);
    }),
);

sandboxTest(
  "a group that a model gives twice is one candidate",
  (box) =>
    withAgent(box, async (agent) => {
      await importAll(box, ...renewing(1, 2, 3, 4));
      agent.answer = naming("Renew a certificate", "Refresh the TLS files");
      await box.ok(...PASS);
      assertEquals(await sizes(box), [4]);
    }),
);

syncTest("a pass moves no turn between candidates of opposed statuses", async (world) => {
  const { laptop, desktop, remote } = world;
  await importAll(laptop, ...renewing(1, 2, 3));
  await importAll(desktop, ...renewing(4, 5, 6));
  await laptop.ok("dismiss", (await renewals(laptop))[0].id);
  await desktop.ok("promote", (await renewals(desktop))[0].id);
  for (const box of [laptop, desktop, laptop]) await box.ok("sync", remote);
  await withAgent(laptop, async (agent) => {
    agent.answer = naming("Renew a certificate");
    await laptop.ok(...PASS);
  });
  assertEquals(await sizes(laptop), [3, 3]);
});

syncTest("two machines' passes over their own sessions end in one candidate", async (world) => {
  const { laptop, desktop, remote } = world;
  const passes = [
    [laptop, [1, 2, 3], "Renew the TLS certificate"],
    [desktop, [4, 5, 6], "Renew a site certificate and copy it to the edge"],
  ];
  for (const [box, days, title] of passes) {
    await importAll(box, ...renewing(...days));
    await withAgent(box, async (agent) => {
      agent.answer = naming(title);
      await box.ok(...PASS);
    });
  }
  for (const box of [laptop, desktop, laptop]) await box.ok("sync", remote);
  await assertInStep(laptop, desktop);
  assertEquals(await sizes(laptop), [6]);
});
