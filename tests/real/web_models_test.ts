/** The page's drafting against a real Claude Code and a real Ollama, both on loopback. @module */
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { skillProblems } from "../../src/skill/document/read.ts";
import { clientTest } from "../support/clients.ts";
import { threeReleases } from "../support/ledger.ts";
import { OllamaServer } from "../support/ollama_server.ts";
import { CHROMIUM, withPage } from "../support/page.ts";
import { provide } from "../support/real.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { draftText, skillWith } from "../support/skills.ts";

const OLLAMA = await provide("ollama");
const MODEL = "smollm2:135m";

/** Picks the writer, and gives the prompt that the page showed before it was sent. */
async function send({ page, press }, writer: string) {
  await page.getByLabel(writer).check();
  await press("See what will be sent");
  const shown = await page.getByRole("region", { name: "The prompt" }).textContent();
  await press("Send");
  return shown;
}

(CHROMIUM ? clientTest : Deno.test.ignore)(
  "the page finds Claude Code, and drafts with the prompt that it showed",
  async (box, { model }) => {
    const id = await threeReleases(box);
    model.answer = skillWith("npm run build");
    await withPage(box, async (tools) => {
      await tools.open(`/drafts/${id}`);
      const shown = await send(tools, "Your agent, claude");
      await tools.see("succeeded in 3 of 3 runs");
      const sent = JSON.stringify(shown.trim()).slice(1, -1);
      assert(model.requests.some((request) => request.includes(sent)));
      assertStringIncludes(draftText(box, id), 'writer: "agent"');
    });
  },
);

/** The model is too small to be right, so either end is fine as long as it is a clean one. */
async function draftWithOllama(tools, id: string) {
  const { box, web, page, open, see, press } = tools;
  await open(`/drafts/${id}`);
  await send(tools, `${MODEL} on Ollama`);
  await see(`Waiting for ${MODEL}`);
  await press("Cancel drafting");
  await see("Drafting was cancelled.");
  assertEquals(await box.git("ls-files", "drafts"), "");

  await send(tools, `${MODEL} on Ollama`);
  await page.locator(".skill, .job.failed").waitFor({ timeout: 600_000 });
  const { state, text } = (await web.ok("pulse")).jobs[0];
  if (state === "failed") {
    assertMatch(text, /did not finish its answer|did not answer in the JSON/);
    return assertEquals(await box.git("ls-files", "drafts"), "");
  }
  assertEquals(skillProblems(draftText(box, id)), []);
  assertStringIncludes(draftText(box, id), 'writer: "ollama"');
  await page.locator(".block", { hasText: "npm publish --access public" }).waitFor();
}

(CHROMIUM && OLLAMA ? sandboxTest : Deno.test.ignore)(
  "the page finds a real Ollama, cancels a draft with it, and drafts again",
  async (box) => {
    const server = new OllamaServer(OLLAMA);
    try {
      await server.start();
      await server.create(MODEL, "SmolLM2-135M-Instruct", true);
      Object.assign(box.env, {
        SKILL_LEDGER_OLLAMA: server.url,
        SKILL_LEDGER_LOCAL_MODEL: MODEL,
        SKILL_LEDGER_OLLAMA_TIMEOUT: "600",
        SKILL_LEDGER_MEMORY_RESERVE_GB: "0.1",
      });
      const id = await threeReleases(box);
      await withPage(box, (tools) => draftWithOllama(tools, id));
      assertEquals((await server.get("ps")).models.map(({ name }) => name), [MODEL]);
    } finally {
      await server.remove();
    }
  },
);
