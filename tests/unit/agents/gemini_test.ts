import { createHash } from "node:crypto";
import { assertEquals, assertRejects } from "@std/assert";
import { mergeBuffer } from "../../../src/capture/buffer/merge.ts";
import { UserError } from "../../../src/system/errors.ts";
import { lines, outline, readStrictly } from "../../support/reading.ts";
import { REPO, sandboxTest } from "../../support/sandbox.ts";

const HEADER = {
  sessionId: "s",
  projectHash: createHash("sha256").update("/w/shop").digest("hex"),
};
const user = (id, content, timestamp?) => ({ id, type: "user", content, timestamp });
const tool = (id, name, args, response, status = "success") => ({
  id,
  type: "gemini",
  toolCalls: [{ id, name, args, status, result: [{ functionResponse: { id, response } }] }],
});
const shell = (id, command, output) => tool(id, "run_shell_command", { command }, { output });

Deno.test("the recorded session has each rewritten call once", async () => {
  const session = await readStrictly(
    `${REPO}fixtures/gemini/tmp/shop/chats/session-2026-12-25T06-11-db95115f.jsonl`,
  );
  assertEquals(outline(session), [
    [
      "Fix the cart total, the test fails.",
      "failed shell node test.js",
      "ok read src/cart.js",
      "failed read missing.js",
      "ok edit src/cart.js",
      "ok write NOTES.md",
      "ok skill sk-projagents",
      "ok shell node test.js",
    ],
    ["What is left to do?"],
  ]);
  assertEquals([session.cwd, session.turns[0].reply], [
    "/home/dev/shop",
    "Fixed: the total now multiplies by quantity.",
  ]);
});

sandboxTest(
  "an older whole-file session is read, and its folder is told by its hash",
  async (box) => {
    const trailer = (code, signal) =>
      `\nError: (none)\nExit Code: ${code}\nSignal: ${signal}\nProcess Group PGID: 7`;
    const messages = [
      user("1", "Build @a.ts\n--- Content from referenced files ---\nconst a = 1;"),
      shell(
        "2",
        "make",
        `Command: make\nDirectory: (root)\nOutput: Exit Code: 9\nbuilt${trailer(0, 0)}`,
      ),
      user("3", "System: Please continue."),
      shell("4", "make test", `Output: (empty)${trailer("(none)", 9)}`),
      shell("5", "npm start", "Command moved to background (PID: 1)."),
      tool("6", "run_shell_command", { command: "git push" }, {
        error: "[Operation Cancelled] Reason: User denied execution.",
      }, "cancelled"),
      tool("7", "mcp_jira_close_issue", { id: 1 }, { output: "" }),
    ];
    const read = (messages) =>
      readStrictly(box.write("s.json", JSON.stringify({ ...HEADER, messages }, null, 2)));
    const session = await read(messages);
    assertEquals(outline(session), [[
      "Build @a.ts",
      "ok shell make",
      "failed shell make test",
      "unknown shell npm start",
      "refused shell git push",
      'ok mcp {"id":1}',
    ]]);
    assertEquals(session.turns[0].steps[4].tool, "mcp__jira__close_issue");
    assertEquals(session.cwd, `gemini-${HEADER.projectHash.slice(0, 8)}`);
    const located = await read([tool("8", "write_file", { file_path: "/w/shop/src/a.ts" }, {})]);
    assertEquals(located.cwd, "/w/shop");
    const reordered = box.write("sorted.json", JSON.stringify({ messages, ...HEADER }));
    assertEquals(await readStrictly(reordered), session);
    const stump = box.write(
      "cut.json",
      JSON.stringify({ ...HEADER, messages }, null, 2).slice(0, 300),
    );
    await assertRejects(() => readStrictly(stump), UserError, "cut short");
  },
);

sandboxTest("a subagent's steps join the turn that started it", async (box) => {
  const own = box.write(
    "chats/s/sub.jsonl",
    lines([
      { ...HEADER, sessionId: "sub", kind: "subagent" },
      user("1", "Task", "2026-01-01T00:01:00Z"),
      shell("2", "make", ""),
    ]),
  );
  const parent = box.write(
    "chats/session.jsonl",
    lines([
      HEADER,
      user("3", "Go", "2026-01-01T00:00:00Z"),
      tool("4", "invoke_agent", { agent_name: "generalist" }, {}),
      shell("5", "git push", ""),
      user("6", "Thanks", "2026-01-01T00:02:00Z"),
    ]),
  );
  assertEquals(outline(await readStrictly(parent)), [[
    "Go",
    "ok agent generalist",
    "ok shell make",
    "ok shell git push",
  ], ["Thanks"]]);
  assertEquals(await readStrictly(own), null);
});

sandboxTest(
  "turns that repeat a prompt and a command stay apart when the hooks are merged in",
  async (box) => {
    const session = await readStrictly(
      box.write(
        "s.jsonl",
        lines([
          HEADER,
          user("1", "Again"),
          shell("2", "make", ""),
          user("3", "Again"),
          shell("4", "make", ""),
        ]),
      ),
    );
    const heard = session.turns.map((turn, index) => ({
      ...turn,
      steps: [{ ...turn.steps[0], id: `~${index}` }],
      reply: `Reply ${index}`,
    }));
    const { turns, cwd } = mergeBuffer(session, { ...session, cwd: "/w/shop", turns: heard });
    assertEquals(turns.map(({ steps, reply }) => [steps.map(({ id }) => id), reply]), [[
      ["2"],
      "Reply 0",
    ], [["4"], "Reply 1"]]);
    assertEquals([new Set(turns.map(({ mark }) => mark)).size, cwd], [2, "/w/shop"]);
  },
);

sandboxTest("messages that a compression writes again make no new turns", async (box) => {
  const said = (id, text) => ({ id, type: "gemini", content: [{ text }] });
  const session = await readStrictly(box.write(
    "s.jsonl",
    lines([
      HEADER,
      user("1", "Again"),
      shell("2", "make", ""),
      said("3", "Built."),
      user("4", "<state_snapshot>So far</state_snapshot>"),
      said("5", "Got it."),
      user("6", "Again"),
      { $patch: { removeIds: ["1", "2", "3"] } },
      user("7", "Again"),
      shell("8", "make", ""),
    ]),
  ));
  assertEquals(outline(session), [["Again", "ok shell make"], ["Again", "ok shell make"]]);
  assertEquals([session.turns[0].reply, session.compactions[0].turns], ["Built.", 1]);
});
