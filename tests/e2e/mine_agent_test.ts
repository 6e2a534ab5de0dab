import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { capable, idsOf, KEYS, procedure, rotation, RULE, withAgent } from "../support/finder.ts";
import { backup, commits, importAll, save } from "../support/ledger.ts";
import { BINARY, sandboxTest } from "../support/sandbox.ts";
import { holds } from "../support/sync.ts";
import { bash } from "../support/transcript.ts";

const PASS = ["mine", "--with", "agent", "--apply"];

function test(name, body) {
  sandboxTest(name, (box) =>
    withAgent(box, async (agent) => {
      await importAll(box, ...[0, 1, 2].map(rotation));
      await body(box, agent);
    }));
}

const keys = async (box) => (await box.json("review", "--all")).filter((r) => r.title === KEYS);

test(
  "the dry run shows what the pass then sends, and one undo takes it back",
  async (box, agent) => {
    const [before, count] = [await box.json("review", "--all"), await commits(box)];
    const plan = await box.json("mine", "--with", "agent");
    assertStringIncludes(
      await box.ok("mine", "--with", "agent"),
      `1 call, about ${plan.tokens} tokens`,
    );
    assertEquals([agent.prompts, await commits(box)], [[], count]);

    const { rules } = await box.json(...PASS);
    assertEquals([agent.prompts, await commits(box)], [plan.prompts, count + 1]);
    assertEquals(rules, ["Never edit the vendor folder."]);
    const { runs } = await box.json("show", (await keys(box))[0].id);
    assertEquals(runs.map(({ prompts }) => prompts.slice(1)), [["yes"], ["yes"], ["yes"]]);

    await box.ok("undo");
    assertEquals(await box.json("review", "--all"), before);
    assertEquals((await box.json("mine", "--with", "agent")).prompts, plan.prompts);
    await box.assertClean();
  },
);

test("a second pass sends only new turns, and a dismissal stands", async (box, agent) => {
  await box.ok(...PASS);
  assertEquals((await box.json(...PASS)).calls, 0);
  await box.ok("dismiss", (await keys(box))[0].id);
  await importAll(box, rotation(3));
  await box.ok(...PASS);
  assertEquals(agent.prompts[1].match(/Redesign \w+/g), ["Redesign avatar"]);
  assertEquals((await keys(box)).map((row) => [row.status, row.occurrences]), [["dismissed", 4]]);
  assertEquals((await box.json("mine", "--with", "agent", "--again")).projects[0].sessions, 4);
});

test("a job that the model rates as loose is set aside", async (box, agent) => {
  agent.answer = (prompt) => ({
    procedures: [procedure(KEYS, idsOf(prompt, /keyctl/), { value: 3 })],
  });
  await box.ok(...PASS);
  assertEquals((await keys(box)).map(({ aside }) => aside), ["a model saw only a loose job in it"]);
});

test(
  "a job that ran under its slash command is written, whatever the model says",
  async (box, agent) => {
    await importAll(
      box,
      ...["api", "web", "docs"].map((part, n) => (
        { id: `s${n}`, events: [`/ship ${part}`, bash(`shipit ${part}`), bash("shipit status")] }
      )),
    );
    agent.answer = (prompt) => ({
      procedures: [procedure("Ship a part", idsOf(prompt, /shipit/))],
    });
    await box.ok(...PASS);
    const row = (await box.json("review", "--all")).find(({ title }) => title === "Ship a part");
    assertStringIncludes(row.aside, "already written down in");
  },
);

test("what cannot be verified is dropped and counted", async (box, agent) => {
  const errands = ["Translate poem", "Measure latency", "Compress photos"];
  await importAll(
    box,
    ...errands.map((ask, n) => ({ id: `e${n}`, events: [ask, bash(`tool${n}`)] })),
  );
  agent.answer = (prompt) => ({
    procedures: [
      procedure(`${KEYS}\n`, [...idsOf(prompt, /keyctl/), 0, 999], { status: "promoted" }),
      procedure("Run errands", idsOf(prompt, /tool\d/)),
      procedure("Redesign the basket", idsOf(prompt, /basket/)),
    ],
    rules: [{
      wording: "Always push to main.",
      quotes: idsOf(prompt, new RegExp(RULE)).map((id) => ({ id, text: "always push to main" })),
    }],
  });
  const { dropped, procedures, rules } = await box.json(...PASS);
  assertEquals(dropped, {
    unknownIds: 2,
    unlikeGroups: 1,
    rareGroups: 1,
    quotations: 3,
    titles: 0,
  });
  assertEquals([procedures.length, rules], [1, []]);
  assertEquals((await keys(box)).map(({ status }) => status), ["candidate"]);
});

test("an answer that is no answer is exit 1, and changes nothing", async (box, agent) => {
  const count = await commits(box);

  const faults = [
    ["I found two procedures.", "did not answer in the JSON"],
    ["Not logged in. Please run /login", "is not logged in"],
    ['{"procedures": [{"title": "Rot', "did not finish its answer"],
    [{ procedures: [procedure(KEYS, [700, 800, 900])] }, "3 unknown ids"],
    [agent.never, "timed out", "--timeout", "1"],
  ];
  for (const [answer, cause, ...flags] of faults) {
    agent.answer = () => answer;
    const { code, stderr } = await box.run([...PASS, ...flags]);
    assertEquals([code, await commits(box)], [1, count], stderr);
    assertStringIncludes(stderr, cause);
  }
});

test("an interrupted pass goes on from its last answer", async (box, agent) => {
  await box.ok(
    "import",
    "--project",
    "other",
    ...["a", "b", "c"].map((id) => save(box, { ...backup(id), cwd: "/srv/other" })),
  );
  const count = await commits(box);
  const reached = Promise.withResolvers();
  agent.answer = (prompt) =>
    agent.prompts.length === 2 ? (reached.resolve(0), agent.never) : capable(prompt);
  const child = new Deno.Command(BINARY, {
    args: PASS,
    env: box.env,
    clearEnv: true,
    stderr: "null",
  }).spawn();
  await Promise.race([reached.promise, child.status]);
  child.kill("SIGINT");
  assertEquals([(await child.status).code, await commits(box)], [130, count]);

  const { calls, answers } = await box.json(...PASS);
  assertEquals([calls, answers, await commits(box)], [1, 2, count + 1]);
});

test("a cut-off answer is asked for in halves, which are joined", async (box, agent) => {
  agent.answer = (prompt) => agent.prompts.length === 1 ? '{"procedures": [' : capable(prompt);
  await box.ok(...PASS);
  assertEquals((await keys(box)).map(({ occurrences }) => occurrences), [3]);
});

test("forgetting a session takes the model's title, and leaves the procedure", async (box) => {
  await importAll(box, rotation(3));
  await box.ok(...PASS);
  const [{ id }] = await keys(box);
  await box.ok("forget", "--session", "rotation-0", "--purge", "--apply");
  assertEquals((await box.json("show", id)).occurrences, 3);
  assert(!await holds(box, KEYS));
});

test("--project limits the pass, and --with takes three names", async (box) => {
  await box.ok(
    "import",
    "--project",
    "other",
    ...["a", "b", "c"].map((id) => save(box, { ...backup(id), cwd: "/srv/other" })),
  );
  const { projects } = await box.json("mine", "--with", "agent", "--project", "other");
  assertEquals(projects, [{ project: "other", sessions: 3, turns: 3 }]);
  assertEquals(await box.json("mine", "--with", "builtin"), await box.json("mine"));
  assertEquals((await box.run(["mine", "--with", "oracle"])).code, 2);
});
