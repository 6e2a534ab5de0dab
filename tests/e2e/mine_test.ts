import { assertEquals, assertStringIncludes } from "@std/assert";
import { generateLog } from "../../scripts/evaluation/mine/logs.ts";
import { Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bash, edit, read, release, transcript } from "../support/transcript.ts";

const TOPICS = [
  "coupon totals",
  "avatar cropping",
  "webhook retries",
  "locale fallback",
  "badge colours",
];
const STEPS = [
  "docker build -t shop:<tag> .",
  "docker push shop:<tag>",
  "helm upgrade shop chart",
  "notify team",
];

/** A long task of its own, with the procedure in the middle. */
function longTask(number) {
  const name = TOPICS[number].replace(" ", "_");
  const work = (from, count) =>
    Array.from({ length: count }, (_, at) => `src/${name}_${from + at}.ts`)
      .flatMap((path) => [edit(path), read(path)]);
  const steps = STEPS.map((text) => bash(text.replace("<tag>", `ab${number}cd${number}`)));
  const middle = steps.flatMap((step, at) => [step, ...work(20 + at, (at + number) % 2)]);
  return {
    id: `task${number}`,
    day: `2026-03-0${number + 1}`,
    events: [`Rework ${TOPICS[number]}`, ...work(0, 8 + number), ...middle, ...work(40, 9)],
  };
}

function without(task, command) {
  return {
    ...task,
    events: task.events.map((one) => JSON.stringify(one).includes(command) ? read("a.ts") : one),
  };
}

function importing(box, ...scripts) {
  const files = scripts.map((script) => box.write(`logs/${script.id}.jsonl`, transcript(script)));
  return box.run(["import", ...files]);
}

sandboxTest("an import finds a buried procedure, and mine lists it until --apply", async (box) => {
  const { stderr } = await importing(box, ...[0, 1, 2].map(longTask));
  assertStringIncludes(stderr, "skill-ledger review");
  assertEquals((await box.json("review")).map(({ occurrences }) => occurrences), [3]);
  assertEquals((await box.git("log", "--format=%s")).match(/^mine/m), null);
  const head = await box.git("rev-parse", "HEAD");
  assertEquals(await box.json("mine"), [{ steps: STEPS, parameters: ["tag"], support: 3 }]);
  assertStringIncludes(await box.ok("mine"), "3 runs on 3 days");
  assertEquals(await box.git("rev-parse", "HEAD"), head);

  await box.ok("mine", "--apply");
  const [row, ...others] = await box.json("review");
  assertEquals([row.occurrences, row.routine, others], [3, false, []]);
  const detail = await box.json("show", row.id);
  assertEquals(detail.steps.map(({ text }) => text), STEPS);
  assertEquals(detail.runs.map(({ steps }) => steps.length), [4, 4, 4]);

  const mined = await box.git("rev-parse", "HEAD");
  assertEquals(await box.json("mine", "--apply"), []);
  assertEquals(await box.git("rev-parse", "HEAD"), mined);
  await box.assertClean();
});

sandboxTest("a dismissed procedure gains runs, and is not offered again", async (box) => {
  await importing(box, ...[0, 1, 2].map(longTask));
  const [{ id }] = await box.json("review");
  await box.ok("dismiss", id);
  await importing(box, longTask(3));
  assertEquals(await box.json("mine"), []);
  const { status, occurrences } = await box.json("show", id);
  assertEquals([status, occurrences], ["dismissed", 4]);
});

sandboxTest("two machines that mine other runs of a procedure give it one id", async (box) => {
  const other = new Sandbox();
  try {
    await importing(box, ...[0, 1, 2].map(longTask));
    await importing(other, ...[2, 3, 4].map(longTask));
    const ids = [];
    for (const machine of [box, other]) {
      await machine.ok("mine", "--apply");
      ids.push((await machine.json("review"))[0].id);
    }
    assertEquals(ids[0], ids[1]);
  } finally {
    Deno.removeSync(other.home, { recursive: true });
  }
});

sandboxTest("what whole runs already are is not offered", async (box) => {
  await importing(box, ...[1, 2, 3].map((at) => release(`r${at}`, `1.${at}.0`)));
  assertEquals(await box.json("mine"), []);
});

sandboxTest("mine works on an empty ledger, and refuses limits that make no sense", async (box) => {
  assertEquals(await box.json("mine"), []);
  for (const flags of [["--min-support", "1"], ["--min-support", "2.5"], ["--max-span", "0"]]) {
    const { code, stderr } = await box.run(["mine", ...flags]);
    assertEquals(code, 2);
    assertStringIncludes(stderr, flags[0]);
  }
});

sandboxTest(
  "what two machines mined with different steps becomes one after a sync",
  async (box) => {
    const other = new Sandbox();
    try {
      const remote = `${box.home}/remote.git`;
      await box.git("-C", box.home, "init", "-q", "--bare", remote);
      await importing(box, ...[0, 1, 2].map(longTask));
      await importing(
        other,
        ...[0, 1, 2].map(longTask).map((task) => without(task, "notify team")),
      );
      for (const machine of [box, other]) await machine.ok("sync", remote);
      assertEquals((await other.json("review", "--all")).filter((row) => row.ready).length, 1);
      await importing(other, longTask(3));
      const ready = (await other.json("review", "--all")).filter((row) => row.ready);
      assertEquals(ready.map(({ occurrences }) => occurrences), [4]);
    } finally {
      Deno.removeSync(other.home, { recursive: true });
    }
  },
);

async function decisionsAdded(box) {
  const files = await box.git("show", "--format=", "--name-only", "--diff-filter=A", "HEAD");
  return files.split("\n").filter((path) => path.startsWith("decisions/")).length;
}

sandboxTest(
  "a session adds one decision to a procedure that it has, and else none",
  async (box) => {
    await importing(box, ...[0, 1, 2].map(longTask));
    await importing(box, longTask(3));
    assertEquals(await decisionsAdded(box), 1);
    await importing(box, release("r1", "1.1.0"));
    assertEquals(await decisionsAdded(box), 0);
    assertEquals((await box.json("review")).map(({ occurrences }) => occurrences), [4]);
  },
);

sandboxTest("a forgotten procedure is not mined again", async (box) => {
  await importing(box, ...[0, 1, 2].map(longTask));
  const [{ id }] = await box.json("review");
  await box.ok("forget", id, "--apply");
  await importing(box, longTask(3));
  assertEquals([await box.json("review"), await box.json("mine")], [[], []]);
});

sandboxTest("a procedure is withdrawn when its steps turn out to be habits", async (box) => {
  await importing(box, ...[0, 1, 2].map(longTask));
  const [{ id }] = await box.json("review");
  const each = STEPS.map((text, at) => ({
    id: `habit${at}`,
    day: `2026-04-0${at + 1}`,
    events: [
      ["Try images", "Upload layers", "Poke charts", "Tell everyone"][at],
      ...[1, 2, 3, 4, 5, 6].map((n) => bash(text.replace("<tag>", `x${n}`))),
    ],
  }));
  await importing(box, ...each);
  assertEquals((await box.json("review", "--all")).filter((row) => row.id === id), []);
});

sandboxTest("steps that people ask for are one candidate, which mine lists once", async (box) => {
  const asking = (number) => {
    const { events, ...task } = longTask(number);
    const steps = STEPS.map((text) => bash(text.replace("<tag>", `ab${number}cd${number}`)));
    const coding = events.slice(0, 17);
    return { ...task, events: [...coding, "and helm upgrade it with a docker image", ...steps] };
  };
  await importing(box, ...[0, 1, 2].map(asking));
  const ready = async () =>
    (await box.json("review", "--all")).filter((row) => row.ready && /helm/i.test(row.title));
  const before = await ready();
  assertEquals(before.length, 1);
  assertEquals((await box.json("mine", "--apply")).map(({ steps }) => steps), [STEPS]);
  assertEquals([await ready(), await box.json("mine")], [before, []]);
});

sandboxTest("generated logs have their procedures ready, in several imports", async (box) => {
  const { works, procedures } = generateLog(1);
  const scripts = works.map(({ turns: [{ prompt, steps }] }, at) => ({
    id: `log${at}`,
    day: `2026-03-${10 + at}`,
    events: [
      prompt,
      ...steps.flatMap(({ kind, text }) => ({ shell: bash, edit, read })[kind]?.(text) ?? []),
    ],
  }));
  await importing(box, ...scripts.slice(0, -2));
  for (const script of scripts.slice(-2)) await importing(box, script);
  const sizes = [];
  for (const { id } of await box.json("review")) {
    const { runs } = await box.json("show", id);
    sizes.push(Math.max(...runs.map(({ steps }) => steps.length)));
  }
  assertEquals(sizes.filter((size) => size < 10).length, procedures.length);
});

sandboxTest("like requests around a buried procedure do not take it over", async (box) => {
  const asked = (number) => {
    const task = longTask(number);
    const prompt = `Groom backlog: ${TOPICS[number]} ${
      ["", "margins", "timeouts", "plurals"][number]
    }`;
    return { ...task, events: task.events.with(0, prompt) };
  };
  await importing(box, longTask(0), asked(1), asked(2));
  const [{ id, title }] = await box.json("review");
  await importing(box, without(asked(3), "shop"));
  const shown = await box.json("show", id);
  assertEquals([shown.title, shown.runs.map(({ steps }) => steps.length)], [title, [4, 4, 4]]);
});
