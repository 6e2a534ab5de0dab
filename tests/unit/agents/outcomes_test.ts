import { assertEquals } from "@std/assert";
import { hookAgent } from "../../../src/agents/hooks.ts";
import { settleOutcome } from "../../../src/session/outcome.ts";
import { lines, readStrictly } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";

async function hooked(agent, fields) {
  const hook_event_name = agent === "gemini" ? "AfterTool" : "PostToolUse";
  const payload = { session_id: "s", cwd: "/w", hook_event_name, ...fields };
  const { readPayload } = await hookAgent(agent, payload);
  return settleOutcome(readPayload(payload, (text) => text).step);
}

async function imported(box, name, input, content) {
  const rows = [
    { type: "assistant", message: { content: [{ type: "tool_use", id: "a", name, input }] } },
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "a", content }] } },
  ];
  return (await readStrictly(box.write("s.jsonl", lines(rows)))).turns[0].steps[0];
}

sandboxTest(
  "an answer that is an error is a failure, with no flag, in every agent",
  async (box) => {
    const answers = {
      failed: [
        "Error: no such team",
        "### Error\nTimeout",
        "MCP error -32602: bad input",
        "Error executing tool create: no such team",
        "Failed to create the issue",
        "Request failed with status code 404",
        '{"error":{"code":401}}',
        '{"ok":false}',
      ],
      ok: [
        "Created: Fix the error in the cart",
        "Errors: 0",
        "Error handling is in a.ts",
        '{"error":null}',
      ],
    };
    const tool_name = "mcp__tracker__create";
    for (const [outcome, texts] of Object.entries(answers)) {
      for (const text of texts) {
        const content = [{ type: "text", text }];
        const steps = [
          await imported(box, tool_name, {}, content),
          await hooked("claude-code", { tool_name, tool_response: content }),
          await hooked("codex", { tool_name, tool_response: { content } }),
          await hooked("gemini", { tool_name, tool_response: { llmContent: text } }),
          await hooked("cursor", { tool_name, tool_output: JSON.stringify({ content }) }),
        ];
        assertEquals(steps.map((step) => step.outcome), steps.map(() => outcome), text);
      }
    }
    assertEquals((await imported(box, "Read", {}, "Error: the log's first line")).outcome, "ok");
    assertEquals(
      (await imported(box, "Bash", { command: "make" }, "Exit code 2\n")).outcome,
      "failed",
    );
    const deploy = await imported(box, "Bash", { command: "./deploy.sh" }, "Error: not logged in");
    assertEquals(deploy.outcome, "unknown");
  },
);

sandboxTest("a command that printed its receipt is ok, whatever hides its status", async (box) => {
  const url = "https://example.com/a/b/pull/7";
  const cases = [
    ["gh pr create --fill 2>&1 | tail -3", url, "ok"],
    ["git push -u origin x; gh pr create --body \"$(cat <<'EOF'\nA\nEOF\n)\" | cat", url, "ok"],
    ["git add -A && git commit -m x | tail", "[main 1a2b3c4] x", "ok"],
    ["git push 2>&1 | tail -1", "   1a2b3c4..5d6e7f8  main -> main", "ok"],
    ["gh pr create 2>&1 | tail", `a pull request already exists:\n${url}`, "failed"],
    ["gh pr create | tail", "Creating", "unknown"],
    ["npm test | tail -1; gh pr create", url, "unknown"],
    ["git push 2>&1 | tail -1", "remote: error: denied", "failed"],
  ];
  for (const [command, output, outcome] of cases) {
    const steps = [
      await imported(box, "Bash", { command }, output),
      await hooked("codex", { tool_name: "Bash", tool_input: { command }, tool_response: output }),
    ];
    assertEquals(steps.map((step) => step.outcome), [outcome, outcome], command);
  }
});

Deno.test("hooks keep the folder that a command was given", async () => {
  const command = "make";
  const cases = [
    ["gemini", "run_shell_command", { dir_path: "./web/" }, "cd web && make"],
    ["gemini", "run_shell_command", { dir_path: "." }, "make"],
    ["cursor", "Shell", { working_directory: "/w/web" }, "cd web && make"],
    ["codex", "Bash", { workdir: "/w/" }, "make"],
    ["codex", "Bash", { workdir: "/ws/it's" }, "cd '/ws/it'\\''s' && make"],
  ];
  for (const [agent, tool_name, input, text] of cases) {
    assertEquals(
      (await hooked(agent, { tool_name, tool_input: { command, ...input } })).text,
      text,
    );
  }
});
