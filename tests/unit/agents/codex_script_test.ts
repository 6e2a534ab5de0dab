import { assertEquals } from "@std/assert";
import { outlineOf } from "../../../src/agents/codex/script/outline.ts";
import { readTranscript } from "../../../src/agents/transcripts.ts";
import { lines, outline } from "../../support/reading.ts";
import { sandboxTest } from "../../support/sandbox.ts";

const run = (cmd) => `await tools.exec_command({ cmd: ${cmd} })`;
const response = (payload) => ({ type: "response_item", payload });
const told = (call_id, state, ...printed) =>
  response({
    type: "custom_tool_call_output",
    call_id,
    output: [`Script ${state}\nWall time 0.1 seconds\nOutput:\n`, ...printed]
      .map((text) => ({ type: "input_text", text })),
  });
const script = (call_id, input, state, ...printed) => [
  response({ type: "custom_tool_call", name: "exec", call_id, input }),
  told(call_id, state, ...printed),
];

async function read(box, rows) {
  const warnings = [];
  const path = box.write(
    "r.jsonl",
    lines([{ type: "session_meta", payload: { id: "s", cwd: "/w" } }, ...rows]),
  );
  const session = await readTranscript(path, { scrub: (t) => t, warn: (t) => warnings.push(t) });
  return {
    steps: outline(session)[0].slice(1),
    ids: session.turns[0].steps.map((s) => s.id),
    warnings,
  };
}

Deno.test("a script's commands are found however it is written", () => {
  const scripts = [
    [`tools.exec_command({"cmd":"a \\"b\\"\\nc", yield_time_ms: 1})`, 'a "b"\nc'],
    [`const cmd = 'a'; await tools["exec_command"]({ ...{ cmd }, tty: true })`, "a"],
    ["const v = 2; " + run("`a ${v + 1}` + String.raw` \\d`"), "a 3 \\d"],
    [
      `await Promise.all([["x", "a"], ["y", "b"]].map(async ([, c]) => { return ${run("c")} }))`,
      "a",
      "b",
    ],
    [`for (const { c } of [{ c: "a" }, { c: "b" }]) ${run("c")}`, "a", "b"],
    [`const l = ["a"]; l.push("b"); for (let i = 0; i < l.length; i++) ${run("l[i]")}`, "a", "b"],
    [`await sh("a", "b"); async function sh(x, y) { ${run("[x, y].join(' ')")} }`, "a b"],
    [`// ${run("'a'")}\nconst note = "${run("'b'")}"; const unused = async () => ${run("'c'")}`],
    [`const { exec_command: sh } = tools; await sh({ cmd: "a" })`, "a"],
    [`await new Promise(async () => ${run("'a'")}); retry(async () => ${run("'b'")})`, "a", "b"],
    [`if (false) ${run("'a'")}; const tools = []; tools.at(0)`],
    [`for (let i = 0; i < 9; i++) { if ((${run("'a'")}).exit_code) break }`, "a"],
  ];
  for (const [source, ...commands] of scripts) {
    assertEquals(outlineOf(source).calls.map(({ input }) => input.cmd), commands, source);
  }
});

Deno.test("a script that would never end, or fill the memory, is given up", () => {
  const scripts = [
    "const f = () => f(); f()",
    "let s = 'aa'; for (let i = 0; i < 99; i++) s += s",
    "let a = [1]; for (let i = 0; i < 99; i++) a = [...a, ...a]",
    "let a = [1]; for (let i = 0; i < 99; i++) a = [a, a]; text(a)",
    "const a = []; a.push([a]); text([a])",
    "not JavaScript",
  ];
  for (const source of scripts) assertEquals(outlineOf(source), null, source);
});

sandboxTest("each call gets its own result, and is ok only with an exit code", async (box) => {
  const both = (a, b) => `const rs = await Promise.all([${run(a)}, ${run(b)}]);`;
  const json = (exit_code) => ({ exit_code, output: "" });
  const { steps, ids } = await read(box, [
    ...script(
      "a",
      `${both("'make a'", "'make b'")} rs.forEach(text)`,
      "completed",
      ...[json(2), json(0)].map((r) => JSON.stringify(r)),
    ),
    ...script(
      "b",
      `${both("'make c'", "'make d'")} for (const r of rs) text(r.output)`,
      "completed",
      "built",
      "make: *** Error 1",
    ),
    ...script(
      "c",
      both("'make e'", "'make f'") +
        "text(rs.map((r, i) => `#${i} exit=${r.exit_code}\\n${r.output}`).join('\\n'))",
      "completed",
      "#0 exit=0\nfine\n#1 exit=3\n",
    ),
    ...script(
      "d",
      `text(await tools.exec_command({ cmd: "make g", workdir: "/w/my web" }))`,
      "running with cell ID 7",
    ),
    response({ type: "function_call", name: "wait", call_id: "e", arguments: '{"cell_id":"7"}' }),
    told("e", "completed", '{"session_id":5,"output":""}'),
    ...script(
      "f",
      "text(await tools.write_stdin({ session_id: 5 }))",
      "completed",
      JSON.stringify(json(1)),
    ),
  ]);
  assertEquals(steps, [
    "failed shell make a",
    "ok shell make b",
    "unknown shell make c",
    "failed shell make d",
    "ok shell make e",
    "failed shell make f",
    "failed shell cd 'my web' && make g",
  ]);
  assertEquals(ids, ["a", "a.2", "b", "b.2", "c", "c.2", "d"]);
});

sandboxTest("a patch that fails ends its script", async (box) => {
  const source = `await tools.apply_patch("*** Update File: a.md"); ${run("'make'")}`;
  const { steps } = await read(box, [
    ...script(
      "a",
      source,
      "failed",
      "Script error:\napply_patch verification failed: no such lines",
    ),
    ...script("b", source, "completed"),
  ]);
  assertEquals(steps, ["failed edit /w/a.md", "ok edit /w/a.md", "unknown shell make"]);
});

sandboxTest(
  "a command that a script works out is kept and reported, never guessed",
  async (box) => {
    const rows = script("a", run("`rm ${load('path')}`"), "completed");
    const { steps, warnings } = await read(box, rows);
    assertEquals([steps, warnings.length], [["unknown other rm …"], 1]);
    const item = { type: "CommandExecution", id: "exec-1", command: "rm x", exit_code: 0 };
    rows.splice(1, 0, { type: "event_msg", payload: { type: "item_completed", item } });
    assertEquals(await read(box, rows), {
      steps: ["ok shell rm x"],
      ids: ["exec-1"],
      warnings: [],
    });
  },
);

sandboxTest("a refused command does not take those beside it along", async (box) => {
  const source = `await Promise.all(["a", "b", "c"].map(async (c) => ${run("c")})); ${run("'d'")}`;
  const error = "Script error:\nexec_command failed for `/bin/sh -c 'b'`: Rejected(\"no\")";
  const { steps } = await read(box, script("a", source, "failed", error));
  assertEquals(steps, ["unknown shell a", "refused shell b", "unknown shell c"]);
});

sandboxTest("the older shell tool's answer has its exit code", async (box) => {
  const source = "text(await tools.shell_command({ command: 'make' }))";
  const answer = "Exit code: 0\nWall time: 1 seconds\nOutput:\nbuilt";
  assertEquals((await read(box, script("a", source, "completed", answer))).steps, [
    "ok shell make",
  ]);
});
