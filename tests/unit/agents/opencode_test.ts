import { assertEquals, assertRejects } from "@std/assert";
import { readDatabase } from "../../../src/agents/reading/sqlite/database.ts";
import { sessionsIn } from "../../../src/agents/transcripts.ts";
import {
  at,
  CWD,
  openCode2Messages,
  OpenCodeDatabase,
  openCodeInfo,
  openCodeMessage,
  openCodeMessages,
  pretty,
} from "../../support/other_sessions.ts";
import { outline, readStrictly } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";

let clock = 0;
const text = (text, more = {}) => ({ type: "text", text, ...more });
const user = (...parts) => openCodeMessage(at(0, clock++), "user", parts);
const reply = (parts, more = {}) => openCodeMessage(at(0, clock++), "assistant", parts, more);
const call = (tool, input, state = {}) =>
  reply([{
    type: "tool",
    tool,
    callID: "call_0",
    state: { status: "completed", input, ...state },
  }]);
const failing = (command, error) => call("bash", { command }, { status: "error", error });

function exported(box, messages, id = "s", info = {}) {
  const document = pretty({ info: openCodeInfo(id, info), messages });
  return box.write(`${id}.json`, `Exporting session: ses_${id}\n${document}`);
}

sandboxTest("only what the person typed is a prompt", async (box) => {
  const session = await readStrictly(exported(box, [
    user(text('"Fix \\"it\\" now"'), text("Called the Read tool", { synthetic: true })),
    user(text("3 tools pruned", { ignored: true })),
    user(text("The following tool was executed by the user", { synthetic: true })),
    call("bash", { command: "ls" }),
    user({ type: "compaction", overflow: true }),
    reply([text("We are fixing it.")], { summary: true }),
    user(text('"Fix \\"it\\" now"')),
    failing(
      "rm -r out",
      "The user rejected permission to use this specific tool call with the following feedback: Keep out/",
    ),
    user({ type: "subtask", command: "review", prompt: "You are a reviewer." }),
    user(text("Create or update `AGENTS.md` for this repository.")),
    user(
      text(
        "Stamp it.\n\nBase directory for this skill: /s/stamp\nRelative paths in this skill are so.\n\ntwice",
      ),
    ),
  ]));
  assertEquals(outline(session), [
    ['Fix "it" now', "refused shell rm -r out"],
    ["Keep out/"],
    ["/review"],
    ["/init"],
    ["/stamp twice"],
  ]);
  assertEquals(session.compactions.map(({ turns, summary }) => [turns, summary]), [[
    1,
    "We are fixing it.",
  ]]);
});

sandboxTest("tools, folders and outcomes", async (box) => {
  const ended = (note) => ({ output: `<shell_metadata>\n${note}`, metadata: { exit: null } });
  const session = await readStrictly(exported(box, [
    user(text("Build")),
    call("bash", { command: "make a", workdir: `${CWD}/web` }, { metadata: { exit: 0 } }),
    call(
      "bash",
      { command: "make b" },
      ended("shell tool terminated command after exceeding timeout"),
    ),
    call("bash", { command: "make c" }, ended("User aborted the command")),
    call("bash", { command: "make d" }, { output: "made" }),
    failing("make e", "Tool execution aborted"),
    call("bash", {}, { status: "pending" }),
    call("apply_patch", { patchText: "*** Add File: a.ts" }),
    call("tracker_get_issue", { number: 7 }, { status: "error", error: "MCP error -32602" }),
  ]));
  assertEquals(outline(session)[0].slice(1), [
    "ok shell cd web && make a",
    "failed shell make b",
    "unknown shell make c",
    "unknown shell make d",
    "unknown shell make e",
    `ok write ${CWD}/a.ts`,
    'failed mcp {"number":7}',
  ]);
});

sandboxTest("version 2: a picked skill, a command in the background, and a script", async (box) => {
  const time = { created: at(0) };
  const tool = (name, input, said, metadata = {}) => ({
    type: "tool",
    id: name,
    name,
    state: { status: "completed", input, content: [text(said)], metadata },
  });
  const toolCalls = [{ tool: "docs.find", status: "completed", input: { word: "tax" } }];
  const session = await readStrictly(exported(box, [
    { type: "user", time, text: "Build", skills: [{ name: "stamp", text: "Stamp it." }] },
    { type: "shell", time, command: "ls" },
    {
      type: "assistant",
      time,
      content: [
        tool("shell", { command: "make" }, "Command moved to the background (shell ID: sh_1)."),
        tool("execute", { code: "" }, "", { toolCalls }),
      ],
    },
    { type: "synthetic", time, text: "It ended.", metadata: { shellID: "sh_1", exit: 2 } },
  ]));
  assertEquals(outline(session), [
    ["Build", "ok skill stamp", "failed shell make", "ok meta ", 'ok mcp {"word":"tax"}'],
  ]);
});

sandboxTest("what the person undid is taken back, with its subagent's work", async (box) => {
  const messages = openCodeMessages([[0, "Build", "make"], [2, "Delete it", "rm -r out"]]);
  const path = exported(box, messages, "s", { revert: { messageID: messages[2].info.id } });
  const child = exported(box, openCodeMessages([[1, "Pack", "make dist"]]), "c", {
    parentID: "ses_s",
  });
  exported(box, openCodeMessages([[3, "Wipe", "rm -r web"]]), "d", { parentID: "ses_c" });
  const session = await readStrictly(path);
  assertEquals(outline(session), [["Build", "ok shell make", "ok shell make dist"]]);
  assertEquals([session.rewound![0].turn.steps.length, await readStrictly(child)], [2, null]);
});

sandboxTest("a sanitised export is refused", async (box) => {
  const path = exported(box, [], "s", { title: "[redacted:session-title:ses_s]" });
  await assertRejects(() => readStrictly(path), Error, "--sanitize");
});

sandboxTest(
  "a database is read as its writer goes on, each session where it last changed",
  async (box) => {
    const database = new OpenCodeDatabase(box);
    const address = database.add("s", openCodeMessages([[0, "Build", "make"]]));
    database.add("c", openCodeMessages([[1, "Pack", "make dist"]]), "s");
    const first = ["Build", "ok shell make", "ok shell make dist"];
    assertEquals(outline(await readStrictly(address)), [first]);
    const before = await sessionsIn(database.path);

    database.sql.exec("PRAGMA wal_checkpoint(RESTART); BEGIN");
    database.add("s", openCode2Messages([[0, "Build", "make"], [2, "Tag it", "git tag v1"]]));
    assertEquals([outline(await readStrictly(address)), await sessionsIn(database.path)], [
      [first],
      before,
    ]);
    database.sql.exec("COMMIT");
    assertEquals(outline(await readStrictly(address)), [first, ["Tag it", "ok shell git tag v1"]]);
    assertEquals((await sessionsIn(database.path))!.map(({ path, time }) => [path, time]), [[
      address,
      at(2, 1),
    ]]);
    await assertRejects(() => readStrictly(database.path), Error, "#ID");
    database.sql.close();
  },
);

sandboxTest("a read is repeated when the log is copied into the database under it", async (box) => {
  const database = new OpenCodeDatabase(box);
  const counts: unknown[] = [];
  const last = await readDatabase(database.path, (query) => {
    const [{ count }] = query("SELECT count(*) AS count FROM session");
    if (counts.push(count) > 1) return count;
    database.add("s", openCodeMessages([[0, "Build"]]));
    database.sql.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  });
  assertEquals([counts, last], [[0, 1], 1]);
  database.sql.close();
});

sandboxTest(
  "an export is read with its keys in another order, and so is its subagent's",
  async (box) => {
    const save = (id, turn, more = {}) =>
      box.write(
        `${id}.json`,
        pretty({ messages: openCodeMessages([turn]), info: openCodeInfo(id, more) }),
      );
    save("c", [1, "Pack", "make dist"], { parentID: "ses_s" });
    const session = await readStrictly(save("s", [0, "Build", "make"]));
    assertEquals(outline(session), [["Build", "ok shell make", "ok shell make dist"]]);
  },
);

sandboxTest("a call in an unknown form is warned of", async (box) => {
  const path = exported(box, [user(text("Build")), reply([{ type: "action", state: {} }])]);
  await assertRejects(() => readStrictly(path), Error, "skipped 1 message");
});
