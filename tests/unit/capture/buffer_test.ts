import { assertEquals } from "@std/assert";
import { appendEvent, BUFFER_BYTES, bufferPath } from "../../../src/capture/buffer/append.ts";
import {
  isDue,
  listWaiting,
  readEvents,
  takeBuffers,
} from "../../../src/capture/buffer/waiting.ts";
import { mergeBuffer } from "../../../src/capture/buffer/merge.ts";
import { heldSessions, holdTranscript } from "../../../src/capture/buffer/held.ts";
import { limitBacklog } from "../../../src/capture/worker/backlog_limit.ts";
import { type Sandbox, sandboxTest } from "../../support/sandbox.ts";

function add(box: Sandbox, event: string, session = "s") {
  appendEvent(box.host, "claude-code", { session, cwd: "/w", event, prompt: "Go", reply: "Ok" });
}

sandboxTest("a session is due once it ends, and not after it resumes", (box) => {
  const due = ["start", "prompt", "end", "reply", "start"].map((event) => {
    add(box, event);
    return isDue(listWaiting(box.host)[0], 12);
  });
  assertEquals(due, [false, false, true, true, false]);
});

sandboxTest("a torn line costs no other event, and a line written twice counts once", (box) => {
  const path = bufferPath(box.host, "s");
  add(box, "start");
  Deno.writeTextFileSync(path, `${Deno.readTextFileSync(path)}\n{"sess`, { append: true });
  add(box, "end");
  const warnings = [];
  const events = readEvents([path], (text) => warnings.push(text));
  assertEquals([events.map(({ event }) => event), warnings.length], [["start", "end"], 1]);
});

sandboxTest("a full buffer takes only the end", (box) => {
  const path = bufferPath(box.host, "s");
  add(box, "start");
  Deno.writeTextFileSync(path, `\n${"x".repeat(BUFFER_BYTES)}`, { append: true });
  add(box, "prompt");
  add(box, "end");
  assertEquals(readEvents([path]).map(({ event }) => event), ["start", "end"]);
});

sandboxTest("a full backlog first drops what a transcript can replace", (box) => {
  add(box, "prompt", "alone");
  add(box, "prompt", "copied");
  const [[alone]] = listWaiting(box.host).map((waiting) => takeBuffers(box.host, waiting));
  holdTranscript(box.host, { session: "alone", agent: "a" }, "down");
  holdTranscript(box.host, { session: "copied", agent: "a", path: box.write("t", "") }, "down");
  limitBacklog(box.host, Deno.statSync(alone).size);
  assertEquals(listWaiting(box.host).map(({ taken }) => taken.length), [1, 0]);
  limitBacklog(box.host, 0);
  assertEquals(heldSessions(box.host).map(({ session }) => session), ["copied"]);
});

/** A turn is written `prompt:ids:reply`, with one letter for each step. */
function session(text: string) {
  const turns = text.split(" ").map((turn) => {
    const [prompt, ids = "", reply = ""] = turn.split(":");
    const steps = [...ids].map((id) => ({ id, tool: "Bash", text: id, outcome: "ok" }));
    const origin = prompt === "no" ? "refusal" : prompt ? "typed" : "none";
    return { prompt, origin, steps, reply };
  });
  return { turns, compactions: [] };
}

Deno.test("a transcript gains what only the buffer has", () => {
  const cases = [
    ["go:ab:Done", "go:ab:Done", "go:ab:Done"],
    ["go:a:Working", "go:abc:Done", "go:abc:Done"],
    ["go:axc", "go:abc", "go:abxc"],
    ["go:a", "go:a:One more:b:Two", "go:a:One more:b:Two"],
    ["go:a more", "go:a more:b:Two", "go:a more:b:Two"],
    ["yes:a:Old yes", "yes:b:New", "yes:a:Old yes:b:New"],
    ["yes:a:Old", "yes:b:New", "yes:a:Old yes:b:New"],
    ["go:a no:b", "go:abc:Done", "go:a no:bc:Done"],
    ["go:a", ":b:Done", "go:ab:Done"],
    ["go:a more:b", "go:a blocked more:b", "go:a more:b"],
    ["go:ab more:c", "go::One more::Two", "go:ab:One more:c:Two"],
    ["yes:a yes:b yes:c", "yes::1 yes::2 yes::3", "yes:a:1 yes:b:2 yes:c:3"],
    ["yes:a go:b yes:c", "yes::1 go::2 yes::3", "yes:a:1 go:b:2 yes:c:3"],
    ["yes:a go:b yes:c", "yes::3", "yes:a go:b yes:c:3"],
  ];
  for (const [transcript, buffer, expected] of cases) {
    const merged = mergeBuffer(session(transcript), session(buffer));
    assertEquals(merged, session(expected), `${transcript} + ${buffer}`);
  }
});
