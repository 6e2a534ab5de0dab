import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { readEvents } from "../../src/capture/buffer/waiting.ts";
import { readFaults } from "../../src/system/log.ts";
import { feed, isOnDisk, ledgerSteps, sessionFiles, settle } from "../support/hooks.ts";
import { BINARY, sandboxTest } from "../support/sandbox.ts";
import { bash, payloads, release, transcript } from "../support/transcript.ts";

const step = (id: string, command: string, output = "", cwd?: string) =>
  payloads({ id, cwd, events: [bash(command, output)] })[1];
const buffered = (box, id: string) => readEvents([`${box.root}/sessions/${id}.jsonl`]);

sandboxTest("empty or broken input is logged without being quoted", async (box) => {
  await feed(box, ["", '{"session_id": "s", "prompt": "tulip', "[]", '{"tulip": tulip}']);
  await feed(box, ["{}", '{"session_id": "s", "hook_event_name": "NewKind"}']);
  assertEquals(readFaults(box.host).length, 4);
  assertEquals(sessionFiles(box), []);
  assertFalse(await isOnDisk(box, "tulip"));
});

sandboxTest("a data folder that cannot be written does not disturb the agent", async (box) => {
  // A file in the folder's place stops root too, which a read-only mode would not.
  const root = `${box.write("file", "")}/data`;
  await feed(box, payloads(release("s", "1.0.0")).slice(-3), { SKILL_LEDGER_ROOT: root });
  await feed(box, [step("s", "ls")], { SKILL_LEDGER_ROOT: "", HOME: "" });
  box.write("data/sessions", "");
  await feed(box, [step("s", "ls")]);
  assertEquals(readFaults(box.host).length, 1);
});

sandboxTest("the hook ends by itself while stdin stays open", async (box) => {
  for (const input of [step("s", "make"), '{"half']) {
    const options = { args: ["hook"], clearEnv: true, env: box.env, stdin: "piped" } as const;
    const child = new Deno.Command(BINARY, options).spawn();
    const writer = child.stdin.getWriter();
    await writer.write(new TextEncoder().encode(input));
    assertEquals((await child.status).code, 0);
    await writer.close().catch(() => {});
  }
  assertEquals(buffered(box, "s").map((event) => event.step.text), ["make"]);
});

sandboxTest("a 10 MB result is kept as a capped, scrubbed step", async (box) => {
  await feed(box, [step("s", `PGPASS${"WORD"}=tulip42 psql`, "row {1}\n".repeat(1_300_000))]);
  assertStringIncludes(buffered(box, "s")[0].step.text, "psql");
  assert(Deno.statSync(`${box.root}/sessions/s.jsonl`).size < 10_000);
  assertFalse(await isOnDisk(box, "tulip42"));
  assertEquals(Deno.statSync(box.root).mode! & 0o777, 0o700);
});

sandboxTest("sixteen hooks append at once", async (box) => {
  const commands = Array.from({ length: 16 }, (_, index) => `make t${index}`);
  await Promise.all(commands.map((text) => feed(box, [step("s", text, "word ".repeat(2000))])));
  assertEquals(buffered(box, "s").map((event) => event.step.text).sort(), commands.sort());
});

sandboxTest("a session id is never a path", async (box) => {
  await feed(
    box,
    ["../../escape", "/tmp/x", "..", "A", "a", "é".repeat(90)].map((id) => step(id, "ls")),
  );
  assert(sessionFiles(box).length >= 2);
  assert(sessionFiles(box).every((name) => /^\w+\.jsonl$/.test(name)));
  assertEquals([...Deno.readDirSync(box.home)].map(({ name }) => name), ["data"]);
});

sandboxTest("a task notification starts no task and gives no title", async (box) => {
  const script = release("s", "1.0.0");
  script.events.splice(3, 0, "<task-notification>Now deploy the website</task-notification>");
  await feed(box, payloads(script));
  await settle(box);
  const [{ id }, ...others] = await box.json("review", "--all");
  assertEquals(others, []);
  assertEquals((await box.json("show", id)).runs[0].prompts, ["Release 1.0.0"]);
});

sandboxTest("draft runs and excluded folders leave nothing", async (box) => {
  await box.ok("config", "exclude", "--add", "/w/private");
  await feed(box, [step("a", "ls")], { SKILL_LEDGER_INTERNAL: "1" });
  await feed(box, [
    step("b", "ls", "", "/tmp/skill-ledger-draft-1"),
    step("c", "ls", "", "/w/private/x"),
  ]);
  await feed(box, [step("d", "ls", "", "/tmp")], { CLAUDE_PROJECT_DIR: "/w/private" });
  await feed(box, [step("e", "ls", "", "/w/public")]);
  assertEquals(sessionFiles(box), ["e.jsonl"]);
});

sandboxTest(
  "a broken config records no text, and the session is folded once it is mended",
  async (box) => {
    const script = release("s", "1.0.0", "Release it for ACME-4471");
    box.write("data/config.json", '{"scrub": ["ACME-\\\\d+"],}');
    await feed(box, payloads(script, box.write("t.jsonl", transcript(script))));
    await settle(box);
    assertFalse(await isOnDisk(box, "ACME-4471"));
    const { findings } = await box.json("doctor");
    const problems = findings.filter(({ status }) => status === "problem").map(({ check }) =>
      check
    );
    assert(problems.includes("settings") && problems.includes("held"));

    box.write("data/config.json", '{"scrub": ["ACME-\\\\d+"]}');
    await settle(box);
    assertEquals((await ledgerSteps(box)).length, 4);
    assertFalse(await isOnDisk(box, "ACME-4471"));
  },
);
