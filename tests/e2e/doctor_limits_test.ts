import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { rewrite } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";

async function mentions(box: Sandbox, words: string, env = {}) {
  return (await box.run(["doctor"], { env })).stdout.includes(words);
}

sandboxTest("doctor shows the runtime, and marks the build's fallback", async (box) => {
  const { findings, facts: { runtime } } = await box.json("doctor");
  const { text, status } = findings.find(({ check }) => check === "build");
  assertMatch(text, /on Deno \d+\.\d+\.\d+, /);
  assertEquals(status, runtime.deno.startsWith("1.") ? "note" : "ok");
});

sandboxTest(
  "Gemini CLI's sandbox is named by install, and by doctor when it is on",
  async (box) => {
    assertStringIncludes(
      await box.ok("install", "--user", "--agent", "gemini", "--apply"),
      "sandbox",
    );
    const cases = [
      [undefined, "", false],
      [undefined, "sandbox-exec", true],
      [true, "", true],
      [true, "false", false],
      [{ enabled: false }, "", false],
      [{ enabled: true, allowedPaths: [`${box.root}-other`] }, "", true],
      [{ enabled: true, allowedPaths: [`${box.root}/`] }, "", false],
    ];
    for (const [sandbox, GEMINI_SANDBOX, isNamed] of cases) {
      rewrite(
        `${box.home}/.gemini/settings.json`,
        (text) => JSON.stringify({ ...JSON.parse(text), tools: { sandbox } }),
      );
      const said = await mentions(box, "sandbox is on", { GEMINI_SANDBOX });
      assertEquals(said, isNamed, JSON.stringify([sandbox, GEMINI_SANDBOX]));
    }
  },
);

sandboxTest("once Cursor is heard, doctor names the events that it does not send", async (box) => {
  assert(!await mentions(box, "Cursor"));
  const payload = { conversation_id: "c", hook_event_name: "beforeSubmitPrompt", prompt: "Hello" };
  await box.run(["hook"], { stdin: JSON.stringify(payload) });
  assert(await mentions(box, "postToolUseFailure"));
  box.write(
    ".cursor/hooks.json",
    '{"hooks": {"postToolUseFailure": [{"command": "skill-ledger"}]}}',
  );
  assert(!await mentions(box, "postToolUseFailure"));
});
