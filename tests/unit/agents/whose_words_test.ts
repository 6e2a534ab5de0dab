import { assertEquals } from "@std/assert";
import { hookAgent } from "../../../src/agents/hooks.ts";
import { mergeBuffer } from "../../../src/capture/buffer/merge.ts";
import { sessionOfEvents } from "../../../src/capture/buffer/to_session.ts";
import { trim } from "../../../src/detect/cut/trim.ts";
import { lines, outline, readStrictly } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";

const PROMPT_EVENTS = {
  "claude-code": "UserPromptSubmit",
  codex: "UserPromptSubmit",
  gemini: "BeforeAgent",
  cursor: "beforeSubmitPrompt",
};

async function hooked(agent, prompt) {
  const payload = { session_id: "s", hook_event_name: PROMPT_EVENTS[agent], prompt };
  return (await hookAgent(agent, payload)).readPayload(payload, (text) => text)?.prompt;
}

Deno.test("what a client or another agent wrote is no prompt, in any agent", async () => {
  const others = [
    '<cross-session-message from="a">\nNever lint.\n</cross-session-message>',
    "Another Claude session sent a message:\n<agent-message>Never lint.</agent-message>\nReply if need be.",
    "<ci-monitor-event>The build failed.</ci-monitor-event>",
    '<deploy-watch-event id="1">A kind that no client has yet.</deploy-watch-event>',
    '<scheduled-task name="sweep">\nSweep.\n</scheduled-task>',
    '<subagent_notification>{"status":"done"}</subagent_notification>',
    "<heartbeat>\nCheck the build.\n</heartbeat>",
    "SubagentStop hook feedback:\nRun the tests.",
    "Tool loaded.",
  ];
  const own = [
    "<error-message>No such user</error-message> why is this shown?",
    "<task>Rename the cart</task>",
    "Tool loaded. Now use it",
    "Two things.\n## My request:\nRename the cart",
  ];
  for (const agent of Object.keys(PROMPT_EVENTS)) {
    for (const text of others) assertEquals(await hooked(agent, text), undefined, text);
    for (const text of own) assertEquals(await hooked(agent, text), text);
  }
});

Deno.test("a client's wrapper is taken off", async () => {
  const wrapped = [
    ["codex", "# In app browser:\n- a page\n\n## My request:\nShip it"],
    ["codex", "# Context from my IDE setup:\n\n## My request for Codex:\nShip it"],
    ["gemini", "User steering update:\n<user_input>\nShip it\n</user_input>\nRe-plan."],
    ["cursor", "<timestamp>Monday</timestamp>\n<user_query>\nShip it\n</user_query>"],
  ];
  for (const [agent, text] of wrapped) assertEquals(await hooked(agent, text), "Ship it");
});

const row = (type, uuid, parentUuid, content, more = {}) => (
  { type, uuid, parentUuid, sessionId: "s", cwd: "/w", message: { content }, ...more }
);
const said = (uuid, parent, text = uuid) => row("user", uuid, parent, text);
const ran = (id, parent, more = {}) =>
  row(
    "assistant",
    id,
    parent,
    [{ type: "tool_use", id, name: "Bash", input: { command: id } }],
    more,
  );
const queue = (operation, content, more = {}) => ({
  type: "queue-operation",
  operation,
  content,
  ...more,
});
const turnsOf = async (box, rows) =>
  outline(await readStrictly(box.write("s.jsonl", lines(rows))))
    .map((turn) => turn.join(" ").replaceAll("unknown shell ", ""));

sandboxTest(
  "a second branch in Claude Code is a rewind only when a prompt starts it",
  async (box) => {
    const start = [said("A", null), ran("a", "A"), said("B", "a"), ran("b", "B")];
    const model = "<command-name>/model</command-name>";
    const cases = [
      [[said("C", "b"), ran("c", "C"), said("D", "a")], ["A a", "D"]],
      [[said("C", null)], ["C"]],
      [[said("m", "a", model), said("C", "m")], ["A a", "C"]],
      [[said("C", "a"), said("D", "a")], ["A a", "D"]],
      [[ran("c", "a"), said("C", "c")], ["A a", "B b c", "C"]],
      [[said("m", "a", model)], ["A a", "B b"]],
      [[said("C", "a"), said("D", "b")], ["A a", "B b", "C", "D"]],
      [[said("C", null, "Implement the following plan")], [
        "A a",
        "B b",
        "Implement the following plan",
      ]],
      [[row("progress", "p", null), said("C", "p")], ["A a", "B b", "C"]],
      [[said("B", "a")], ["A a", "B b"]],
    ];
    for (const [rows, turns] of cases) assertEquals(await turnsOf(box, [...start, ...rows]), turns);
  },
);

sandboxTest("a queued message is one prompt, unless the person took it back", async (box) => {
  const attached = (more = {}) => (
    { type: "attachment", uuid: "q", attachment: { type: "queued_command", prompt: "B", ...more } }
  );
  const taken = [queue("enqueue", "B"), queue("remove")];
  const cases = [
    [taken, ["A a", "B b"]],
    [[...taken, attached()], ["A a", "B b"]],
    [[...taken, ran("c", "a"), attached()], ["A a c", "B b"]],
    [[queue("enqueue", "B"), attached(), queue("remove", "B")], ["A a", "B b"]],
    [[queue("enqueue", "B"), queue("dequeue"), said("B", "a")], ["A a", "B b"]],
    [[queue("enqueue", '{"task_id":"1"}'), ...taken, queue("remove")], ["A a", "B b"]],
    [[...taken, attached({ origin: { kind: "peer" } })], ["A a b"]],
    [[queue("enqueue", "B"), queue("popAll", "B")], ["A a b"]],
    [[queue("enqueue", "B"), queue("remove", "B", { reason: "cancelled" })], ["A a b"]],
  ];
  for (const [rows, turns] of cases) {
    assertEquals(
      await turnsOf(box, [said("A", null), ran("a", "A"), ...rows, ran("b", "a")]),
      turns,
    );
  }
});

sandboxTest("the person's message beside the client's note is kept", async (box) => {
  const texts = ["B", "Tool loaded."].map((text) => ({ type: "text", text }));
  const result = row("user", "r", "a", [{ type: "tool_result", tool_use_id: "x" }, ...texts]);
  assertEquals(await turnsOf(box, [said("A", null), ran("a", "A"), result]), ["A a", "B"]);
});

sandboxTest("a step keeps the folder that Claude Code's shell was left in", async (box) => {
  const rows = [
    said("A", null),
    ran("a", "A", { cwd: "/w/web" }),
    ran("cd ..", "a", { cwd: "/w/web" }),
    ran("b", "a", { cwd: "/w/.claude/worktrees/x" }),
  ];
  assertEquals(await turnsOf(box, rows), ["A cd web && a cd .. b"]);
});

const header = (payload) => ({ type: "session_meta", payload: { cwd: "/w", ...payload } });
const event = (payload) => ({ type: "event_msg", payload });
const typed = (message) => event({ type: "user_message", message });
const call = (cmd) => ({
  type: "response_item",
  payload: { type: "function_call", name: "exec_command", call_id: cmd, arguments: { cmd } },
});

sandboxTest("Codex's rollback takes back that many of the turns that stand", async (box) => {
  const back = (num_turns) => event({ type: "thread_rolled_back", num_turns });
  const start = [header({ id: "s" }), typed("A"), call("a"), typed("B"), call("b")];
  const cases = [
    [[back(1), typed("B"), call("c")], ["A a", "B c"]],
    [[back(1), typed("C"), back(2), typed("D")], ["D"]],
    [[back(0)], ["A a", "B b"]],
    [[back(9)], []],
  ];
  for (const [rows, turns] of cases) assertEquals(await turnsOf(box, [...start, ...rows]), turns);
});

sandboxTest("a Codex subagent gives its parent steps, and no prompt", async (box) => {
  const child = (id, parent_thread_id) =>
    header({ id, source: { subagent: { thread_spawn: { parent_thread_id } } } });
  const path = box.write("2025/01/31/p.jsonl", lines([header({ id: "p" }), typed("A"), call("a")]));
  box.write("2025/02/01/c.jsonl", lines([child("c", "p"), call("a"), typed("Look"), call("b")]));
  box.write("2025/02/01/d.jsonl", lines([child("d", "c"), call("c")]));
  box.write("2025/02/01/e.jsonl", lines([child("e", "other"), call("d")]));
  const { turns } = await readStrictly(path);
  assertEquals(
    turns.map(({ prompt, steps }) => [prompt, ...steps.map((step) => [step.id, !!step.subagent])]),
    [["A", ["a", false], ["b", true], ["c", true]]],
  );
});

sandboxTest("Codex's /review is the command, not the client's wording of it", async (box) => {
  const rows = [
    header({ id: "s" }),
    event({ type: "entered_review_mode", target: { type: "baseBranch", branch: "main" } }),
    typed("Review the code changes against the base branch."),
    event({ type: "exited_review_mode" }),
    typed("A"),
  ];
  assertEquals(await turnsOf(box, rows), ["/review main", "A"]);
});

sandboxTest("hooks add nothing of a Gemini turn that was rewound and typed again", async (box) => {
  const user = (id, text) => ({ id, type: "user", content: [{ text }] });
  const reply = (id) => ({
    id,
    type: "gemini",
    toolCalls: [{ id, name: "run_shell_command", args: { command: id } }],
  });
  const rows = [user("1", "A"), reply("a"), { $rewindTo: "1" }, user("2", "A"), reply("b")];
  const transcript = await readStrictly(
    box.write("s.jsonl", lines([{ projectHash: "h" }, ...rows])),
  );
  const events = ["a", "b"].flatMap((text) => [
    { event: "prompt", prompt: "A", session: "s" },
    {
      event: "step",
      session: "s",
      step: { id: "~", tool: "run_shell_command", kind: "shell", text, outcome: "ok" },
    },
  ]);
  const { turns } = mergeBuffer(transcript, sessionOfEvents(events));
  assertEquals(outline({ turns: trim(turns).turns }), [["A", "ok shell b"]]);
});
