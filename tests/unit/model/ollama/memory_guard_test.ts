import { assert, assertEquals, assertRejects } from "@std/assert";
import { NoVerdict } from "../../../../src/detect/engine.ts";
import { Client } from "../../../../src/model/ollama/server/client.ts";
import {
  freeInMeminfo,
  freeInVmStat,
  freeMemory,
} from "../../../../src/model/ollama/server/free_memory.ts";
import { memoryNeed } from "../../../../src/model/ollama/server/memory_guard.ts";
import { failure, ollamaTest } from "../../../support/ollama.ts";

const REQUEST = { messages: [{ role: "user", content: "" }], format: { properties: {} } };

/** The chat model needs 7 GB, and the embedding model 1.4 GB. */
function clientWith(mock, machine, settings = {}) {
  mock.sizes = { "judge:latest": 5e9, "embedder:latest": 1e9 };
  return new Client({ ...mock.settings, memory_reserve_gb: 2, ...settings }, {
    now: () => machine.now ?? 0,
    freeMemory: () => Promise.resolve(machine.free),
  });
}

ollamaTest("a model loads only if the reserve stays free", async (mock) => {
  const tight = clientWith(mock, { free: 10.3e9 });
  await assertRejects(() => tight.chat(REQUEST), NoVerdict, "8.4 GB of the 10.3 GB");
  await assertRejects(() => clientWith(mock, { free: 3.3e9 }).embed(["a"]), NoVerdict, "1.4 GB");
  assertEquals([mock.sent("chat"), mock.sent("embed")], [[], []]);
  await tight.embed(["a"]);
  await clientWith(mock, { free: 10.5e9 }).chat(REQUEST);
});

ollamaTest("a model that is loaded needs no more memory", async (mock) => {
  mock.loaded = ["judge:latest"];
  await clientWith(mock, { free: 3.5e9 }).chat(REQUEST);
  await assertRejects(() => clientWith(mock, { free: 0 }).chat(REQUEST), NoVerdict, "embedder");
  mock.loaded.push("embedder:latest");
  await clientWith(mock, { free: 0 }).chat(REQUEST);
});

ollamaTest("memory is looked at once a minute", async (mock) => {
  const machine = { free: 1e9, now: 0 };
  const client = clientWith(mock, machine);
  await assertRejects(() => client.chat(REQUEST), NoVerdict);
  machine.free = 20e9;
  await assertRejects(() => client.chat(REQUEST), NoVerdict);
  machine.now = 60_000;
  await client.chat(REQUEST);
  await client.chat(REQUEST);
  assertEquals(mock.sent("ps").length, 2);
});

ollamaTest("a reserve of 0, unknown memory and a cloud model pass", async (mock) => {
  await clientWith(mock, { free: 0 }, { memory_reserve_gb: 0 }).chat(REQUEST);
  await clientWith(mock, { free: null }).chat(REQUEST);
  const models = [{ name: "judge", size: 384, remote_host: "elsewhere" }];
  mock.intercept = ({ path }) => path === "/api/tags" ? Response.json({ models }) : undefined;
  await clientWith(mock, { free: 0 }).chat(REQUEST);
  assertEquals(mock.sent("chat").length, 3);
});

ollamaTest("a server on another machine is not held to this one's memory", async (mock) => {
  const realFetch = fetch;
  globalThis.fetch = (url, init) => realFetch(mock.url + new URL(url).pathname, init);
  try {
    await clientWith(mock, { free: 0 }, { ollama: "models.invalid" }).chat(REQUEST);
  } finally {
    globalThis.fetch = realFetch;
  }
  assertEquals(mock.requests.map(({ path }) => path), ["/api/chat"]);
});

ollamaTest("a server without ps and show is still guarded", async (mock) => {
  mock.intercept = ({ path }) => /ps|show/.test(path) ? failure(404, "not found") : undefined;
  await assertRejects(() => clientWith(mock, { free: 1e9 }).chat(REQUEST), NoVerdict, "8.4 GB");
  await clientWith(mock, { free: 20e9 }).chat(REQUEST);
});

Deno.test("the need counts the cache of the window in use", () => {
  const shape = {
    "general.architecture": "x",
    "x.block_count": 10,
    "x.context_length": 131072,
    "x.embedding_length": 1024,
    "x.attention.head_count": 16,
    "x.attention.head_count_kv": 4,
  };
  const need = (more) =>
    memoryNeed(1e9, { capabilities: ["completion"], shape: { ...shape, ...more } });
  assertEquals(need({}), 1e9 + 80 * 2 ** 20);
  assertEquals(need({ "x.attention.key_length": 128 }), 1e9 + 160 * 2 ** 20);
  assertEquals(need({ "x.context_length": 2048 }), 1e9 + 20 * 2 ** 20);
  assertEquals(need({ "x.attention.head_count_kv": null }), 1.4e9);
});

Deno.test("free memory is read on Linux and on macOS", async () => {
  assertEquals(freeInMeminfo("MemFree:      10 kB\nMemAvailable:    2000 kB\n"), 2_048_000);
  const vmStat = `Mach Virtual Memory Statistics: (page size of 16384 bytes)
Pages free:                                 100.
Pages active:                              7000.
Pages inactive:                              20.
Pages speculative:                            3.
Pages wired down:                          5000.
`;
  assertEquals(freeInVmStat(vmStat), 123 * 16384);
  assertEquals([freeInMeminfo("MemFree: 10 kB"), freeInVmStat("")], [null, null]);
  const free = await freeMemory();
  assert(free > 1e6 && free <= Deno.systemMemoryInfo().total);
});
