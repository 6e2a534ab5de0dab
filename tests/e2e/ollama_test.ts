import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { chatReply, type Intercept, MockOllama, withOllama } from "../support/ollama.ts";
import { Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bash, payloads, release, type Script, transcript } from "../support/transcript.ts";

function test(name: string, body: (box: Sandbox, mock: MockOllama) => unknown) {
  sandboxTest(name, (box) =>
    withOllama((mock) => {
      Object.assign(box.env, mock.env);
      return body(box, mock);
    }));
}

function twoTasks(id: string): Script {
  const deploy = ["Next, deploy to staging", bash("docker build ."), bash("helm upgrade shop .")];
  return { id, events: [...release(id, "1.0.0").events, ...deploy] };
}

function history(box: Sandbox, ...scripts: Script[]) {
  for (const script of scripts) box.write(`history/${script.id}.jsonl`, transcript(script));
  return `${box.home}/history`;
}

async function counts(box: Sandbox) {
  const { candidates, runs, held } = await box.json("stats");
  return { candidates, runs, held };
}

test("the first import picks ollama, which cuts, names and matches", async (box, mock) => {
  mock.teach();
  delete box.env.SKILL_LEDGER_ENGINE;
  box.env.OLLAMA_HOST = mock.url.replace("http://127.0.0.1", "0.0.0.0");
  delete box.env.SKILL_LEDGER_OLLAMA;
  const folder = history(box, twoTasks("a"), release("b", "1.1.0"), release("c", "2.0.0"));
  assertStringIncludes((await box.run(["import", folder])).stderr, "Using the ollama engine");
  assertEquals(await counts(box), { candidates: 2, runs: 4, held: 0 });
  const [ready] = await box.json("review");
  assertEquals(ready.occurrences, 3);
  assertStringIncludes(ready.title, "Model: Release");
  assertEquals(new Set(mock.sent("chat").map(({ options }) => options.num_ctx)).size, 1);
  await box.assertClean();
});

const FAULTS: Record<string, (mock: MockOllama) => Intercept> = {
  "hangs": (mock) => mock.hang,
  "talks nonsense": () => ({ path }) => path === "/api/chat" ? chatReply("No idea.") : undefined,
  "cannot embed": () => ({ path }) =>
    path === "/api/embed" ? new Response("Bad gateway", { status: 502 }) : undefined,
};

for (const [fault, intercept] of Object.entries(FAULTS)) {
  test(`a session is held while Ollama ${fault}, and later banked whole`, async (box, mock) => {
    mock.intercept = intercept(mock);
    const env = { SKILL_LEDGER_OLLAMA_TIMEOUT: "1" };
    const { stdout } = await box.run(["import", history(box, twoTasks("a")), "--json"], { env });
    assert(JSON.parse(stdout));
    assertEquals(await counts(box), { candidates: 0, runs: 0, held: 1 });
    mock.intercept = () => {};
    await box.ok("fold-pending", "--now");
    assertEquals(await counts(box), { candidates: 2, runs: 2, held: 0 });
  });
}

test("a hooked session waits for a server that is down", async (box, mock) => {
  const down = new MockOllama();
  await down.close();
  box.env.SKILL_LEDGER_OLLAMA = down.url;
  for (const stdin of payloads(twoTasks("a"))) await box.run(["hook"], { stdin });
  await box.run(["fold-pending", "--now"]);
  assertEquals(await counts(box), { candidates: 0, runs: 0, held: 1 });
  assertStringIncludes((await box.run(["doctor"])).stdout, "ollama serve");
  box.env.SKILL_LEDGER_OLLAMA = mock.url;
  await box.ok("fold-pending", "--now");
  assertEquals(await counts(box), { candidates: 2, runs: 2, held: 0 });
});

test("a large import waits out two timeouts, and names the limit", async (box, mock) => {
  mock.intercept = mock.hang;
  const scripts = Array.from({ length: 200 }, (_, index) => twoTasks(`s${index}`));
  const env = { SKILL_LEDGER_OLLAMA_TIMEOUT: "0.5" };
  const { stdout, stderr } = await box.run(["import", history(box, ...scripts)], { env });
  assertStringIncludes(stdout + stderr, "within 0.5 s");
  assertEquals(mock.requests.length, 2);
  assertEquals((await counts(box)).held, 200);
});

test("sift has no opinion and parks nothing until the model answers", async (box, mock) => {
  await box.ok("import", history(box, release("a", "1.0.0")));
  const state = async () => {
    const [{ status, hint }] = await box.json("review", "--all");
    return [status, hint];
  };
  mock.intercept = () => chatReply("one-off, I think");
  const { stdout } = await box.run(["sift", "--park", "--apply"]);
  assertStringIncludes(stdout.toLowerCase(), "no opinion");
  assertEquals(await state(), ["candidate", null]);
  mock.intercept = () => {};
  mock.answers.kind = () => "one-off";
  await box.ok("sift", "--park", "--apply");
  assertEquals(await state(), ["one-off", "one-off"]);
});

test(
  "no secret reaches the model, and no request reaches a proxy",
  (box, mock) =>
    withOllama(async (proxy) => {
      box.env.HTTP_PROXY = proxy.url;
      const secret = ["tulip", "42"].join("");
      const script = twoTasks("a");
      script.events.push(`Use PGPASSWORD=${secret}`, bash(`PGPASSWORD=${secret} psql -f up.sql`));
      await box.ok("import", history(box, script));
      const sent = JSON.stringify(mock.requests);
      assertStringIncludes(sent, "psql");
      assertFalse(sent.includes(secret));
      assertEquals(proxy.requests, []);
    }),
);
