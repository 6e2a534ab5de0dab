import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { parseAddress } from "../../../../src/model/ollama/server/address.ts";
import {
  whenMissing,
  whenUnauthorized,
  whenUnreachable,
} from "../../../../src/model/ollama/server/advice.ts";
import { floorOf, sameModel } from "../../../../src/model/ollama/known_models.ts";

Deno.test("an address gets its missing scheme and port, and a wildcard means loopback", () => {
  const cases = {
    "": "http://127.0.0.1:11434",
    "localhost": "http://localhost:11434",
    "127.0.0.1:11434": "http://127.0.0.1:11434",
    "0.0.0.0": "http://127.0.0.1:11434",
    "http://0.0.0.0:8080/": "http://127.0.0.1:8080",
    ":9000": "http://127.0.0.1:9000",
    "::": "http://[::1]:11434",
    "[::]:9000": "http://[::1]:9000",
    "::1": "http://[::1]:11434",
    ' "localhost:80" ': "http://localhost",
    "box.example/llm/": "http://box.example:11434/llm",
    "https://box.example": "https://box.example",
  };
  for (const [raw, url] of Object.entries(cases)) assertEquals(parseAddress(raw)?.url, url, raw);
});

Deno.test("a text that is no HTTP address is refused", () => {
  for (const raw of ["two words", "localhost:99999", "localhost:port", "ftp://box", "http://"]) {
    assertEquals(parseAddress(raw), null, raw);
  }
});

Deno.test("credentials move from the address to a header", () => {
  assertEquals(parseAddress(["https://dev", "p%40ss@box.example"].join(":")), {
    url: "https://box.example",
    headers: { Authorization: `Basic ${btoa("dev:p@ss")}` },
    loopback: false,
  });
});

Deno.test("model names compare as Ollama compares them", () => {
  assertEquals(sameModel("Judge:latest", "judge"), true);
  assertEquals(sameModel("judge:4b", "judge"), false);
});

Deno.test("a model's floor ignores its tag, and an unknown model gets a stricter one", () => {
  assertEquals(floorOf({ embed_model: "library/all-minilm:l6-v2" }), 0.8);
  assertEquals(floorOf({ embed_model: "unheard-of" }), 0.93);
});

Deno.test("Ollama's own service is reached over HTTPS, and alone is sent the API key", () => {
  assertEquals(parseAddress(" ollama.com", "k"), {
    url: "https://ollama.com",
    headers: { Authorization: "Bearer k" },
    loopback: false,
  });
  for (const raw of ["http://ollama.com", "https://ollama.com.example", "localhost"]) {
    assertEquals(parseAddress(raw, "k")?.headers, {}, raw);
  }
});

Deno.test("nobody is told to start Ollama's own service, or to pull into it", () => {
  const cloud = parseAddress("ollama.com")!;
  assertStringIncludes(whenUnauthorized(cloud, "unauthorized"), "OLLAMA_API_KEY");
  assertFalse(/ollama (?:serve|pull)/.test(whenUnreachable(cloud) + whenMissing(cloud, ["a"])));
});
