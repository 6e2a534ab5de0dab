import { assertEquals } from "@std/assert";
import { readPayload } from "../../../src/agents/codex/payload.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";
import { lines, outline, readStrictly } from "../../support/reading.ts";
import { REPO, sandboxTest } from "../../support/sandbox.ts";

const RECORDED =
  "2026/12/25/rollout-2026-12-25T06-13-24-01a2abd5-2c8e-7e43-80b3-c00fd3490803.jsonl";
const header = (more = {}) => ({ type: "session_meta", payload: { id: "s", cwd: "/w", ...more } });
const event = (payload) => ({ type: "event_msg", payload });
const item = (item) => event({ type: "item_completed", item });
const call = (call_id, name, input, output) => [
  {
    type: "response_item",
    payload: { type: "function_call", call_id, name, arguments: JSON.stringify(input) },
  },
  { type: "response_item", payload: { type: "function_call_output", call_id, output } },
];
const PATCH = "*** Begin Patch\n*** Add File: z.md\n+z\n*** Update File: ./a.md\n*** End Patch";

Deno.test("the recorded session has each command once, with its exit status", async () => {
  const session = await readStrictly(`${REPO}fixtures/codex/sessions/${RECORDED}`);
  assertEquals(outline(session), [
    [
      "Fix the cart total, the test fails.",
      "failed shell node test.js",
      "ok shell cat src/cart.js",
      "ok shell ls",
      "ok edit /home/dev/shop/src/cart.js",
      "ok shell node test.js",
    ],
    ["Check the exit code.", "failed shell echo boom >&2; exit 4", "ok shell ls src"],
  ]);
  assertEquals([session.cwd, session.turns[1].reply], ["/home/dev/shop", "It exits with 4."]);
});

sandboxTest("an older rollout is read from the model's calls", async (box) => {
  const session = await readStrictly(box.write(
    "r.jsonl",
    lines([
      header({ git: { repository_url: "git@example.com:a/b.git" } }),
      event({
        type: "user_message",
        message: "# Open tabs: a.md\n## My request for Codex:\nShip it",
      }),
      ...call(
        "a",
        "shell",
        { command: ["bash", "-lc", "make"] },
        '{"output":"no","metadata":{"exit_code":2}}',
      ),
      ...call(
        "b",
        "shell",
        { command: ["git", "commit", "-m", "a b"] },
        "Exit code: 0\nOutput:\nExit code: 1",
      ),
      ...call("c", "shell", { command: ["apply_patch", PATCH] }, "Exit code: 0\nOutput:\nSuccess."),
      ...call(
        "d",
        "exec_command",
        { cmd: "make test" },
        "Process running with session ID 7\nOutput:\n",
      ),
      ...call("e", "write_stdin", { session_id: 7 }, "Process exited with code 1\nOutput:\nno"),
      ...call("f", "shell_command", { command: "git push" }, "exec command rejected by user"),
      ...call(
        "g",
        "shell_command",
        { command: "sed -n '1,200p' /w/.agents/skills/ship/SKILL.md" },
        "Exit code: 0\nOutput:\nBody",
      ),
      { type: "compacted", payload: { message: "So far" } },
    ]),
  ));
  assertEquals(outline(session), [[
    "Ship it",
    "failed shell make",
    "ok shell git commit -m 'a b'",
    "ok edit /w/a.md",
    "ok write /w/z.md",
    "failed shell make test",
    "refused shell git push",
    "ok skill ship",
  ]]);
  assertEquals([session.remotes, session.compactions[0].summary], [
    ["https://example.com/a/b"],
    "So far",
  ]);
});

sandboxTest(
  "a prompt written in two forms is one turn, and a subagent's file is none",
  async (box) => {
    const prompt = [
      event({ type: "user_message", message: "Again" }),
      item({ type: "UserMessage", content: [{ text: "Again" }] }),
    ];
    const mcp = item({
      type: "McpToolCall",
      id: "m",
      server: "jira",
      tool: "close",
      arguments: { id: 1 },
      status: "failed",
    });
    const session = await readStrictly(
      box.write("r.jsonl", lines([header(), ...prompt, mcp, ...prompt])),
    );
    assertEquals(outline(session), [["Again", 'failed mcp {"id":1}'], ["Again"]]);
    const subagent = lines([header({ source: { subagent: "review" } }), ...prompt]);
    assertEquals(await readStrictly(box.write("sub.jsonl", subagent)), null);
  },
);

sandboxTest("a hook and a transcript give a patch's files the same ids", async (box) => {
  const changes = { "/w/z.md": { type: "add" }, "/w/a.md": { type: "update" } };
  const { turns } = await readStrictly(
    box.write(
      "r.jsonl",
      lines([header(), item({ type: "FileChange", id: "p", changes, status: "completed" })]),
    ),
  );
  const { step, more } = readPayload({
    session_id: "s",
    cwd: "/w",
    hook_event_name: "PostToolUse",
    tool_name: "apply_patch",
    tool_use_id: "p",
    tool_input: { command: PATCH },
    tool_response: "Exit code: 0\nOutput:\nSuccess.",
  }, makeScrub());
  assertEquals([step, ...more], turns[0].steps);
  assertEquals(turns[0].steps.map(({ id }) => id), ["p", "p:2"]);
});
