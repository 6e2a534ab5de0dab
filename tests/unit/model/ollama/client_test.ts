import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { NoVerdict } from "../../../../src/detect/engine.ts";
import { Client } from "../../../../src/model/ollama/server/client.ts";
import { probeOllama } from "../../../../src/model/ollama/server/probe.ts";
import { failure, ollamaTest, withOllama } from "../../../support/ollama.ts";

ollamaTest("a reply that never comes fails with the configured timeout named", async (mock) => {
  mock.intercept = mock.hang;
  const client = new Client({ ...mock.settings, ollama_timeout: 0.05 });
  await assertRejects(
    () => client.embed(["a"]),
    NoVerdict,
    "within 0.05 s; raise the ollama_timeout",
  );
});

ollamaTest("the timeout also covers a reply that stops halfway", async (mock) => {
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(new TextEncoder().encode('{"embeddings":'));
    },
  });
  mock.intercept = () => new Response(body);
  const client = new Client({ ...mock.settings, ollama_timeout: 0.2 });
  await assertRejects(() => client.embed(["a"]), NoVerdict, "within 0.2 s");
});

ollamaTest("a slow reply is awaited, however large the timeout", async (mock) => {
  mock.intercept = () => new Promise((resolve) => setTimeout(resolve, 100));
  const client = new Client({ ...mock.settings, ollama_timeout: 1e9 });
  assertEquals((await client.embed(["a"])).length, 1);
});

ollamaTest("a dead server is asked twice, then left alone until the pause ends", async (mock) => {
  let now = 0;
  mock.intercept = ({ path }) => path === "/api/embed" ? failure(500, "runner died") : undefined;
  const client = new Client(mock.settings, { now: () => now });
  await assertRejects(() => client.embed(["a"]), NoVerdict);
  await client.models();
  for (let count = 0; count < 50; count++) {
    await assertRejects(() => client.embed(["a"]), NoVerdict, "runner died");
  }
  assertEquals(mock.sent("embed").length, 2);
  mock.intercept = () => {};
  now = 301_000;
  assertEquals((await client.embed(["a"])).length, 1);
});

ollamaTest("single failures between answers start no pause", async (mock) => {
  mock.intercept = () => mock.requests.length % 2 ? failure(503, "busy") : undefined;
  const client = new Client(mock.settings);
  for (let count = 0; count < 3; count++) {
    await assertRejects(() => client.embed(["a"]), NoVerdict, "busy");
    assertEquals((await client.embed(["a"])).length, 1);
  }
});

ollamaTest("a missing model is named with the command that gets it", async (mock) => {
  mock.models = [];
  const client = new Client(mock.settings);
  await assertRejects(() => client.embed(["a"]), NoVerdict, "`ollama pull embedder`");
});

ollamaTest("text is not sent on to where a redirect points", (mock) =>
  withOllama(async (other) => {
    mock.intercept = () => Response.redirect(`${other.url}/api/embed`, 307);
    await assertRejects(() => new Client(mock.settings).embed(["a"]), NoVerdict);
    assertEquals(other.requests, []);
  }));

ollamaTest("the probe lists what is missing, and loads no model", async (mock) => {
  assertEquals(await probeOllama(mock.settings), {
    url: mock.url,
    reachable: true,
    local_model: "judge",
    embed_model: "embedder",
    missing: [],
  });
  mock.models = ["judge:4b", "embedder:latest"];
  const probe = await probeOllama(mock.settings);
  assertEquals([probe.reachable, probe.missing], [true, ["judge"]]);
  assertStringIncludes(probe.problem!, "`ollama pull judge`");
  assertEquals(mock.requests.map(({ path }) => path), ["/api/tags", "/api/tags"]);
});

ollamaTest("the probe reports another program, a bad address and a closed port", async (mock) => {
  const problem = async (ollama = mock.url) => {
    const probe = await probeOllama({ ...mock.settings, ollama });
    assertEquals(probe.reachable, false);
    return probe.problem!;
  };
  for (const body of ["<html>Welcome</html>", "null", "{}", ""]) {
    mock.intercept = () => new Response(body);
    assertStringIncludes(await problem(), "does not answer as Ollama does");
  }
  assertStringIncludes(await problem("two words"), "is not an address");
  await mock.close();
  assertStringIncludes(await problem(), "ollama serve");
});
