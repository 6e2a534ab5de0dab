import { assert, assertEquals } from "@std/assert";
import { hookAgent } from "../../../src/agents/hooks.ts";
import { readTranscript } from "../../../src/agents/transcripts.ts";
import { appendEvent } from "../../../src/capture/buffer/append.ts";
import { listWaiting, readEvents } from "../../../src/capture/buffer/waiting.ts";
import { sessionOfEvents } from "../../../src/capture/buffer/to_session.ts";
import { runsOf } from "../../../src/capture/fold/to_runs.ts";
import { BUILTIN } from "../../../src/detect/builtin.ts";
import { readRun, writeRun } from "../../../src/ledger/format/run_file.ts";
import { memoryOf } from "../../../src/memory/extract.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";
import { UserError } from "../../../src/system/errors.ts";
import { removeIfThere } from "../../../src/system/files.ts";
import { forSeeds, garbled, jsonText, mutated } from "../../support/fuzz.ts";
import { PAYLOADS, rowsIn, TRANSCRIPTS } from "../../support/recordings.ts";
import { sandboxTest } from "../../support/sandbox.ts";
import { decodeText } from "../../../src/system/text_file.ts";

const scrub = makeScrub();
const FILING = {
  project: "shop",
  keys: { path: "p" },
  folder: "/home/dev/shop",
  home: "/home/dev",
};

/** Gives how many runs the session has. Each must come back from its file. */
async function assertStorable(session) {
  const runs = await runsOf(session, FILING, BUILTIN);
  for (const run of runs) {
    const text = writeRun(run);
    const stored = readRun(decodeText(new TextEncoder().encode(text)));
    assertEquals([writeRun(stored), stored.calls], [text, run.calls]);
  }
  structuredClone(memoryOf(session.turns));
  return runs.length;
}

for (const [agent, path] of Object.entries(TRANSCRIPTS)) {
  sandboxTest(`${agent}: a damaged transcript gives sound runs or a refusal`, async (box) => {
    const rows = rowsIn(path);
    let runs = 0;
    await forSeeds(40, 2500, async (random) => {
      const rarity = random.pick([8, 30, 200]);
      const order = random.below(5) === 0 ? [rows[0], ...random.shuffled(rows)] : rows;
      const text = order.map((row) => jsonText(mutated(row, random, rarity))).join("\n");
      const file = box.write("t.jsonl", garbled(text, random));
      const session = await readTranscript(file, { scrub, warn() {} }).catch((error) => {
        if (!(error instanceof UserError)) throw error;
      });
      if (session) runs += await assertStorable(session);
    });
    assert(runs > 10);
  });
}

for (const [name, payloads] of Object.entries(PAYLOADS)) {
  sandboxTest(`${name}: odd payloads give events that the worker can fold`, async (box) => {
    const { readPayload } = await hookAgent(name, {});
    let runs = 0;
    await forSeeds(30, 2000, async (random) => {
      removeIfThere(box.root);
      for (const payload of payloads) {
        const event = readPayload(JSON.parse(jsonText(mutated(payload, random, 8))), scrub);
        if (event) appendEvent(box.host, name, event);
      }
      for (const { live } of listWaiting(box.host)) {
        const events = readEvents([live!], (warning) => assert(false, warning));
        runs += await assertStorable(sessionOfEvents(events));
      }
    });
    assert(runs > 10);
  });
}

sandboxTest("a damaged event costs no more than itself", async (box) => {
  const { readPayload } = await hookAgent("codex", {});
  const events = PAYLOADS.codex.flatMap((payload) => readPayload(payload, scrub) ?? [])
    .map((event, line) => ({ ...event, agent: "codex", at: "2026-03-02", line: `${line}` }));
  const call = events.find(({ event }) => event === "step")!;
  const nameless = jsonText({ ...call, step: { ...call.step, id: "" } });
  assertEquals(readEvents([box.write("s.jsonl", nameless)]), []);
  await forSeeds(150, 5000, async (random) => {
    const victim = random.pick(events);
    const lines = events.map((each) => jsonText(each === victim ? mutated(each, random, 4) : each));
    const read = readEvents([box.write("s.jsonl", lines.join("\n"))]);
    assert(read.length >= events.length - 1);
    assert(await assertStorable(sessionOfEvents(read)) > 0);
  });
});
