import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { capable, rotation, teachFinding } from "../support/finder.ts";
import { commits, importAll } from "../support/ledger.ts";
import { withOllama } from "../support/ollama.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { bash } from "../support/transcript.ts";

const PASS = ["mine", "--with", "ollama", "--apply"];
const TITLE = "Export the weekly sales report";

function test(name, body) {
  sandboxTest(name, (box) =>
    withOllama((mock) => {
      Object.assign(box.env, mock.env, { SKILL_LEDGER_ENGINE: "builtin" });
      return body(box, mock);
    }));
}

/** The builtin finder sees this request by its wording. */
function report(n) {
  const { id, day, events } = rotation(n);
  const steps = [bash(`salesctl export --week ${n}`), bash(`mailer send week${n}.csv`)];
  return {
    id,
    day,
    events: [...events.slice(0, 2), `weekly sales export for ${n} please`, ...steps],
  };
}

const rows = async (box) => (await box.json("review")).filter(({ ready }) => ready);

test("a fit model reads in batches, with like requests in the same one", async (box, mock) => {
  const filler = (n, k) => Array.from({ length: 30 }, (_, w) => `w${n}x${k}y${w}`).join(" ");
  const sessions = [0, 1, 2, 3].map(rotation).map((script, n) => ({
    ...script,
    events: [...script.events, ...Array.from({ length: 40 }, (_, k) => filler(n, k))],
  }));
  await importAll(box, ...sessions);
  const prompts = teachFinding(mock, ["group", "judge", "title"]);
  const plan = await box.json("mine", "--with", "ollama");
  assertEquals([plan.fitness, mock.sent("chat")], [null, []]);

  const { jobs, used } = await box.json(...PASS);
  assertEquals([jobs, used], [["group", "judge", "title"], plan.calls]);
  assert(plan.prompts.length > 1 && prompts.every(({ length }) => length < 23_000));
  assertEquals((await rows(box)).find(({ title }) => /signing key/.test(title)).occurrences, 4);
  const [batches, join] = [prompts.slice(0, -1), prompts.at(-1)];
  assertEquals(batches.filter((prompt) => prompt.includes("keyctl generate")).length, 1);
  assert(/^1 x4 skill .* ran "keyctl generate/m.test(join), "the join shows what usually ran");
});

test("a model is tested once, until it changes", async (box, mock) => {
  await importAll(box, ...[0, 1, 2].map(rotation));
  teachFinding(mock, ["group", "judge", "title"], capable);
  await box.ok(...PASS);
  const first = mock.sent("chat").length;
  await box.ok(...PASS, "--again");
  assertEquals(mock.sent("chat").length, first + 1);
  mock.digest = "b2";
  await box.ok(...PASS, "--again");
  assertEquals(mock.sent("chat").length, 2 * first + 1);
});

test("a model that can only title renames, and the group goes on growing", async (box, mock) => {
  await importAll(box, ...[0, 1, 2].map(report));
  const before = await rows(box);
  const answer = (prompt) => ({
    title: /sales/.test(prompt) ? TITLE : "Delete everything",
    kind: "mixed",
  });
  teachFinding(mock, ["title"], answer);
  assertStringIncludes(await box.ok(...PASS), "Jobs for judge: title.");
  const after = await rows(box);
  assertEquals(after.map(({ id }) => id), before.map(({ id }) => id));
  assertEquals(
    after.map(({ title }) => title),
    before.map(({ title }) => /sales/i.test(title) ? TITLE : title),
  );
  await importAll(box, report(3));
  assertEquals((await rows(box)).find(({ title }) => title === TITLE).occurrences, 4);
});

test("a judge reorders the list, hides nothing, and is not asked twice", async (box, mock) => {
  const tidy = (n) => ({
    id: `tidy-${n}`,
    events: [
      "prune stale preview buckets",
      bash(`bucketctl prune p${n}`),
      bash("bucketctl compact"),
      bash("notify ops"),
    ],
  });
  await importAll(box, ...[0, 1, 2].flatMap((n) => [report(n), tidy(n)]));
  const before = (await rows(box)).map(({ title }) => title);
  const top = /sales/i.test(before[0]) ? /sales/ : /bucket/;
  teachFinding(
    mock,
    ["judge"],
    (prompt) => ({ title: TITLE, kind: top.test(prompt) ? "mixed" : "procedure" }),
  );
  assertEquals((await box.json(...PASS)).jobs, ["judge"]);
  const after = (await rows(box)).map(({ title }) => title);
  assertEquals(after.toSorted(), before.toSorted());
  assert(after[0] !== before[0]);
  assertEquals((await box.json(...PASS)).calls, 0);
});

test("a model that passes nothing is given nothing", async (box, mock) => {
  await importAll(box, ...[0, 1, 2].map(report));
  const count = await commits(box);
  const prompts = teachFinding(mock, []);
  const { code, stderr } = await box.run(PASS);
  assertEquals([code, prompts, await commits(box)], [1, [], count]);
  assertStringIncludes(stderr, "judge is not fit to group: 0 of 6 right.");
});
