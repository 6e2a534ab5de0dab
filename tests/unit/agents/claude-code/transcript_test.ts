import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { MAX_LINE_BYTES } from "../../../../src/agents/reading/lines.ts";
import { readTranscript } from "../../../../src/agents/transcripts.ts";
import { promptsOf, stepsOf } from "../../../../src/session/run.ts";
import { makeScrub } from "../../../../src/session/scrub/scrub.ts";
import { UserError } from "../../../../src/system/errors.ts";
import { bash, read, release, transcript } from "../../../support/transcript.ts";

const scrub = makeScrub();

async function readFile(content, warnings = []) {
  const path = Deno.makeTempFileSync({ suffix: ".jsonl" });
  try {
    Deno.writeFileSync(
      path,
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
    return await readTranscript(path, { scrub, warn: (line) => warnings.push(line) });
  } finally {
    Deno.removeSync(path);
  }
}

const readRows = (...rows) => readFile(rows.map((row) => JSON.stringify(row)).join("\n"));
const readEvents = (...events) => readFile(transcript({ id: "s", events }));
const user = (content, more = {}) => ({
  type: "user",
  message: { content },
  sessionId: "s",
  ...more,
});
const assistant = (content, more = {}) => ({ ...user(content, more), type: "assistant" });
const call = (id, name = "Bash", more = {}) =>
  assistant([{ type: "tool_use", id, name, input: { command: "make" } }], more);
const result = (id, content, is_error = false) =>
  user([{ type: "tool_result", tool_use_id: id, content, is_error }]);
const RELEASE = transcript(release("s", "1.0.0", "Release 1.0.0 😀"));

Deno.test("line ends, encodings and joined lines read the same", async () => {
  const utf16 = (text) =>
    new Uint8Array(Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer);
  const expected = await readFile(RELEASE);
  assertEquals(stepsOf(expected).length, 4);
  const ends = ["\r\n", "\r", "\n \n\n", ""].map((end) => RELEASE.replaceAll("\n", end));
  for (const content of [...ends, RELEASE.trim(), `\ufeff${RELEASE}`, utf16(`\ufeff${RELEASE}`)]) {
    const warnings = [];
    assertEquals(await readFile(content, warnings), expected);
    assertEquals(warnings, []);
  }
});

Deno.test("a stump or an overlong line is skipped with a warning that names it", async () => {
  const stump = '{"type":"user","message":{"content":"cut';
  const huge = JSON.stringify(user("x".repeat(MAX_LINE_BYTES)));
  const cases = [[RELEASE + stump, 10], [stump + RELEASE, 1], [`${huge}\n${RELEASE}`, 1]];
  for (const [content, line] of cases) {
    const warnings = [];
    assertEquals(await readFile(content, warnings), await readFile(RELEASE));
    assertEquals(warnings.length, 1);
    assertStringIncludes(warnings[0], `.jsonl:${line}: skipped`);
  }
});

Deno.test("a missing file or another format is a clear error; an empty file is nothing", async () => {
  await assertRejects(
    () => readTranscript("/nowhere/a.jsonl", { scrub }),
    UserError,
    "no such file",
  );
  const foreign = JSON.stringify({ conversation: "a", messages: [{ type: "user" }] }, null, 2);
  await assertRejects(() => readFile(foreign), UserError, "format is unknown");
  assertEquals(await readFile(""), null);
});

Deno.test("odd rows are passed over, and odd text is kept well-formed", async () => {
  const session = await readRows(
    user("a\ud83d\u2028b"),
    { type: "user", message: null },
    assistant([null, 3, { type: "tool_use", id: "1", name: "constructor", input: null }]),
  );
  assertEquals(promptsOf(session), ["a\ufffd\nb"]);
  assertEquals(stepsOf(session).map((step) => [step.kind, step.outcome]), [["other", "unknown"]]);
});

Deno.test("words in a refusal are one prompt, and the refused steps did not run", async () => {
  const refusal = "The user doesn't want to proceed. To go on, the user said:\nuse pnpm";
  const { turns } = await readRows(
    user("install"),
    call("1"),
    call("2"),
    result("1", refusal, true),
    result("2", refusal, true),
    call("3"),
    result("3", refusal),
  );
  assertEquals(turns.map((turn) => [turn.prompt, turn.origin]), [["install", "typed"], [
    "use pnpm",
    "refusal",
  ]]);
  assertEquals(stepsOf({ turns }).map((step) => step.refused), [true, true, undefined]);
});

Deno.test("client rows are no prompts, and repeated rows count once", async () => {
  const history = [user("build", { uuid: "u1" }), call("1"), result("1", "")];
  const session = await readRows(
    user("<command-name>/brand-new</command-name>"),
    user("<local-command-stdout>on</local-command-stdout>"),
    user("a skill's body", { isMeta: true }),
    ...history,
    user("So far: a build.", { isCompactSummary: true, uuid: "u2" }),
    ...history,
    user("again", { sessionId: "resumed" }),
  );
  assertEquals([session.id, promptsOf(session), stepsOf(session).length], ["resumed", [
    "build",
    "again",
  ], 1]);
  assertEquals(session.compactions, [{ id: "u2", turns: 1, summary: "So far: a build." }]);
});

Deno.test("a pasted plan is a request, kept by its head and tail", async () => {
  const plan = `Implement the following plan:\n\n# Add coupons\n${
    "A step.\n".repeat(5000)
  }The end.`;
  const [prompt] = promptsOf(await readEvents(plan));
  assert(prompt.length <= 8000 && prompt.includes("# Add coupons") && prompt.endsWith("The end."));
});

Deno.test("older clients' subagent calls join the parent's turn, and warm-ups are nothing", async () => {
  const side = (agentId) => ({ isSidechain: true, agentId });
  const session = await readRows(
    user("survey"),
    call("task", "Task"),
    user("Warmup", side("w")),
    call("warm", "Bash", side("w")),
    user("look around", side("a")),
    call("inline", "Bash", side("a")),
    {
      type: "progress",
      parentToolUseID: "task",
      data: { type: "agent_progress", message: call("inner") },
    },
  );
  assertEquals(promptsOf(session), ["survey"]);
  assertEquals(stepsOf(session).map((step) => [step.id, step.subagent]), [
    ["task", undefined],
    ["inner", true],
    ["inline", true],
  ]);
  assertEquals(await readRows(user("Warmup", side("w"))), null);
});

Deno.test("output is small, holds no file, and shows a failure behind a pipe", async () => {
  const passing = "ok  shop/cart\n".repeat(100);
  const [file, piped, huge] = stepsOf(
    await readEvents(
      "test",
      { ...read("a.txt"), output: "content" },
      bash("go test ./... | tail -300", `${passing}--- FAIL: TestTax\n${passing}`),
      bash("make", "x ".repeat(5_000_000)),
    ),
  );
  assertEquals([file.output, piped.outcome, huge.outcome], [undefined, "failed", "ok"]);
  assert(huge.output.length <= 160);
});

Deno.test("remotes come without credentials, the most used first", async () => {
  const { remotes } = await readEvents(
    "push",
    bash("git remote -v", `up\thttps://me:${"tulip" + 42}@example.com/up/shop.git (fetch)`),
    bash("git push", "To example.com:acme/shop.git\n   1..2  main -> main"),
    bash("git fetch", "From ssh://git@example.com:22/acme/shop"),
    bash("git push backup", "To /mnt/shop.git"),
  );
  assertEquals(remotes, ["https://example.com/acme/shop", "https://example.com/up/shop"]);
});
