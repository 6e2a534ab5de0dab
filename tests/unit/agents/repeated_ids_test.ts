import { assertEquals } from "@std/assert";
import { addSubagent } from "../../../src/agents/reading/subagent_steps.ts";
import { mergeBuffer } from "../../../src/capture/buffer/merge.ts";
import { sessionOfEvents } from "../../../src/capture/buffer/to_session.ts";
import { withOwnCallIds } from "../../../src/capture/fold/call_ids.ts";
import { stepsOf } from "../../../src/session/run.ts";
import { lines, outline, readStrictly } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";

const ID = "f00dcafe";
const CALLS = [["make a", false], ["make b", true], ["make b", false]] as const;
const STEPS = ["ok shell make a", "failed shell make b", "ok shell make b"];
const time = (second: number) => `2026-01-01T00:00:0${second}.100Z`;

/** Each writes every call twice, as the clients do. */
const TRANSCRIPTS = {
  "claude-code": (sessionId: string) => [
    { type: "user", sessionId, parentUuid: null, message: { content: "Build" } },
    ...CALLS.flatMap(([command, is_error], at) => {
      const content = [{ type: "tool_use", id: ID, name: "Bash", input: { command } }];
      const call = { type: "assistant", uuid: `u${at}`, message: { id: `m${at}`, content } };
      const result = { type: "tool_result", tool_use_id: ID, content: "", is_error };
      return [call, { type: "user", message: { content: [result] } }, call];
    }),
  ],
  codex: (id: string) => [
    { type: "session_meta", payload: { id } },
    { type: "event_msg", payload: { type: "user_message", message: "Build" } },
    ...CALLS.flatMap(([cmd, failed], at) => {
      const input = JSON.stringify({ cmd });
      const call = { type: "function_call", call_id: ID, name: "exec_command", arguments: input };
      const item = { type: "CommandExecution", id: ID, command: cmd, exit_code: Number(failed) };
      return [
        { timestamp: time(at), type: "response_item", payload: call },
        { timestamp: time(at), type: "event_msg", payload: { type: "item_completed", item } },
      ];
    }),
  ],
  gemini: (sessionId: string) => [
    { sessionId, projectHash: "ab", startTime: time(0), lastUpdated: time(0) },
    { id: "p", type: "user", content: [{ text: "Build" }] },
    ...CALLS.flatMap(([command, failed], at) =>
      ["scheduled", failed ? "error" : "success"].map((status, later) => ({
        id: "m",
        type: "gemini",
        toolCalls: [
          {
            id: ID,
            name: "run_shell_command",
            args: { command },
            status,
            timestamp: time(at * 2 + later),
          },
        ],
      }))
    ),
  ],
};

const step = (text: string, outcome = "ok") => ({
  id: ID,
  tool: "Bash",
  kind: "shell",
  text,
  outcome,
});
const hooksSaw = (...steps) =>
  sessionOfEvents(
    [{ event: "prompt", prompt: "Build" }, ...steps.map((step) => ({ event: "step", step }))]
      .map((event) => ({ ...event, session: "s", agent: "claude-code", cwd: "", at: time(0) })),
  );

for (const [agent, rowsOf] of Object.entries(TRANSCRIPTS)) {
  sandboxTest(`${agent}: calls with one id are kept apart, in and across sessions`, async (box) => {
    const read = (id: string) => readStrictly(box.write(`${id}.jsonl`, lines(rowsOf(id))));
    const sessions = [await read("s"), await read("t")];
    assertEquals(outline(sessions[0]), [["Build", ...STEPS]]);
    const ids = sessions.map(withOwnCallIds).flatMap(stepsOf).map(({ id }) => id);
    assertEquals(new Set(ids).size, 6);

    // The hooks began late, and saw one call that the transcript lacks.
    const merged = mergeBuffer(sessions[0], hooksSaw(step("make b"), step("make c")));
    assertEquals(outline(merged), [["Build", ...STEPS, "ok shell make c"]]);
  });
}

Deno.test("hooks keep calls with one id apart, but not an event that came twice", () => {
  const steps = CALLS.map(([text, failed]) => step(text, failed ? "failed" : "ok"));
  assertEquals(outline(hooksSaw(...steps.flatMap((one) => [one, one]))), [["Build", ...STEPS]]);
});

Deno.test("a subagent's call is no copy of its parent's just for its id", () => {
  const parent = hooksSaw(step("make a"));
  addSubagent(parent.turns, hooksSaw(step("make a"), step("make b")).turns);
  addSubagent(parent.turns, hooksSaw(step("make c")).turns);
  assertEquals(stepsOf(parent).map(({ text }) => text), ["make a", "make b", "make c"]);
  assertEquals(new Set(stepsOf(parent).map(({ id }) => id)).size, 3);
});

Deno.test("hooks keep a call that a later turn makes again under a repeated id", () => {
  const turn = (prompt, ...texts) => [
    { event: "prompt", prompt },
    ...texts.map((text) => ({ event: "step", step: step(text) })),
  ];
  const { turns } = sessionOfEvents(
    [...turn("Ship", "make a", "make b", "make b"), ...turn("Again", "make c", "make b")]
      .map((event) => ({ ...event, session: "s", agent: "claude-code", cwd: "", at: time(0) })),
  );
  assertEquals(turns.map(({ steps }) => steps.map(({ text }) => text)), [
    ["make a", "make b"],
    ["make c", "make b"],
  ]);
});
