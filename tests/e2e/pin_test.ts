import { assert, assertEquals } from "@std/assert";
import { chatReply, withOllama } from "../support/ollama.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { bash, edit, read, transcript } from "../support/transcript.ts";

const RULE = "Never touch the billing tables.";
const has = (text, part) => assert(text.includes(part), `no "${part}" in:\n${text}`);
const lacks = (text, part) => assert(!text.includes(part), `"${part}" in:\n${text}`);
const rows = (...events) => transcript({ id: "s1", events });
const row = (type, content, more = {}) =>
  JSON.stringify({ type, message: { role: type, content }, sessionId: "s1", ...more }) + "\n";
const summary = (uuid, text) => row("user", text, { uuid, isCompactSummary: true });
const pages = (from, count) =>
  Array.from(
    { length: count },
    (_, n) => row("user", `Add page ${from + n}.`) + row("assistant", "Done."),
  ).join("");
const hook = (box, payload, env = {}) =>
  box.run(["hook", "--pin"], { stdin: JSON.stringify({ cwd: box.home, ...payload }), env });
const afterCompaction = (transcript_path) => ({
  hook_event_name: "SessionStart",
  source: "compact",
  transcript_path,
});

sandboxTest("a rule from the first of 200 turns survives two compactions", async (box) => {
  let text = rows(`Build the shop. ${RULE}`);
  for (const [index, count] of [99, 100].entries()) {
    text += pages(index * 100, count) + summary(`c${index}`, "Pages were added.");
    const { code, stdout, stderr } = await hook(box, afterCompaction(box.write("s.jsonl", text)));
    assertEquals([code, stderr], [0, ""]);
    has(stdout, RULE);
    assertEquals(stdout, await box.ok("pin", "--transcript", "s.jsonl"));
  }
});

sandboxTest("the pin hook asks for two tiers, and is silent otherwise", async (box) => {
  has((await hook(box, { hook_event_name: "PreCompact" })).stdout, "two tiers");
  const path = box.write("s.jsonl", rows(RULE));
  const silent = [
    await hook(box, { ...afterCompaction(path), source: "startup" }),
    await hook(box, afterCompaction(`${box.home}/missing.jsonl`)),
    await hook(box, afterCompaction(box.write("plain.jsonl", rows("Add a page.")))),
    await hook(box, afterCompaction(path), { SKILL_LEDGER_INTERNAL: "1" }),
    await hook(box, afterCompaction(path), { SKILL_LEDGER_EXCLUDE: box.home }),
    await box.run(["hook", "--pin"], { stdin: '{"hook_event_name":' }),
  ];
  box.write("data/config.json", "{");
  silent.push(await hook(box, afterCompaction(path)));
  for (const result of silent) assertEquals(result, { code: 0, stdout: "", stderr: "" });
  has(Deno.readTextFileSync(`${box.root}/logs/faults.log`), "hook --pin: Cannot read");
});

sandboxTest("pin reads what turns leave out, and scrubs it", async (box) => {
  const secret = ["ghp", "a1B2".repeat(9)].join("_");
  const filler = "Add a row to the table.\n".repeat(500);
  const refusal = "The user doesn't want to proceed with this tool use. To tell you how to " +
    "proceed, the user said:\ndon't force-push, open a pull request";
  const answer = 'User has answered your questions: "Which?"="Always use SQLite", ' +
    '"Where?"="Here" user notes: Never share the file. You can now continue';
  box.write(
    "s.jsonl",
    rows(
      `${filler}${RULE}\n${filler}`,
      bash("git push -f", refusal, true),
      { tool: "AskUserQuestion", input: {}, output: answer },
    ) + row("assistant", `Polling won't work because ${secret} is rate limited.`) +
      row("assistant", "Done.") +
      row(
        "user",
        '<teammate-message teammate_id="a">That is wrong, use user_id.</teammate-message>',
      ),
  );
  const block = await box.ok("pin", "--transcript", "s.jsonl");
  for (const part of [RULE, "don't force-push", "refused: git push -f", "Always use SQLite"]) {
    has(block, part);
  }
  for (const part of ["Polling won't work", "use user_id.\n  from: another agent"]) {
    has(block, part);
  }
  has(block, "- Never share the file\n");
  lacks(block, secret);
});

sandboxTest("pin finds this folder's latest session, or the one that runs it", async (box) => {
  has((await box.run(["pin"])).stderr, "No session began in");
  const sessions = [["old", box.home], ["new", box.home], ["other", "/elsewhere"]];
  sessions.forEach(([id, cwd], index) => {
    const text = transcript({ id, cwd, events: [`Never use the ${id} parser.`] });
    Deno.utimeSync(box.write(`.claude/projects/p/${id}.jsonl`, text), 1000 + index, 1000 + index);
  });
  has(await box.ok("pin"), "the new parser");
  has(
    (await box.run(["pin"], { env: { CLAUDE_CODE_SESSION_ID: "old" } })).stdout,
    "the old parser",
  );
});

sandboxTest(
  "a handover comes from code at once, and from a model only with --apply",
  async (box) => {
    box.write(
      "s.jsonl",
      rows(
        `Add a cart. ${RULE}`,
        edit("/home/dev/shop/cart.js"),
        bash("npm test", "Error: no total", true),
      ),
    );
    const args = ["pin", "--transcript", "s.jsonl", "--handover"];
    const plain = await box.ok(...args);
    for (const part of [RULE, "- cart.js", "Failed when last run: npm test"]) has(plain, part);

    await withOllama(async (mock) => {
      mock.intercept = ({ path }) =>
        path === "/api/chat"
          ? chatReply('{"built": ["A cart."], "left": ["Its total."]}')
          : undefined;
      const { env } = mock;
      const { prompt } = JSON.parse((await box.run([...args, "--json"], { env })).stdout);
      assertEquals(mock.requests.length, 0);
      const { stdout } = await box.run([...args, "--apply"], { env });
      for (const part of [RULE, "- A cart.", "- Its total."]) has(stdout, part);
      assertEquals(mock.sent("chat")[0].messages[0].content, prompt);
    });

    const agent = box.write("agent", `#!/bin/sh\ncat >"$HOME/asked"; echo "A cart was begun."\n`);
    Deno.chmodSync(agent, 0o755);
    box.env.SKILL_LEDGER_AGENT = agent;
    await box.ok(...args, "--with", "agent");
    assertEquals([...Deno.readDirSync(box.home)].some(({ name }) => name === "asked"), false);
    has(await box.ok(...args, "--with", "agent", "--apply"), "## Narrative\n\nA cart was begun.");
  },
);

sandboxTest("a summary scores the same in any encoding", async (box) => {
  box.write(
    "s.jsonl",
    rows(`${RULE} Avoid the café module.`, read("/home/dev/shop/a.js"), "Don't use lodash."),
  );
  const text = "Never touch the\nbilling tables.\nAvoid the café module.\n";
  const marked = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const little = new Uint8Array(Uint16Array.from(marked, (each) => each.charCodeAt(0)).buffer);
  const args = ["retention", "--transcript", "s.jsonl", "--summary", "summary.md"];
  for (const content of [text, marked, little, little.map((_, at) => little[at ^ 1])]) {
    box.write("summary.md", content);
    const { categories } = await box.json(...args);
    assertEquals(categories.constraints, { kept: 2, total: 3, missing: ["Don't use lodash."] });
    assertEquals(categories.paths, { kept: 0, total: 1, missing: ["a.js"] });
  }
  has(await box.ok(...args), "Low recall of paths is right");
  assertEquals((await box.run(args.with(4, "missing.md"))).code, 1);
  assertEquals((await box.run(["retention"])).code, 2);
});

sandboxTest("each compaction is scored once, against what came before it", async (box) => {
  const first = rows(RULE) + summary("c1", "A shop.") + row("assistant", "We ruled out Redis.");
  box.write("history/early.jsonl", first);
  box.write("history/late.jsonl", first + row("user", "Avoid lodash.") + summary("c2", RULE));
  box.write("history/fork.jsonl", summary("c2", RULE) + pages(0, 50));
  const found = await box.json("retention", "--scan-history", "history", "--compare");
  assertEquals(found.compactions, 2);
  const { kept, total, missing } = found.categories.constraints;
  assertEquals([kept, total, missing.sort()], [1, 3, ["Avoid lodash.", RULE]]);
  assertEquals(found.categories.rejected.total, 1);
  assertEquals(found.pinned.categories.constraints.kept, 3);
  assert(found.pinned.bytes > found.bytes);
});

sandboxTest("review --rules counts what recurs, and writes no file of the user's", async (box) => {
  for (const id of ["a", "b", "c"]) {
    const events = [
      `Fix the ${id} page. ${id === "c" ? "" : RULE}`,
      { ...edit("page.js"), failed: true, output: "File has not been read yet." },
      edit("page.js"),
      bash("yarn install", "sh: yarn: command not found", true),
      ...id === "c" ? [bash("npm install")] : [],
    ];
    box.write(`history/${id}.jsonl`, transcript({ id, events }));
  }
  const notes = box.write("CLAUDE.md", "# Notes\n");
  await box.ok("import", "history");
  const [{ rules, failures }] = await box.json("review", "--rules");
  assertEquals(rules.map(({ text, sessions }) => [text, sessions]), [[RULE, 2]]);
  assertEquals(failures, [
    {
      text: "sh: yarn: command not found",
      sessions: 3,
      command: "yarn install",
      worked: "npm install",
    },
  ]);
  has(await box.ok("review", "--rules"), `- ${RULE} (2 sessions)`);
  assertEquals(Deno.readTextFileSync(notes), "# Notes\n");
});
