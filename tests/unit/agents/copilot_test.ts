import { assertEquals } from "@std/assert";
import { hookAgent } from "../../../src/agents/hooks.ts";
import { at, copilotEvent, copilotEvents, CWD } from "../../support/other_sessions.ts";
import { lines, outline, readStrictly } from "../../support/reading.ts";
import { REPO, sandboxTest } from "../../support/sandbox.ts";

let clock = 0;
const event = (type, data, more = {}) => copilotEvent(at(0, clock++), type, data, more);
const user = (content, data = {}, more = {}) => event("user.message", { content, ...data }, more);

function call(toolName, input, end, more = {}) {
  const toolCallId = `call_${clock}`;
  const answer = typeof end === "string" ? { success: true, result: { content: end } } : end;
  return [
    event("tool.execution_start", { toolCallId, toolName, arguments: input }, more),
    event("tool.execution_complete", { toolCallId, ...answer }, more),
  ];
}
const bash = (command, end = "<exited with exit code 0>", more = {}) =>
  call("bash", { command }, end, more);

function read(box, ...events) {
  return readStrictly(
    box.write("events.jsonl", lines([...copilotEvents("s", []), ...events.flat()])),
  );
}

Deno.test("a session with no folder and no exit code is read", async () => {
  const session = await readStrictly(`${REPO}/fixtures/cases/copilot-silent/events.jsonl`);
  assertEquals(outline(session), [["Release 1.0.0", "unknown shell npm publish"]]);
});

sandboxTest("only what the person typed is a prompt", async (box) => {
  const denied = (message) => ({ success: false, error: { code: "denied", message } });
  const { turns } = await read(
    box,
    user("Ship it", { transformedContent: "<current_datetime/>Ship it" }),
    user("Stamp it.", { source: "skill-stamp" }),
    user("Go on", { isAutopilotContinuation: true }),
    user("Look around", {}, { agentId: "sub" }),
    user("<system_notification>\nIt ended.\n</system_notification>"),
    user("and tag it", { delivery: "steering" }),
    bash("rm -r out", denied("The user rejected this tool call. User feedback: Keep out/")),
    bash("rm -r web", denied("Permission to run this tool was denied due to the following rules")),
    user(
      'The user explicitly invoked the "/stamp" skill. Follow it.\n\n<skill-context name="stamp">\n' +
        "Stamp it.\n\nARGUMENTS: twice\n</skill-context>",
    ),
  );
  assertEquals(
    turns.map(({ origin, prompt, steps }) => [origin, prompt, ...steps.map((s) => s.refused)]),
    [
      ["typed", "Ship it"],
      ["queued", "and tag it", true],
      ["refusal", "Keep out/", true],
      ["command", "/stamp twice"],
    ],
  );
});

sandboxTest("a command in the background gets the outcome that comes later", async (box) => {
  const running = (id) => `<command with shellId: ${id} is still running after 30 seconds. Wait.>`;
  const session = await read(
    box,
    user("Build"),
    bash("make a", running(1)),
    bash("make b", "<command started in background with shellId: 2>"),
    bash("make c", running(3)),
    call("read_bash", { shellId: "1" }, running(1)),
    call("read_bash", { shellId: "1" }, "no rule\n<shellId: 1 completed with exit code 2>"),
    event("system.notification", { kind: { type: "shell_completed", shellId: "2", exitCode: 0 } }),
    call("stop_bash", { shellId: "3" }, "<command with id: 3 stopped>"),
  );
  assertEquals(outline(session)[0].slice(1, 4), [
    "failed shell make a",
    "ok shell make b",
    "unknown shell make c",
  ]);
});

sandboxTest("tools, folders, subagents and the person's own commands", async (box) => {
  const own = bash("ls");
  const session = await read(
    box,
    user("Fix it"),
    event("tool.user_requested", own[0].data),
    own,
    call("str_replace_editor", { command: "create", path: "a.ts" }, "Created"),
    call("apply_patch", "*** Begin Patch\n*** Update File: b.ts\n*** Add File: c.ts\n", "Done"),
    call("github-mcp-server-get_issue", { number: 7 }, "An issue"),
    call("view", { path: "d.ts" }, { success: false, error: { message: "Path does not exist" } }),
    event("session.context_changed", { cwd: `${CWD}/web` }),
    event("assistant.message", { content: "Fixed." }),
    bash("make", undefined, { agentId: "sub" }),
    event("assistant.message", { content: "I made it." }, { agentId: "sub" }),
  );
  assertEquals(outline(session), [[
    "Fix it",
    "ok write a.ts",
    `ok edit ${CWD}/b.ts`,
    `ok write ${CWD}/c.ts`,
    'ok mcp {"number":7}',
    "failed read d.ts",
    "ok shell cd web && make",
  ]]);
  const [{ reply, steps }] = session.turns;
  assertEquals([reply, steps.at(-1)!.subagent, steps[3].tool], [
    "Fixed.",
    true,
    "mcp__github-mcp-server__get_issue",
  ]);
});

sandboxTest("a rewind takes turns back, and a compaction that worked is kept", async (box) => {
  const [first, wrong] = [user("Build"), user("Delete it")];
  const session = await read(
    box,
    first,
    event("session.compaction_complete", { success: false, summaryContent: "Half" }),
    event("session.compaction_complete", { success: true, summaryContent: "We built." }),
    wrong,
    bash("rm -r out"),
    event("session.snapshot_rewind", { upToEventId: wrong.id }),
    user("Keep it"),
  );
  assertEquals(outline(session), [["Build"], ["Keep it"]]);
  assertEquals(session.compactions.map(({ turns, summary }) => [turns, summary]), [[
    1,
    "We built.",
  ]]);
});

sandboxTest("the folder may be only in the file beside the events", async (box) => {
  box.write("s/workspace.yaml", "id: s\ncwd: '/home/dev/my shop'\n");
  const path = box.write("s/events.jsonl", lines([event("session.start", {}), user("Hi")]));
  assertEquals((await readStrictly(path)).cwd, "/home/dev/my shop");
});

Deno.test("Claude Code stays itself when it is started from Copilot CLI", async () => {
  const env = { COPILOT_CLI: "1" };
  assertEquals((await hookAgent(undefined, {}, env)).name, "claude-code");
  assertEquals((await hookAgent(undefined, { timestamp: "2026-03-02" }, env)).name, "copilot");
});
