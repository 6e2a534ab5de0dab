import { assertEquals } from "@std/assert";
import { at, piBranch, piHeader, piMessages } from "../../support/other_sessions.ts";
import { lines, outline, readStrictly } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";

let clock = 0;
const message = (role, content, more = {}) => ({
  role,
  content,
  timestamp: at(0, clock++),
  ...more,
});
const call = (name, input, output, end = {}) => [
  message("assistant", [{ type: "toolCall", id: "call_0", name, arguments: input }], {
    stopReason: "toolUse",
  }),
  message("toolResult", output, { toolCallId: "call_0", ...end }),
];

const read = (box, ...entries) =>
  readStrictly(box.write("s.jsonl", lines([piHeader("s"), ...entries.flat()])));

sandboxTest("the conversation is the path to the last entry", async (box) => {
  const start = piBranch("a", null, piMessages([[0, "Build", "make"]]));
  const left = piBranch("b", "a2", piMessages([[1, "Delete it", "rm -r out"]]));
  const other = piBranch("c", "a2", piMessages([[2, "Pack it", "make dist"]]));
  const summary = { type: "compaction", id: "s", parentId: "b2", summary: "We deleted." };
  const moved = await read(box, start, left, summary, other);
  assertEquals(outline(moved), [["Build", "ok shell make"], ["Pack it", "ok shell make dist"]]);
  assertEquals([moved.rewound!.length, moved.compactions], [1, []]);

  const back = piBranch("d", "s", piMessages([[3, "Again"]]));
  const returned = await read(box, start, left, summary, other, back);
  assertEquals(returned.turns.map(({ prompt }) => prompt), ["Build", "Delete it", "Again"]);
  assertEquals(returned.compactions.map(({ turns }) => turns), [2]);
});

sandboxTest(
  "a lost entry takes nothing else back, and a repeated one adds nothing",
  async (box) => {
    const entries = piBranch("a", null, piMessages([[0, "Build", "make"], [1, "Pack it"]]));
    const session = await read(box, entries.toSpliced(2, 1), entries[0]);
    assertEquals(outline(session), [["Build", "unknown shell make"], ["Pack it"]]);
  },
);

sandboxTest("only what the person typed is a prompt", async (box) => {
  const messages = [
    message(
      "user",
      '<file name="/shop/.env">\nKEY=1\n</file>\n<file name="a.png"></file>\nCheck these',
    ),
    message("custom", "Remember the tests."),
    message("bashExecution", undefined, { command: "ls" }),
    message("user", '<skill name="stamp" location="/s/SKILL.md">\nStamp it.\n</skill>\n\ntwice'),
    ...call("read", { path: "/shop/.pi/skills/ship/SKILL.md" }, "Ship it."),
    message("user", "and tag it"),
  ];
  const session = await read(box, piBranch("a", null, messages));
  assertEquals(outline(session), [
    ["@/shop/.env\n@a.png\nCheck these"],
    ["/stamp twice", "ok skill ship"],
    ["and tag it"],
  ]);
  assertEquals(session.turns.map(({ origin }) => origin), ["typed", "command", "queued"]);
});

sandboxTest("calls that were stopped, blocked, never run or made by a script", async (box) => {
  const calls = [
    { name: "bash", arguments: { command: "make d" }, status: "ok" },
    { name: "bash", arguments: { command: "make e" }, status: "error", error: "no rule" },
    { name: "mcp__docs__find", arguments: {}, status: "unfinished" },
  ];
  const messages = [
    message("user", "Build"),
    ...call("bash", { command: "make a" }, "so far\n\nCommand aborted", { isError: true }),
    ...call("bash", { command: "make b" }, "Tool execution was blocked", { isError: true }),
    { ...call("bash", { command: "make c" }, "")[0], stopReason: "aborted" },
    ...call("codemode", { code: "" }, "", { nestedCalls: { calls } }),
  ];
  assertEquals(outline(await read(box, piBranch("a", null, messages))), [[
    "Build",
    "unknown shell make a",
    "refused shell make b",
    "ok meta ",
    "ok shell make d",
    "failed shell make e",
    "unknown mcp {}",
  ]]);
});
