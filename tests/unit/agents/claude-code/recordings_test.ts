import { assert, assertEquals, assertFalse } from "@std/assert";
import { readPayload } from "../../../../src/agents/claude-code/payload.ts";
import { readTranscript } from "../../../../src/agents/transcripts.ts";
import { settleOutcome } from "../../../../src/session/outcome.ts";
import { stepsOf } from "../../../../src/session/run.ts";
import { makeScrub } from "../../../../src/session/scrub/scrub.ts";

const scrub = makeScrub();
const fixture = (name) =>
  decodeURIComponent(new URL(`../../../../fixtures/claude-code/${name}`, import.meta.url).pathname);
const recorded = (name) =>
  readTranscript(fixture(`projects/-home-dev-shop/${name}.jsonl`), { scrub, warn: assertFalse });
const MAIN = "11111111-1111-4111-8111-111111111111";
const EDGE = "22222222-2222-4222-8222-222222222222";
const INTERACTIVE = "33333333-3333-4333-8333-333333333333";

Deno.test("hooks and transcripts of a real client give the same steps", async () => {
  const sessions = { hooks: MAIN, "hooks-edge": EDGE, "hooks-interactive": INTERACTIVE };
  for (const [hooks, id] of Object.entries(sessions)) {
    const steps = stepsOf(await recorded(id));
    const events = Deno.readTextFileSync(fixture(`${hooks}.jsonl`)).trim().split("\n")
      .map((line) => readPayload(JSON.parse(line), scrub, "/home/dev/shop"))
      .filter((event) => event?.event === "step" && event.session === id);
    assert(events.length > 0);
    for (const { step } of events) {
      const same = steps.find(({ id }) => id === step.id);
      assertEquals({ ...settleOutcome(step), output: "" }, { ...same, output: "" });
    }
  }
});

Deno.test("a subagent's file is read with its parent, and is nothing alone", async () => {
  const steps = stepsOf(await recorded(EDGE));
  assertEquals(steps[steps.findIndex((step) => step.subagent) - 1].kind, "agent");
  assertEquals(await recorded(`${EDGE}/subagents/agent-afd3fe689c1532590`), null);
});

Deno.test("a prompt typed in mid-turn is kept", async () => {
  const queued = (await recorded(EDGE)).turns.filter((turn) => turn.origin === "queued");
  assertEquals(queued.map((turn) => turn.prompt), ["No, use pnpm instead."]);
});

Deno.test("a fork keeps its parent's compaction id under a session id of its own", async () => {
  const id = "3fa987ea-4adb-41b0-992c-ff88cc53b4d7";
  const [parent, fork] = [await recorded(MAIN), await recorded(id)];
  assertEquals([fork.id, fork.compactions[0].id], [id, parent.compactions.at(-1).id]);
});

Deno.test("payloads are scrubbed, and notices and unknown events are ignored", () => {
  const event = (hook_event_name, more) =>
    readPayload({ session_id: "s", hook_event_name, ...more }, scrub);
  assertEquals(event("UserPromptSubmit", { prompt: "<task-notification>done" }), null);
  assertEquals(event("SomethingNew"), null);
  const line = `PGPASSWORD=${"tulip" + 42} psql`;
  const events = [
    event("UserPromptSubmit", { prompt: line }),
    event("Stop", { last_assistant_message: line }),
    event("PostToolUseFailure", { tool_name: "Bash", tool_input: { command: line }, error: line }),
  ];
  assertEquals(JSON.stringify(events).split("PGPASSWORD=[REDACTED:credential] psql").length, 5);
});
