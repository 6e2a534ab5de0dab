import { assert, assertEquals, assertRejects } from "@std/assert";
import { NoVerdict } from "../../../../src/detect/engine.ts";
import { Client } from "../../../../src/model/ollama/server/client.ts";
import { Embedder } from "../../../../src/model/ollama/engine/embedder.ts";
import { VectorCache } from "../../../../src/model/ollama/engine/vector_cache.ts";
import { entriesOf } from "../../../../src/system/files.ts";
import { failure, MockOllama, withOllama } from "../../../support/ollama.ts";
import { Sandbox, sandboxTest } from "../../../support/sandbox.ts";

class Rig {
  warnings: string[] = [];
  constructor(readonly box: Sandbox, readonly mock: MockOllama) {}

  embedder(embed_model = "embedder") {
    const client = new Client({ ...this.mock.settings, embed_model });
    return new Embedder(client, new VectorCache(this.box.host), (text) => this.warnings.push(text));
  }

  get files() {
    const folder = `${this.box.root}/cache/embeddings`;
    return entriesOf(folder).map(({ name }) => `${folder}/${name}`);
  }

  refuse(bad: (text: string) => boolean, error: string) {
    this.mock.intercept = ({ body }) => body?.input?.some(bad) ? failure(500, error) : undefined;
  }
}

const test = (name: string, body: (rig: Rig, mock: MockOllama) => unknown) =>
  sandboxTest(name, (box) => withOllama((mock) => body(new Rig(box, mock), mock)));
const NAN = "failed to encode response: json: unsupported value: NaN";
const LONG = "the input length exceeds the context length";

test("embeddings are cached by model, weights and text", async (rig, mock) => {
  const first = await rig.embedder().embed(["one", "two", "one"]);
  assertEquals(await rig.embedder().embed(["one", "two", "one"]), first);
  await rig.embedder().embed(["two", "three"]);
  await rig.embedder("judge").embed(["one"]);
  mock.digest = "b2";
  await rig.embedder().embed(["two"]);
  const inputs = mock.sent("embed").map(({ input }) => input);
  assertEquals(inputs, [["one", "two"], ["three"], ["one"], ["two"]]);
});

test("a damaged cache file is embedded again", async (rig) => {
  const whole = await rig.embedder().embed(["one two three"]);
  for (const size of [0, 7, 16]) {
    Deno.truncateSync(rig.files[0], size);
    assertEquals(await rig.embedder().embed(["one two three"]), whole);
  }
});

test("the cache is bounded, and keeps what was used last", (rig) => {
  const cache = new VectorCache(rig.box.host, 10);
  for (let key = 0; key < 10; key++) cache.write(`${key}`, Float32Array.of(1));
  for (const file of rig.files) Deno.utimeSync(file, 1000, 1000);
  cache.read("9");
  for (let key = 10; key < 16; key++) cache.write(`${key}`, Float32Array.of(1));
  assert(rig.files.length <= 10);
  assertEquals([cache.read("9"), cache.read("15")], [Float32Array.of(1), Float32Array.of(1)]);
});

test("a text refused as too long is shortened until it fits", async (rig) => {
  rig.refuse((text) => text.length > 300, LONG);
  const vectors = await rig.embedder().embed(["short", "long ".repeat(400)]);
  assertEquals(vectors.map(Boolean), [true, true]);
});

test("shortening stops after a few tries", async (rig, mock) => {
  rig.refuse((text) => text.startsWith("long"), LONG);
  assertEquals(await rig.embedder().embed(["long ".repeat(400)]), [null]);
  assertEquals(mock.sent("embed").length, 11);
});

test("a NaN costs one text its vector, is reported, and is not tried again", async (rig, mock) => {
  rig.refuse((text) => text === "bad", NAN);
  const embedder = rig.embedder();
  assertEquals((await embedder.embed(["one", "bad", "two"])).map(Boolean), [true, false, true]);
  const requests = mock.requests.length;
  assertEquals(await embedder.embed(["bad"]), [null]);
  assertEquals([mock.requests.length, rig.files.length, rig.warnings.length], [requests, 2, 1]);
});

test(
  "a model that can embed nothing gives no verdict, and nothing is stored",
  async (rig, mock) => {
    for (const vector of [[], [0, 0], [1, null], ["1"], "vector"]) {
      mock.embed = () => vector;
      await assertRejects(() => rig.embedder().embed(["one", "two"]), NoVerdict, "embed_model");
    }
    rig.refuse(() => true, NAN);
    await assertRejects(() => rig.embedder().embed(["one"]), NoVerdict, "no usable embeddings");
    mock.intercept = ({ body }) => body && Response.json({ embeddings: [[1]] });
    await assertRejects(() => rig.embedder().embed(["one", "two"]), NoVerdict, "for each text");
    assertEquals(rig.files, []);
  },
);
