/** The pass with no model, as a user meets it: after an import or a fold, with no further command. @module */
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { RECENT } from "../../src/ledger/cache/scope.ts";
import { everyday, oneOff, renewal, renewals, renewing } from "../support/everyday.ts";
import { commits, importAll } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { assertInStep, holds, syncTest } from "../support/sync.ts";
import { bash, payloads } from "../support/transcript.ts";

const added = async (box, folder) =>
  (await box.git("diff", "--name-only", "--diff-filter=A", "HEAD~", "--", folder)).split("\n")
    .filter(Boolean);

sandboxTest(
  "a repeated request is found in the import's commit, with only its own turns",
  async (box) => {
    await importAll(box, ...renewing(0, 1, 2));
    assertEquals(await commits(box), 1);
    const [row, ...others] = await box.json("review");
    assertEquals([row.occurrences, row.aside, others], [3, null, []]);
    assertMatch(row.title, /^Renew .*certificate/);
    const { runs } = await box.json("show", row.id);
    assertEquals(runs.map(({ prompts }) => prompts), [0, 1, 2].map((at) => [renewal(at)[0]]));
    assertEquals(runs.map(({ steps }) => steps.length), [2, 2, 2]);
    assertStringIncludes(await box.ok("review"), "done 3 times on 3 days; asked for in like words");
    await box.assertClean();
  },
);

sandboxTest(
  "a fold adds one decision for a procedure that grew, and none otherwise",
  async (box) => {
    await importAll(box, ...renewing(0, 1, 2));
    const fold = async (script) => {
      for (const stdin of payloads(script).slice(0, -1)) await box.run(["hook"], { stdin });
      await box.ok("fold-session", script.id);
    };
    await fold(everyday(7));
    assertEquals(await added(box, "decisions"), []);
    await fold(renewing(3)[0]);
    assertEquals((await added(box, "decisions")).length, 1);
    // The transcript takes the place of what the hooks saw, and the occurrence stays one.
    await importAll(box, ...renewing(3));
    assertEquals((await renewals(box)).map(({ occurrences }) => occurrences), [4]);
  },
);

sandboxTest(
  "a go-ahead belongs to its request, and a run can hold two occurrences",
  async (box) => {
    const [request, ...steps] = renewal(3);
    await importAll(
      box,
      ...renewing(0, 1),
      everyday(2, request, "yes, go ahead", ...steps, ...oneOff(77), ...renewal(4)),
    );
    const [{ runs }] = await renewals(box);
    assertEquals(runs.slice(2).map(({ prompts }) => prompts), [[request, "yes, go ahead"], [
      renewal(4)[0],
    ]]);
    assertEquals(new Set(runs.map(({ occurrence }) => occurrence)).size, 4);
  },
);

sandboxTest(
  "a request with no tool call is an occurrence, and counts once when it goes on",
  async (box) => {
    const ask = (at) => `Rewrite this paragraph for customers: ${oneOff(at)[0]}`;
    const talks = [0, 1, 2].map((at) => ({ id: `talk${at}`, events: [ask(at)] }));
    await importAll(box, ...talks, everyday(5), everyday(6));
    assertEquals((await box.json("review")).map(({ occurrences }) => occurrences), [3]);
    const [{ id }] = await box.json("review");
    await box.ok("promote", id);
    await importAll(box, { id: "talk2", events: [ask(2), bash("vale letter.md")] });
    assertEquals((await box.json("show", id)).runs.map(({ steps }) => steps.length).sort(), [
      0,
      0,
      1,
    ]);
  },
);

sandboxTest("it finds requests in a language with no word list, and no spaces", async (box) => {
  const wordings = ["請更新網站的憑證", "憑證快過期了，更新一下", "幫我更新憑證"];
  await importAll(
    box,
    ...wordings.map((words, at) => everyday(at, words, ...renewal(at).slice(1))),
  );
  const [row] = await box.json("review");
  assertEquals(row.occurrences, 3);
  assertStringIncludes(row.title, "憑證");
});

sandboxTest(
  "routine, a program's prompts and a skill's work are set aside, with the reason",
  async (box) => {
    const long = (at) =>
      `You are a build agent. ${"Follow the specification to the letter. ".repeat(50)}${at}`;
    await importAll(
      box,
      ...[0, 1, 2].flatMap((at) => [
        everyday(
          at,
          "and commit everything with a tidy message",
          bash("git add -A"),
          bash(`git commit -m m${at}`),
        ),
        everyday(
          at + 3,
          "<command-name>/audit</command-name>",
          bash(`trivy fs ${at}`),
          bash("syft scan ."),
        ),
        { id: `job${at}`, events: [long(at), bash(`./generate.sh ${at}`), bash("./pack.sh")] },
      ]),
    );
    const rows = (await box.json("review", "--all")).filter(({ ready, repeats }) =>
      ready && !repeats
    );
    assertEquals(rows.map(({ aside }) => aside).sort(), [
      "a program wrote the prompts",
      "already written down in the skill audit, seen in transcripts",
      "routine: its steps come with any task",
    ]);
    assertMatch(await box.ok("review"), /Set aside:[^]*a program wrote the prompts/);
  },
);

sandboxTest("a prompt that sends the agent to a skill's file is that skill's work", async (box) => {
  const ask = (at) => `Carry out story ${at}. Read .claude/skills/dev-story/SKILL.md first`;
  await importAll(
    box,
    ...[0, 1, 2].map((at) => everyday(at, ask(at), bash(`story start ${at}`), bash("story done"))),
  );
  const rows = (await box.json("review", "--all")).filter(({ ready, repeats }) =>
    ready && !repeats
  );
  assertEquals(rows.map(({ aside }) => aside), [
    "already written down in the skill dev-story, seen in transcripts",
  ]);
});

sandboxTest(
  "a procedure keeps its last occurrences when the first leave the window",
  async (box) => {
    await importAll(box, ...renewing(0, 1, 2, 3));
    // Each of those sessions has five turns, so the last two stay among the latest.
    const later = Array.from({ length: (RECENT.turns - 10) / 10 }, (_, at) => ({
      id: `later${at}`,
      day: "2026-04-01",
      events: Array.from({ length: 10 }, (_, turn) => oneOff(100 + at * 10 + turn).slice(0, 2))
        .flat(),
    }));
    await importAll(box, ...later);
    const rows = await box.json("review");
    assertEquals(
      rows.filter(({ title }) => /certificate/.test(title)).map((row) => row.occurrences),
      [4],
    );
  },
);

sandboxTest(
  "runs that only share a procedure's steps leave it, once known as other work",
  async (box) => {
    const session = (name, ask) => (at) => ({
      id: `${name}${at}`,
      day: `2026-03-1${at}`,
      events: [ask, ...renewal(at).slice(1)],
    });
    await importAll(box, ...[0, 1, 2].map(session("asked", "Renew the shop's certificate")));
    await importAll(box, ...[3, 4, 5].map(session("run", "<command-name>/upkeep</command-name>")));
    const [{ id }] = await box.json("review");
    const { runs } = await box.json("show", id);
    assertEquals(runs.map(({ session }) => session).sort(), ["asked0", "asked1", "asked2"]);
  },
);

sandboxTest(
  "a procedure leaves the list when its words and steps turn out to be common",
  async (box) => {
    await importAll(box, ...renewing(0, 1, 2));
    const ids = async () => (await box.json("review")).map(({ id }) => id);
    const [id] = await ids();
    // Each has one of its words or its steps, in unlike work.
    const others = Array.from({ length: 36 }, (_, at) => {
      const [words, ...steps] = oneOff(500 + at);
      const word = ["renew", "certificate", ""][at % 3];
      return everyday(at + 3, `${words} ${word}`, ...steps, ...word ? [] : renewal(at).slice(1));
    });
    await importAll(box, ...others);
    assertEquals((await box.json("show", id)).occurrences, 3);
    assertEquals((await ids()).includes(id), false);
  },
);

sandboxTest("like wording never joins turns that differ in a flag of safety", async (box) => {
  const forced = [3, 4, 5].map((at) => everyday(at, ...renewal(at - 3, "--force-renewal")));
  await importAll(box, ...renewing(0, 1, 2), ...forced);
  const forms = (await renewals(box)).map(({ runs }) =>
    runs.map(({ steps }) => /--force/.test(steps[0].text))
  );
  assertEquals(forms.sort(), [[false, false, false], [true, true, true]]);
});

sandboxTest(
  "a dismissed and renamed procedure gains occurrences, and does not come back",
  async (box) => {
    await importAll(box, ...renewing(0, 1, 2));
    const [{ id }] = await renewals(box);
    await box.ok("name", id, "--title", "Ours");
    await box.ok("dismiss", id);
    await importAll(box, ...renewing(3, 4, 5));
    await box.ok("mine", "--apply");
    await box.ok("retitle", id);
    const found = (await renewals(box)).map((
      one,
    ) => [one.id, one.title, one.status, one.occurrences]);
    assertEquals(found, [[id, "Ours", "dismissed", 6]]);
    assertEquals(await box.json("review"), []);
  },
);

sandboxTest(
  "a person adds and removes one occurrence, and later passes leave that alone",
  async (box) => {
    const odd = everyday(9, "and sort out the padlock warning", bash("certbot renew"));
    await importAll(box, ...renewing(0, 1, 2, 3), odd);
    const [{ id, runs }] = await renewals(box);
    await box.ok("occurrence", id, "--add", "PADLOCK warning");
    await box.ok("occurrence", id, "--remove", runs[0].occurrence.slice(0, 8));
    await importAll(box, ...renewing(4));
    const sessions = async () => (await box.json("show", id)).runs.map(({ session }) => session);
    assertEquals(await sessions(), ["day1", "day2", "day3", "day4", "day9"]);
    await box.ok("undo", id);
    assertEquals((await sessions()).length, 6);

    const { code, stderr } = await box.run(["occurrence", id, "--add", "renew"]);
    assertEquals(code, 1);
    assertMatch(stderr, /fits 5 turns/);
    assertMatch((await box.run(["occurrence", id, "--add", "padlock"])).stderr, /has that already/);
  },
);

sandboxTest("occurrences that a person split off stay apart", async (box) => {
  await importAll(box, ...renewing(0, 1, 2, 3, 4));
  const [{ id, runs }] = await renewals(box);
  const [, parted] = await box.json("split", id, "--run", runs[0].id, runs[1].id);
  await importAll(box, ...renewing(5));
  const sizes = new Map((await renewals(box)).map((one) => [one.id, one.occurrences]));
  assertEquals(sizes, new Map([[id, 4], [parted.id, 2]]));
});

sandboxTest("a forgotten procedure stays gone, and its runs stay", async (box) => {
  await importAll(box, ...renewing(0, 1, 2));
  const { runs } = await box.json("stats");
  await box.ok("forget", (await renewals(box))[0].id, "--apply");
  assertEquals((await box.json("stats")).runs, runs);
  await importAll(box, ...renewing(3, 4, 5));
  await box.ok("mine", "--apply");
  assertEquals(await renewals(box), []);
});

sandboxTest(
  "a purge takes the title that was drawn from its session, and no other occurrence",
  async (box) => {
    await importAll(box, ...renewing(0, 1, 2, 3));
    const [{ id, title, runs }] = await renewals(box);
    const words = title.slice(1).split(" (")[0];
    const [source, ...alike] = runs.filter(({ prompts }) => prompts[0].includes(words));
    assertEquals(alike, []);
    await box.ok("forget", "--session", source.session, "--purge", "--apply");
    assert(!await holds(box, words), title);
    const [left] = await renewals(box);
    assertEquals([left.id, left.occurrences], [id, 3]);
    assertMatch(left.title, /certificate/);
  },
);

syncTest("at once, one by one and on two machines, the same procedure is found", async (world) => {
  const { laptop, desktop, remote } = world;
  await importAll(laptop, ...renewing(0, 1, 2));
  for (const script of renewing(3, 4, 5)) await importAll(desktop, script);
  for (const box of [laptop, desktop, laptop]) await box.ok("sync", remote);
  const head = await laptop.git("rev-parse", "HEAD");
  for (const box of [desktop, laptop]) await box.ok("sync");
  await assertInStep(laptop, desktop);
  assertEquals(await laptop.git("rev-parse", "HEAD"), head, "an idle round commits nothing");
  assertEquals((await renewals(laptop)).map(({ occurrences }) => occurrences), [6]);
});

syncTest(
  "a procedure that neither machine had often enough is found by the sync",
  async (world) => {
    const { laptop, desktop, remote } = world;
    await importAll(laptop, ...renewing(0, 1));
    await importAll(desktop, ...renewing(2));
    for (const box of [laptop, desktop]) await box.ok("sync", remote);
    assertEquals((await renewals(desktop)).map(({ occurrences }) => occurrences), [3]);
  },
);

sandboxTest("a procedure of several prompts is one candidate, with its runs whole", async (box) => {
  const post = (at) => ({
    id: `post${at}`,
    events: [
      `Write a newsletter from notes${at}.md`,
      bash(`pandoc notes${at}.md -o letter.html`),
      "now shorten it to fit the email template",
      bash("mjml letter.html"),
      "also spellcheck it against our glossary",
      bash("aspell check letter.html"),
      "and preview it in my inbox",
      bash("mailx -s preview me"),
    ],
  });
  await importAll(box, ...[0, 1, 2].map(post), everyday(4), everyday(5));
  const [row, ...others] = await box.json("review");
  assertEquals(others, []);
  assertEquals((await box.json("show", row.id)).runs.map(({ prompts }) => prompts.length), [
    4,
    4,
    4,
  ]);
});
