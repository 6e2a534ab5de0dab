import { assertEquals, assertStringIncludes } from "@std/assert";
import { checkModels } from "../../../../src/model/ollama/fitness/check.ts";
import { statOf } from "../../../../src/system/files.ts";
import { chatReply, withOllama } from "../../../support/ollama.ts";
import { sandboxTest } from "../../../support/sandbox.ts";

const FINDS_NOTHING = { procedures: () => [], rules: () => [], title: () => "" };

function test(name, body) {
  sandboxTest(name, (box) =>
    withOllama(async (mock) => {
      mock.answers = { ...mock.answers, ...FINDS_NOTHING };
      await body(mock, () => checkModels(box.host, mock.settings, () => {}));
      assertEquals(statOf(box.root), null);
    }));
}

const scores = (results) =>
  results.filter(({ optional }) => !optional).map(({ fit, right }) => [fit, right]);

test("a model is fit with one mistake, and not with two", async (mock, check) => {
  mock.teach(1);
  assertEquals(scores(await check()), [[true, 7], [true, 8], [true, 8]]);
  mock.teach(2);
  const [cut] = await check();
  assertEquals(cut.text, "judge is not fit to cut: 6 of 8 right; false cuts: 1; missed cuts: 1.");
});

test("a model that always gives one answer scores half", async (mock, check) => {
  for (const yes of [true, false]) {
    mock.answers = {
      ...FINDS_NOTHING,
      new_task: () => yes,
      kind: () => yes ? "method" : "one-off",
    };
    let count = 0;
    mock.embed = () => yes ? [1] : Array.from({ length: 32 }).fill(0).with(count++, 1);
    const results = await check();
    assertEquals(scores(results), [[false, 4], [false, 4], [false, 4]]);
    assertStringIncludes(results[2].fix, yes ? "Raise match_floor" : "Lower match_floor");
  }
});

test("no verdict is neither fit nor unfit", async (mock, check) => {
  mock.teach();
  mock.intercept = ({ path }) => path === "/api/chat" ? chatReply("Yes!") : undefined;
  const results = await check();
  assertEquals(scores(results), [[null, 0], [null, 0], [true, 8]]);
  assertStringIncludes(results[1].text, "did not answer in the JSON");
});

test("a missing chat model is not held against the embedding model", async (mock, check) => {
  mock.teach();
  mock.models.shift();
  assertEquals(scores(await check()), [[null, 0], [null, 0], [true, 8]]);
});
