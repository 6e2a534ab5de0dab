import { assertEquals, assertFalse, assertRejects, assertStringIncludes } from "@std/assert";
import { chooseEngine } from "../../../../src/capture/choose_engine.ts";
import { type Engine, NoVerdict, type RunToMatch } from "../../../../src/detect/engine.ts";
import { profileOf } from "../../../../src/detect/match/profile.ts";
import { ollamaEngine } from "../../../../src/model/ollama/engine/engine.ts";
import type { Run, Work } from "../../../../src/session/run.ts";
import type { Session, Turn } from "../../../../src/session/types.ts";
import { readSettings } from "../../../../src/system/settings.ts";
import { chatReply, failure, MockOllama, section, withOllama } from "../../../support/ollama.ts";
import { Sandbox, sandboxTest } from "../../../support/sandbox.ts";

function test(name: string, body: (engine: Engine, mock: MockOllama, box: Sandbox) => unknown) {
  sandboxTest(
    name,
    (box) => withOllama((mock) => body(ollamaEngine(box.host, mock.settings, () => {}), mock, box)),
  );
}

const turn = (prompt: string, ...commands: string[]): Turn => ({
  prompt,
  origin: "typed",
  reply: "",
  steps: commands.map((text) => ({ id: text, tool: "Bash", kind: "shell", text, outcome: "ok" })),
});
const session = (...turns: Turn[]) => ({ turns }) as Session;
const work = (...turns: Turn[]) => ({ kind: "run", turns }) as Run;
const known = (id: string, run: Work): RunToMatch => ({
  id,
  profile: profileOf(run),
  load: () => run,
});
const RELEASE = ["npm version patch", "git tag v1", "npm publish"];

async function matchesOf(engine: Engine, run: RunToMatch, others: RunToMatch[]) {
  return (await engine.matcher(others).find(run)).map(({ id }) => id);
}

test("each gap is one question, about the task since the last cut", async (engine, mock) => {
  const gaps = await engine.cut(session(
    turn("Release", ...RELEASE),
    turn("Next, deploy", "make a", "make b", "make c", "make d"),
    { ...turn("Next time ask first"), origin: "refusal" },
    turn("Try again", "make deploy"),
  ));
  assertEquals(gaps.map(({ turn, cut }) => [turn, cut]), [[1, true], [2, false], [3, false]]);
  const prompts = mock.sent("chat").map(({ messages }) => messages[0].content);
  assertEquals(prompts.map((prompt) => section(prompt, "asked for")), [
    ["Release"],
    ["Next, deploy", "Next time ask first"],
  ]);
  assertEquals(section(prompts[0], "first steps"), [
    "Bash: make a",
    "Bash: make b",
    "Bash: make c",
  ]);
});

test("one gap without a verdict leaves the session without any", async (engine, mock) => {
  mock.intercept = () => mock.requests.length > 1 ? chatReply("no") : undefined;
  await assertRejects(
    () => engine.cut(session(turn("a"), turn("b"), turn("c"))),
    NoVerdict,
    "JSON",
  );
});

test(
  "a title is one clean line, and an empty one gives way to the request",
  async (engine, mock) => {
    const run = work(turn("Release the package", ...RELEASE));
    mock.answers.title = () => `\x1b[31mRelease\nthe ${"x".repeat(200)}`;
    assertEquals(await engine.title(run), `Release the ${"x".repeat(67)}…`);
    for (const title of ["", " ... ", "The name"]) {
      mock.answers.title = () => title;
      assertEquals(await engine.title(run), "Release the package");
    }
    mock.answers.title = () => 7;
    await assertRejects(() => engine.title(run), NoVerdict);
  },
);

test("sift gives the model's hint, or no opinion and the reason", async (engine, mock) => {
  const run = work(turn("Release", ...RELEASE));
  for (const [kind, hint] of [["method", "method"], ["one-off", "one-off"], ["maybe", null]]) {
    mock.answers.kind = () => kind;
    assertEquals((await engine.sift(run)).hint, hint);
  }
  await mock.close();
  const opinion = await engine.sift(run);
  assertEquals(opinion.hint, null);
  assertStringIncludes(opinion.why, "Cannot reach Ollama");
  await assertRejects(() => engine.prepare([known("a", run)]), NoVerdict);
});

test("embeddings decide a match, best first and alike in both directions", async (engine, mock) => {
  const angles = { ship: 0, publish: 0.3, release: 0.1, sandwich: 1 };
  mock.embed = (text) => {
    const [, angle] = Object.entries(angles).find(([word]) => text.includes(`${word} it`))!;
    return [5 * Math.cos(angle), 5 * Math.sin(angle)];
  };
  const runs = Object.keys(angles).map((word) => known(word, work(turn(`${word} it`, ...RELEASE))));
  await engine.prepare(runs);
  const found = [];
  for (const run of runs) found.push(await matchesOf(engine, run, runs));
  assertEquals(found, [["release", "publish"], ["release", "ship"], ["ship", "publish"], []]);
  assertEquals(mock.sent("embed").length, 1);
});

test("match_floor outranks the model's own floor", async (_, mock, box) => {
  mock.embed = (text) => text.includes("Ship") ? [1, 0] : [0.8, 0.6];
  const [one, other] = ["Ship", "Publish"].map((word) => known(word, work(turn(word, ...RELEASE))));
  for (const [match_floor, found] of [[undefined, []], [0.89, ["Publish"]], [0.91, []]]) {
    const engine = ollamaEngine(box.host, { ...mock.settings, match_floor }, () => {});
    assertEquals(await matchesOf(engine, one, [other]), found);
  }
});

test("without the builtin rules' evidence, a match needs the whole floor", async (_, mock, box) => {
  mock.embed = (text) => text.includes("Review") ? [1, 0] : [0.8, 0.6];
  const [one, other] = ["Review the branch for security flaws", "Prüfe den Zweig auf Lücken"]
    .map((prompt, index) => known(`${index}`, { kind: "sighting", turns: [turn(prompt, "ls")] }));
  for (const [match_floor, found] of [[0.79, ["1"]], [0.81, []]]) {
    const engine = ollamaEngine(box.host, { ...mock.settings, match_floor }, () => {});
    assertEquals(await matchesOf(engine, one, [other]), found);
  }
});

test("a chat model is not used to embed", async (engine, mock) => {
  mock.details.embedder = { capabilities: ["completion"] };
  const run = known("a", work(turn("Release", ...RELEASE)));
  await assertRejects(() => engine.prepare([run]), NoVerdict, "is a chat model");
  assertEquals(mock.sent("embed"), []);
});

test("equal embeddings do not join different work, or bare replies", async (engine, mock) => {
  mock.embed = () => [1, 0];
  const prompt = "Bring the staging cluster up to date with the main branch";
  const run = known("a", work(turn(prompt, "helm upgrade shop .", "git push origin main")));
  const never = (id: string, ...commands: string[]) => ({
    ...known(id, work(turn(prompt, ...commands))),
    load(): Work {
      throw new Error("A run that the guards rule out need not be read");
    },
  });
  const others = [
    known("same", work(turn("Roll out", "helm upgrade shop .", "git push origin main"))),
    never("other", "terraform apply", "npm publish"),
    never("forced", "helm upgrade shop .", "git push --force origin main"),
  ];
  assertEquals(await matchesOf(engine, run, others), ["same"]);
  const bare = (id: string) => known(id, { kind: "sighting", turns: [turn("yes", "ls")] });
  assertEquals(await matchesOf(engine, bare("a"), [bare("b")]), []);
});

test("requests that share no word and no step match by meaning", async (engine, mock) => {
  mock.embed = () => [1, 0];
  const [english, german] = [
    "Review the branch for security flaws and missing migrations",
    "Prüfe den Zweig auf Sicherheitslücken und fehlende Datenbankänderungen",
  ].map((prompt, index) => known(`${index}`, { kind: "sighting", turns: [turn(prompt, "ls")] }));
  assertEquals(await matchesOf(engine, english, [german]), ["1"]);
});

test("a run without a vector matches nothing, in either direction", async (engine, mock) => {
  mock.intercept = ({ body }) =>
    body?.input?.join().includes("Cursed") ? failure(500, "unsupported value: NaN") : undefined;
  const runs = ["Cursed", "Release", "Release"]
    .map((prompt, index) => known(`${index}`, work(turn(prompt, ...RELEASE))));
  assertEquals(await matchesOf(engine, runs[0], runs), []);
  assertEquals(await matchesOf(engine, runs[1], runs), ["2"]);
});

async function choose(box: Sandbox, mock: MockOllama) {
  delete box.env.SKILL_LEDGER_ENGINE;
  const told: string[] = [];
  const settings = readSettings(box.host, mock.settings);
  const { name } = await chooseEngine(box.host, settings, (text) => told.push(text));
  return { name, told: told.join() };
}

test("the first use picks ollama, says so, and keeps it when it is down", async (_, mock, box) => {
  mock.teach();
  assertStringIncludes((await choose(box, mock)).told, "Using the ollama engine");
  await mock.close();
  assertEquals(await choose(box, mock), { name: "ollama", told: "" });
});

test("the first use picks builtin at the first job that a model fails", async (_, mock, box) => {
  mock.teach(2);
  const { name, told } = await choose(box, mock);
  assertStringIncludes(told, "since judge is not fit to cut: 6 of 8");
  assertEquals([name, mock.sent("chat").length], ["builtin", 8]);
});

test("the first use picks builtin when a model is missing, and keeps it", async (_, mock, box) => {
  mock.models.pop();
  assertStringIncludes((await choose(box, mock)).told, "lacks embedder");
  mock.models.push("embedder:latest");
  mock.requests = [];
  assertEquals(await choose(box, mock), { name: "builtin", told: "" });
  assertFalse(mock.requests.length);
});
