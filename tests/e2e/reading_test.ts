import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { feed, ledgerSteps, settle } from "../support/hooks.ts";
import { lines } from "../support/reading.ts";
import { REPO, sandboxTest } from "../support/sandbox.ts";

const CASES = `${REPO}fixtures/cases`;
const textOf = (name) => Deno.readTextFileSync(`${CASES}/${name}`);

/** The prompts and steps of every run that counts, in one list for each. */
async function stored(box) {
  const runs = [];
  for (const { id } of await box.json("review", "--all")) {
    runs.push(...(await box.json("show", id)).runs);
  }
  return runs.map((run) => [...run.prompts, ...run.steps.map((step) => step.text)]);
}

async function draft(box) {
  const [{ id }] = await box.json("review", "--all");
  await box.ok("draft", id, "--apply");
  const file = (await box.git("ls-files", "drafts")).split("\n").find((f) =>
    f.endsWith("SKILL.md")
  );
  return await box.git("show", `HEAD:${file}`);
}

const NOT_THE_PERSONS = {
  "claude-rewind": ["s0", /legacy/],
  "peer-message": ["cross0", /linter/],
  "tool-loaded": ["s0", /Tool loaded/],
  "codex-request-heading": ["s0", /mentioned|My request/i],
};
for (const [name, [file, words]] of Object.entries(NOT_THE_PERSONS)) {
  sandboxTest(`${name}: no run, draft, rule or pin has the words`, async (box) => {
    await box.ok("import", `${CASES}/${name}`);
    const runs = await stored(box);
    assertEquals([(await box.json("stats")).runs, `${runs}`.includes("npm publish")], [3, true]);
    const pinned = await box.ok("pin", "--transcript", `${CASES}/${name}/${file}.jsonl`);
    for (const text of [`${runs}`, await draft(box), await box.ok("review", "--rules"), pinned]) {
      assertFalse(words.test(text), text);
    }
  });
}

/** Each file, and how many of its lines there were before the rewind. */
const REWINDS = [["claude-rewind/s0.jsonl", 10], ["gemini-rewind/session.jsonl", 5]];
for (const [name, length] of REWINDS) {
  const whole = textOf(name);
  const early = whole.split("\n").slice(0, length).join("\n");
  for (const [order, texts] of Object.entries({ before: [early, whole], after: [whole, early] })) {
    sandboxTest(`${name}: a copy from before the rewind, imported ${order}`, async (box) => {
      for (const [n, text] of texts.entries()) {
        await box.ok("import", box.write(`v${n}.jsonl`, text));
        const hasIt = `${await stored(box)}`.includes("--registry https://legacy");
        assertEquals(hasIt, text === early && n === 0);
      }
      const runs = await stored(box);
      assertEquals([runs.length, runs[0][1]], [1, "Now publish it"]);
      assertFalse(`${runs}`.includes("legacy"));
    });
  }
}

sandboxTest("a rewind with no prompt after it takes the turn out of the ledger", async (box) => {
  const rows = textOf("gemini-rewind/session.jsonl").split("\n");
  for (const length of [5, 6]) {
    await box.ok("import", box.write("s.jsonl", rows.slice(0, length).join("\n")));
  }
  assertEquals(await stored(box), [[
    "Prepare release 1.0.0",
    "npm version 1.0.0",
    "npm run build",
  ]]);
});

function hooksOf(name, transcript_path) {
  const rows = textOf(name).trim().split("\n").map((line) => JSON.parse(line));
  const events = rows.flatMap(({ message: { content } }) => {
    if (typeof content === "string") {
      return [{ hook_event_name: "UserPromptSubmit", prompt: content }];
    }
    const [{ type, id, input }] = content;
    const call = { tool_name: "Bash", tool_input: input, tool_use_id: id, tool_response: {} };
    return type === "tool_use" ? [{ hook_event_name: "PostToolUse", ...call }] : [];
  });
  const [{ sessionId: session_id, cwd }] = rows;
  return [...events, { hook_event_name: "SessionEnd" }]
    .map((event) => JSON.stringify({ session_id, cwd, transcript_path, ...event }));
}

for (const isThere of [true, false]) {
  sandboxTest(
    `hooks saw a rewound turn, ${isThere ? "with" : "before"} its transcript`,
    async (box) => {
      const path = `${CASES}/claude-rewind/s0.jsonl`;
      await feed(box, hooksOf("claude-rewind/s0.jsonl", isThere ? path : "/nowhere.jsonl"));
      await settle(box);
      assertEquals(`${await stored(box)}`.includes("legacy"), !isThere);
      await box.ok("import", path);
      const runs = await stored(box);
      assertEquals([runs.length, `${runs}`.includes("legacy")], [1, false]);
    },
  );
}

sandboxTest("a message that only the queue holds is a prompt", async (box) => {
  const { tasks } = await box.json("cut", `${CASES}/queue-only-message/session.jsonl`);
  const prompts = tasks.flatMap((task) => task.prompts);
  assertEquals(prompts, ["Release version 1.1.0", "Never publish without the next tag"]);
});

sandboxTest("commands in Codex's scripts are steps, once with its hooks", async (box) => {
  const transcript_path = `${CASES}/codex-code-mode/rollout.jsonl`;
  const commands = ["npm version 1.0.0", "npm run build", "git tag v1.0.0", "npm publish"];
  const events = [
    { hook_event_name: "UserPromptSubmit", prompt: "Release version 1.0.0" },
    ...commands.map((command, n) => ({
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command },
      tool_use_id: `exec-${n}`,
    })),
    { hook_event_name: "SessionEnd" },
  ];
  for (const event of events) {
    const stdin = JSON.stringify({
      session_id: "s",
      cwd: "/home/dev/shop",
      transcript_path,
      ...event,
    });
    await box.run(["hook", "--agent", "codex"], { stdin });
  }
  await settle(box);
  assertEquals(await stored(box), [["Release version 1.0.0", ...commands]]);
  assertEquals((await box.json("import", transcript_path)).known, 1);
  assertEquals(await ledgerSteps(box), ["c0", "c1", "c2", "c3"]);
});

sandboxTest("a draft keeps the folder that a command ran in", async (box) => {
  await box.ok("import", `${CASES}/codex-workdir`);
  const commands = ["cd infra && rm -rf dist", "cd infra && terraform apply -auto-approve"];
  assertEquals((await stored(box))[0].slice(1), ["cd web && npm run build", ...commands]);
  assertStringIncludes(await draft(box), "cd infra");
});

sandboxTest("a compressed rollout is read, and one that is cut short is named", async (box) => {
  assertEquals((await box.json("import", `${CASES}/codex-zst`)).runs, 1);
  const [{ name }] = Deno.readDirSync(`${CASES}/codex-zst`);
  box.write("cut/r.jsonl.zst", Deno.readFileSync(`${CASES}/codex-zst/${name}`).subarray(0, 200));
  const { code, stderr } = await box.run(["import", "cut"]);
  assert(code === 1 && stderr.includes("r.jsonl.zst"), stderr);
});

sandboxTest("Claude Code's history is found in the XDG folder", async (box) => {
  box.write(".config/claude/projects/p/s.jsonl", textOf("xdg-claude-dir/session.jsonl"));
  assertEquals((await box.json("import")).runs, 1);
});

sandboxTest("a workflow's journal is passed over", async (box) => {
  const { stdout, stderr } = await box.run(["import", `${CASES}/workflow-journal`, "--json"]);
  const { files, runs } = JSON.parse(stdout);
  assertEquals([files, runs, stderr.includes("journal.jsonl")], [1, 1, false]);
});

sandboxTest("what is not understood is named once, and never counted as known", async (box) => {
  const header = (payload) => ({ type: "session_meta", payload });
  const call = (type) => ({ type: "response_item", payload: { type, call_id: "c", name: "x" } });
  const files = {
    "cursor.jsonl": lines([{ role: "user", message: {} }]),
    "opencode.json": JSON.stringify({ info: { id: "ses_1" }, entries: [] }, null, 2),
    "pi.jsonl": lines([{ type: "session", version: 4, id: "p" }]),
    "other.jsonl": lines([{ type: "begin", data: { sessionId: "o" } }]),
    "newer.jsonl": lines([header({ id: "n" }), {
      type: "event_msg",
      payload: { type: "user_message", message: "Hi" },
    }, call("future_call")]),
    "orphan.jsonl": lines([
      header({ id: "o", source: { subagent: "review" } }),
      call("function_call"),
    ]),
  };
  for (const [name, text] of Object.entries(files)) box.write(`in/${name}`, text);
  for (const times of [1, 0]) {
    const { stdout, stderr } = await box.run(["import", "in", "--json"]);
    const { known, unreadable, stepless } = JSON.parse(stdout);
    assertEquals([known, unreadable, stepless], [0, 4, 2]);
    for (const name of Object.keys(files)) assertEquals(stderr.split(name).length - 1, times, name);
  }
  const { stdout, stderr } = await box.run(["import", "in/cursor.jsonl"]);
  assertStringIncludes(stderr, "Cursor");
  assertFalse(/nothing new/i.test(stdout), stdout);
});
