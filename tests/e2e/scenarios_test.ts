import { assert, assertEquals } from "@std/assert";
import { readScript } from "../../scripts/evaluation/cut/script.ts";
import { feed, settle } from "../support/hooks.ts";
import { REPO, type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { type Call, payloads, transcript } from "../support/transcript.ts";

const FIELDS = { shell: "command", search: "pattern" };

function scriptsOf(name: string) {
  const text = Deno.readTextFileSync(`${REPO}/fixtures/scenarios/${name}.txt`);
  return readScript(text).map((turns, index) => ({
    id: `${name}${index}`,
    events: turns.flatMap((turn): (string | Call)[] => [
      turn.prompt,
      ...turn.steps.map(({ tool, kind, text, outcome }) => ({
        tool,
        input: { [FIELDS[kind] ?? "file_path"]: text },
        failed: outcome === "failed",
        output: outcome === "failed" ? "Exit code 1" : "",
      })),
    ]),
  }));
}

/** Plays a scenario through the hook, with no transcript. Gives the candidates, best first. */
async function play(box: Sandbox, name: string) {
  for (const script of scriptsOf(name)) await feed(box, payloads(script));
  await settle(box);
  const candidates = [];
  for (const { id } of await box.json("review", "--all")) {
    candidates.push(await box.json("show", id));
  }
  return candidates;
}

async function promptCounts(box: Sandbox, name: string) {
  const runs = (await play(box, name)).flatMap((candidate) => candidate.runs);
  return runs.map((run) => run.prompts.length).sort();
}

sandboxTest("a refinement stays one task", async (box) => {
  assertEquals(await promptCounts(box, "refinement"), [4]);
});

sandboxTest("a failure and its fix is kept, and not ranked last", async (box) => {
  const candidates = await play(box, "failure_and_fix");
  assertEquals(candidates.length, 3);
  const place = candidates.findIndex(({ runs }) => runs[0].prompts[0].includes("migrations"));
  assert(place === 0 || place === 1, `it came at ${place}`);
  assertEquals(candidates[place].runs[0].steps.map((step) => step.outcome), ["failed", "ok", "ok"]);
});

sandboxTest("two distinct tasks become two", async (box) => {
  const candidates = await play(box, "two_tasks");
  assertEquals(candidates.map(({ runs }) => runs[0].prompts.length).sort(), [1, 2]);
});

sandboxTest("exploring and then fixing stores the commands and the fix", async (box) => {
  const runs = (await play(box, "explore_then_fix")).flatMap((candidate) => candidate.runs);
  assertEquals(runs.map((run) => run.steps.map((step) => step.text)), [
    [
      "grep -rn exif media",
      "git log --oneline -5 -- media",
      "media/resize.py",
      "pytest",
      'git commit -am "Honour the orientation tag"',
    ],
  ]);
});

sandboxTest("an unfinished investigation banks nothing", async (box) => {
  assertEquals(await play(box, "unfinished"), []);
  const { runs, held } = await box.json("stats");
  assertEquals({ runs, held }, { runs: 0, held: 0 });
});

sandboxTest("a repeat counts twice", async (box) => {
  assertEquals((await play(box, "repeat")).map((candidate) => candidate.occurrences), [2]);
});

sandboxTest("a commit in mid-task does not cut", async (box) => {
  assertEquals(await promptCounts(box, "commit_in_mid_task"), [5]);
});

for (const name of ["german", "japanese"]) {
  sandboxTest(`a ${name} session is cut by its structure`, async (box) => {
    assertEquals(await promptCounts(box, name), [2, 2]);
  });
}

sandboxTest("cut --why gives the evidence for each verdict", async (box) => {
  const path = box.write("t.jsonl", transcript(scriptsOf("two_tasks")[0]));
  const text = await box.ok("cut", path, "--why");
  assert(/ {2}cut: .*(?:unrelated|had not come up|a new file)/.test(text), text);
  assert(/no cut: .*the prompt refers back/.test(text), text);
});
