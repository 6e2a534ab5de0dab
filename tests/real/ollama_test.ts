/**
 * The binary against a real Ollama. The chat model is too small to be right, so nothing here
 * depends on what it answers, only on its answers being obtained, checked and kept.
 */
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { TooLong } from "../../src/model/errors.ts";
import { ollamaModel } from "../../src/model/ollama/model.ts";
import { askShort } from "../../src/model/short_question.ts";
import { Client } from "../../src/model/ollama/server/client.ts";
import { memoryNeed } from "../../src/model/ollama/server/memory_guard.ts";
import { CONTEXT_TOKENS } from "../../src/model/ollama/known_models.ts";
import { objectOf } from "../../src/model/schema.ts";
import { skillProblems } from "../../src/skill/document/read.ts";
import { OllamaServer } from "../support/ollama_server.ts";
import { provide } from "../support/real.ts";
import { Sandbox } from "../support/sandbox.ts";
import { bash, payloads, release, transcript } from "../support/transcript.ts";

const folder = await provide("ollama");
const MODELS = { local_model: "smollm2:135m", embed_model: "all-minilm" };

const RELEASES = [
  release("a", "1.0.0", "Release version 1.0.0 of the package"),
  release("b", "1.1.0", "Publish a new release of the package, 1.1.0"),
  release("c", "2.0.0", "Release the package as 2.0.0"),
];
const TWO_PROMPTS = {
  id: "d",
  events: [
    "Deploy the shop to staging",
    bash("docker build -t shop ."),
    bash("helm upgrade shop charts/shop"),
    "Now restore last night's backup into the test database",
    bash("dropdb shop_test"),
    bash("pg_restore --create nightly.dump"),
  ],
};

async function counts(box: Sandbox) {
  const { runs, held } = await box.json("stats");
  return { runs, held };
}

const STEPS = {
  async "a session is held while a model is missing, and the fix is named"(box) {
    for (const script of RELEASES) box.write(`history/${script.id}.jsonl`, transcript(script));
    const env = { SKILL_LEDGER_LOCAL_MODEL: "absent" };
    const { stdout, stderr } = await box.run(["import", "history/a.jsonl"], { env });
    assertStringIncludes(stdout + stderr, "ollama pull absent");
    assertEquals(await counts(box), { runs: 0, held: 1 });
  },

  async "no model is loaded while memory is short"(box, server) {
    const env = { SKILL_LEDGER_MEMORY_RESERVE_GB: "100000" };
    const { stdout, stderr } = await box.run(["import", "history"], { env });
    assertStringIncludes(stdout + stderr, "memory_reserve_gb");
    assertEquals(await counts(box), { runs: 0, held: 3 });
    assertEquals((await server.get("ps")).models, []);
  },

  async "the held sessions fold into one candidate, matched by embeddings"(box) {
    await box.ok("fold-pending", "--now");
    assertEquals(await counts(box), { runs: 3, held: 0 });
    const [candidate, ...others] = await box.json("review", "--all");
    assertEquals([candidate.occurrences, others], [3, []]);
    assertStringIncludes(await box.ok("show", candidate.id, "--why"), "cosine");
    await box.assertClean();
  },

  async "a draft keeps every step, or nothing is written if the model rambles"(box) {
    const [{ id }] = await box.json("review");
    const { code, stdout, stderr } = await box.run([
      "draft",
      id,
      "--with",
      "ollama",
      "--apply",
      "--json",
    ]);
    await box.assertClean();
    if (code !== 0) {
      assert(/did not finish its answer|did not answer in the JSON/.test(stderr), stderr);
      return assertEquals(await box.git("ls-files", "drafts"), "");
    }
    const text = Deno.readTextFileSync(JSON.parse(stdout).path);
    assertEquals(skillProblems(text), []);
    assertStringIncludes(text, 'writer: "ollama"');
    for (
      const step of ["npm version <", "npm run build", "git tag v<", "npm publish --access public"]
    ) {
      assertStringIncludes(text, step);
    }
  },

  async "a hooked session of two prompts is banked whole, cut or not"(box) {
    for (const stdin of payloads(TWO_PROMPTS)) await box.run(["hook"], { stdin });
    await box.ok("fold-pending", "--now");
    const steps = [];
    for (
      const { id } of (await box.json("review", "--all")).filter((each) => each.occurrences === 1)
    ) {
      steps.push(...(await box.json("show", id)).runs[0].steps.map((step) => step.id));
    }
    assertEquals(steps.sort(), [1, 2, 4, 5].map((index) => `toolu_d_${index}`));
  },

  async "sift records the model's opinion of each candidate seen once"(box) {
    const asked = (await box.json("sift", "--apply")).filter(({ why }) => why.includes("judged"));
    const once = (await box.json("review", "--all")).filter((each) => each.occurrences === 1);
    assert(once.length > 0 && once.every(({ hint }) => hint !== null));
    const hints = (list) => list.map(({ id, hint }) => `${id} ${hint}`).sort();
    assertEquals(hints(asked), hints(once));
  },

  async "doctor finds the embedding model fit, and not a chat model in its place"(box) {
    const { models } = await box.json("doctor", "--models");
    assertEquals(models.map(({ fit }) => typeof fit), Array(6).fill("boolean"));
    assertEquals([models[2].job, models[2].fit], ["match", true]);
    const env = {
      SKILL_LEDGER_LOCAL_MODEL: MODELS.embed_model,
      SKILL_LEDGER_EMBED_MODEL: MODELS.local_model,
    };
    const { stdout } = await box.run(["doctor", "--models"], { env });
    assertStringIncludes(stdout, "set local_model to a chat model");
    assertStringIncludes(stdout, "set embed_model to an embedding model");
  },

  async "the first use does not pick a chat model that is unfit"(box) {
    const env = { SKILL_LEDGER_ENGINE: "", SKILL_LEDGER_ROOT: `${box.home}/new` };
    const { stderr } = await box.run(["import", "history/a.jsonl"], { env });
    assertStringIncludes(
      stderr,
      `builtin engine from now on, since ${MODELS.local_model} is not fit`,
    );
  },

  async "a prompt beyond the window is refused, and one that was fitted is read"(_, __, client) {
    const text = "international ".repeat(2 * CONTEXT_TOKENS);
    const messages = [{ role: "user", content: text }];
    const options = { num_ctx: CONTEXT_TOKENS };
    await assertRejects(() => client.chat({ messages, options }), TooLong);
    const schema = objectOf({ yes: { type: "boolean" } });
    const question = { template: "{{text}}\nIs that English?", data: { text }, schema };
    assertEquals(typeof (await askShort(ollamaModel(client), question)).yes, "boolean");
    const [vector] = await client.embed(["日本語 ".repeat(2000)]);
    assertEquals(vector.length, 384);
  },

  async "the estimate of memory is near what the server took"(_, server, client) {
    const isChat = ({ name }) => name === MODELS.local_model;
    const { size } = (await client.models()).find(isChat);
    const taken = (await server.get("ps")).models.find(isChat).size;
    const ratio = memoryNeed(size, await client.describe(MODELS.local_model)) / taken;
    assert(ratio > 0.9 && ratio < 1.2, `${ratio}`);
  },

  async "each model was loaded once, and a stopped server holds the next session"(box, server) {
    const log = await server.stop();
    assertEquals(new Set(log.match(/starting runner.* --model .* --port \d+/g)).size, 2);
    await box.run(["import", box.write("e.jsonl", transcript(release("e", "3.0.0")))]);
    assertEquals((await counts(box)).held, 1);
  },
};

Deno.test({ name: "the engine on a real Ollama", ignore: !folder }, async (test) => {
  const server = new OllamaServer(folder);
  const box = new Sandbox();
  try {
    await server.start();
    await server.create(MODELS.embed_model, "all-MiniLM-L6-v2");
    await server.create(MODELS.local_model, "SmolLM2-135M-Instruct", true);
    // The timeout allows for a busy machine, where the server runs at the lowest priority.
    const settings = { ...MODELS, ollama: server.url, ollama_timeout: 600, memory_reserve_gb: 0.1 };
    for (const [name, value] of Object.entries({ ...settings, engine: "ollama" })) {
      box.env[`SKILL_LEDGER_${name.toUpperCase()}`] = String(value);
    }
    const client = new Client(settings);
    for (const [name, step] of Object.entries(STEPS)) {
      await test.step(name, () => step(box, server, client));
    }
  } finally {
    await server.remove();
    Deno.removeSync(box.home, { recursive: true });
  }
});
