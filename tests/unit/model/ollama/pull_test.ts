import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { offerModels } from "../../../../src/cli/offer_models.ts";
import { Terminal } from "../../../../src/cli/print/terminal.ts";
import { pullModel } from "../../../../src/model/ollama/server/pull.ts";
import { UserError } from "../../../../src/system/errors.ts";
import { failure, lines, MockOllama, ollamaTest, withOllama } from "../../../support/ollama.ts";
import { sandboxTest } from "../../../support/sandbox.ts";

ollamaTest("a pull reports its share of the bytes", async (mock) => {
  const seen = [];
  await pullModel(mock.settings, "big", (text) => seen.push(text.replace("Pulling big: ", "")));
  assertEquals(seen, ["pulling manifest", "0% of 2.0 GB", "25% of 2.0 GB", "100% of 2.0 GB"]);
});

ollamaTest("a pull that keeps moving outlasts the timeout, in pieces of any size", async (mock) => {
  async function* drip() {
    for (const piece of `{"status":"pulling manifest"}\n{"status":"success"}`.match(/[^]{1,4}/g)) {
      await new Promise((resolve) => setTimeout(resolve, 120));
      yield new TextEncoder().encode(piece);
    }
  }
  mock.intercept = () => new Response(ReadableStream.from(drip()));
  const seen = [];
  await pullModel({ ...mock.settings, ollama_timeout: 1 }, "big", (text) => seen.push(text));
  assertEquals(seen, ["Pulling big: pulling manifest"]);
});

const FAULTS = {
  "file does not exist": () => () => lines({ status: "pulling" }, { error: "file does not exist" }),
  "ended early": () => () => lines({ status: "pulling manifest" }, null),
  "invalid model name": () => () => failure(400, "invalid model name"),
  "does not answer as Ollama does": () => () => new Response("<html>"),
  "within 0.5 s": (mock) => mock.hang,
};

for (const [cause, intercept] of Object.entries(FAULTS)) {
  ollamaTest(`a failed pull gives cause and fix: ${cause}`, async (mock) => {
    mock.intercept = intercept(mock);
    const settings = { ...mock.settings, ollama_timeout: cause.includes("within") ? 0.5 : 20 };
    const error = await assertRejects(() => pullModel(settings, "big", () => {}), UserError, cause);
    assertStringIncludes(error.message, "ollama pull big");
  });
}

function offerTest(name, body) {
  sandboxTest(name, (box) =>
    withOllama((mock) => {
      mock.models = [];
      Object.assign(box.env, mock.env);
      return body(box, mock, async (...flags) => {
        const said = { out: "", err: "" };
        const stream = (name) => ({ write: (text) => said[name] += text, isTerminal: false });
        const term = new Terminal(stream("out"), stream("err"), {});
        await offerModels({ args: { has: (flag) => flags.includes(flag) }, host: box.host, term });
        return said;
      });
    }));
}

offerTest(
  "install names the missing models, and pulls only with --apply",
  async (_, mock, offer) => {
    assertStringIncludes((await offer()).out, "lacks judge and embedder");
    assertEquals(mock.models, []);
    assertEquals((await offer("apply")).out, "Pulled judge\nPulled embedder\n");
    assertEquals(await offer("apply"), { out: "", err: "" });
    assertEquals(mock.models, ["judge", "embedder"]);
  },
);

offerTest("a failed pull is a warning, and --json keeps stdout", async (_, mock, offer) => {
  mock.intercept = ({ body }) => body?.model === "judge" ? lines({ error: "no space" }) : undefined;
  const { out, err } = await offer("apply", "json");
  assertEquals([out, mock.models], ["", ["embedder"]]);
  assertStringIncludes(err, 'warning: Cannot pull judge. Ollama said "no space"');
});

offerTest(
  "install offers nothing when declined, builtin or unanswered",
  async (box, mock, offer) => {
    const silence = { out: "", err: "" };
    assertEquals(await offer("apply", "no-models"), silence);
    assertEquals(await offer("apply", "remove"), silence);
    box.env.SKILL_LEDGER_ENGINE = "builtin";
    assertEquals(await offer("apply"), silence);
    const down = new MockOllama();
    await down.close();
    Object.assign(box.env, down.env);
    assertEquals(await offer("apply"), silence);
    assertEquals(mock.requests, []);
  },
);
