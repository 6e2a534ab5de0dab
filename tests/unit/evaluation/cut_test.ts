import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { fit } from "../../../scripts/evaluation/cut/model.ts";
import { Score } from "../../../scripts/evaluation/cut/score.ts";
import { SIGNS } from "../../../src/detect/cut/signs.ts";
import { MODEL } from "../../../src/detect/cut/weights.ts";
import { failure } from "../../support/ollama.ts";
import { REPO, type Sandbox, sandboxTest } from "../../support/sandbox.ts";
import { release, transcript } from "../../support/transcript.ts";
import { session } from "../detect/work.ts";

Deno.test("a cut in the wrong place is a miss and a false cut; an unsure one is neither", () => {
  const labelled = { name: "s", session: session(), starts: [2], unsure: [5] };
  const gaps = (...turns: number[]) => turns.map((turn) => ({ turn, cut: true, why: "" }));
  const { found, falseCuts, right } = new Score().add(labelled, gaps(3));
  assertEquals([found, falseCuts, right], [0, 1, 0]);
  assertEquals(new Score().add(labelled, gaps(2, 5)).right, 1);
});

Deno.test("the fit learns a telling sign, and lets none count the wrong way", () => {
  const { enough, weights } = fit([
    { signs: ["command", "short"], start: true, weight: 20 },
    { signs: ["closed"], start: false, weight: 20 },
  ]);
  assert(enough > 0 && weights.command! > enough);
  assertEquals([Math.abs(weights.short!), weights.closed], [0, 0]);
});

Deno.test("the weights were fitted to today's signs", () => {
  assertEquals(Object.keys(MODEL.weights).sort(), SIGNS.toSorted());
});

function evaluate(box: Sandbox, engine: string, server = "no server") {
  const events = [...release("s", "1.0.0").events, ...release("s", "1.0.1").events];
  box.write("set/s.jsonl", transcript({ id: "s", events }));
  const task = (first_prompt: number) => ({
    family: "release",
    first_prompt,
    steps: [1, 2, 3, 4].map((step) => `toolu_s_${first_prompt * 5 + step}`),
  });
  box.write("set/truth.json", JSON.stringify({ s: { session: "s", tasks: [task(0), task(1)] } }));
  // The script finds its toolchain through the caller's environment, and keeps no data there.
  const env = { ...Deno.env.toObject(), SKILL_LEDGER_OLLAMA: server };
  return box.exec(`${REPO}/scripts/eval`, [`${box.home}/set`, "--engine", engine], { env });
}

sandboxTest("scripts/eval prints the never-cut baseline beside the engine", async (box) => {
  const { code, stdout, stderr } = await evaluate(box, "builtin");
  assertEquals(code, 0, stderr);
  assertStringIncludes(stdout, "builtin: 1 of 1 switches, 0 false cuts");
  assertStringIncludes(stdout, "never cut: 0 of 1 switches");
});

sandboxTest("scripts/eval gives no figure when the engine is down", async (box) => {
  const address = { hostname: "127.0.0.1", port: 0, onListen() {} };
  const server = Deno.serve(address, () => failure(500, "down"));
  const { code, stdout, stderr } = await evaluate(box, "ollama", `127.0.0.1:${server.addr.port}`);
  await server.shutdown();
  assertEquals(code, 1);
  assertStringIncludes(stderr, "FAILED");
  assertFalse(stdout.includes("switches"));
});
