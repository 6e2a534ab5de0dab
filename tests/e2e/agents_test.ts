import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { statOf } from "../../src/system/files.ts";
import { isOnDisk, settle } from "../support/hooks.ts";
import { REPO, type Sandbox, sandboxTest } from "../support/sandbox.ts";

const FIXTURES = `${REPO}fixtures`;

/** With `home`, the transcripts that the payloads name exist there. */
async function replay(box: Sandbox, agent: string, home?: string) {
  const text = Deno.readTextFileSync(`${FIXTURES}/${agent}/hooks.jsonl`);
  const moved = text.replaceAll(`/home/dev/.${agent}`, home ?? "/nowhere");
  for (
    const stdin of moved.trim().split("\n").filter((line) =>
      !/"(?:PreCompress|BeforeTool|PreToolUse)"/.test(line)
    )
  ) {
    assertEquals(await box.run(["hook", "--agent", agent], { stdin }), {
      code: 0,
      stdout: "",
      stderr: "",
    });
  }
  await settle(box);
}

async function storedRuns(box: Sandbox) {
  const runs = [];
  for (const { id } of await box.json("review", "--all")) {
    runs.push(...(await box.json("show", id)).runs);
  }
  return runs;
}

const testsOf = (runs) =>
  runs.map(({ steps }) =>
    steps.filter(({ text }) => text === "node test.js").map(({ outcome }) => outcome)
  );

for (const agent of ["codex", "gemini"]) {
  sandboxTest(`${agent}: work heard by hooks alone and then imported counts once`, async (box) => {
    await replay(box, agent);
    assertEquals(testsOf(await storedRuns(box)), [[
      "failed",
      agent === "codex" ? "unknown" : "ok",
    ]]);
    await box.ok("import", `${FIXTURES}/${agent}/${agent === "codex" ? "sessions" : "tmp"}`);
    const runs = await storedRuns(box);
    assertEquals(testsOf(runs), [["failed", "ok"]]);
    assert(runs[0].steps.every(({ id }) => !id.startsWith("~")));
    assertEquals(await isOnDisk(box, "items.reduce"), false);
  });

  sandboxTest(`${agent}: hooks with their transcript give what import gives`, async (box) => {
    await box.exec("cp", ["-r", `${FIXTURES}/${agent}`, `${box.home}/.${agent}`]);
    await replay(box, agent, `${box.home}/.${agent}`);
    const heard = await storedRuns(box);
    assertEquals((await box.json("import")).sessions, 0);
    box.env.SKILL_LEDGER_ROOT = `${box.home}/other`;
    await box.ok("import");
    assertEquals(heard, await storedRuns(box));
    assertEquals(testsOf(heard), [["failed", "ok"]]);
  });
}

sandboxTest("Cursor's payloads arrive at Claude Code's hook and make a run", async (box) => {
  const shell = (command: string, id: string) => ({
    tool_name: "Shell",
    tool_input: { command },
    tool_use_id: id,
  });
  const events = [
    { hook_event_name: "sessionStart" },
    { hook_event_name: "beforeSubmitPrompt", prompt: "Publish the package" },
    {
      hook_event_name: "postToolUse",
      ...shell("npm run build", "a"),
      tool_output: '{"exitCode":2}',
    },
    {
      hook_event_name: "postToolUse",
      tool_name: "Write",
      tool_input: { file_path: "/w/shop/a.ts" },
      tool_use_id: "b",
    },
    {
      hook_event_name: "postToolUseFailure",
      ...shell("npm publish", "c"),
      error_message: "Timed out",
    },
    { hook_event_name: "postToolUse", ...shell("npm publish", "d"), tool_output: '{"exitCode":0}' },
    { hook_event_name: "sessionEnd" },
  ];
  const common = {
    conversation_id: "c1",
    cursor_version: "3",
    workspace_roots: ["/w/shop"],
    user_email: "who@example.com",
    transcript_path: null,
  };
  for (const event of events) {
    await box.run(["hook"], { stdin: JSON.stringify({ ...common, ...event }) });
  }
  await settle(box);
  const [{ prompts, steps }] = await storedRuns(box);
  assertEquals([prompts, steps.map(({ text, outcome }) => `${outcome} ${text}`)], [
    ["Publish the package"],
    ["failed npm run build", "ok a.ts", "failed npm publish", "ok npm publish"],
  ]);
  assertEquals(await isOnDisk(box, "who@example.com"), false);
});

sandboxTest("the first run finds the agents, and the command that it names works", async (box) => {
  assertStringIncludes(await box.ok(), "Found none of");
  for (const agent of ["codex", "gemini"]) {
    await box.exec("cp", ["-r", `${FIXTURES}/${agent}`, `${box.home}/.${agent}`]);
  }
  const text = await box.ok();
  assert(/Codex CLI +2 sessions/.test(text) && /Gemini CLI +1 session /.test(text), text);
  assertEquals([text.includes("Claude Code"), statOf(box.root)], [false, null]);

  assertEquals(text.match(/(?<=^ {2}skill-ledger ).*/gm), ["start"]);
  await box.ok("start");
  assertEquals((await box.json("stats")).runs, 2);
  assertStringIncludes(await box.ok(), "Usage:");
});
