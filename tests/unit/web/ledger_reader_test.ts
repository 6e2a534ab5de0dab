import { assertEquals, assertRejects } from "@std/assert";
import { storeRuns } from "../../../src/capture/fold/store_runs.ts";
import { BUILTIN } from "../../../src/detect/builtin.ts";
import { LedgerReader } from "../../../src/web/ledger_reader.ts";
import { runOf } from "../../support/records.ts";
import { type Sandbox, sandboxTest } from "../../support/sandbox.ts";

/** A reader that has read its one run from disk, and that run's file. */
async function openReader(box: Sandbox) {
  const run = runOf(["a", "b"]);
  await new LedgerReader(box.host, () => {})
    .change((ledger) => storeRuns(ledger, BUILTIN, [run], "fold"));
  const reader = new LedgerReader(box.host, () => {});
  const file = await reader.read(({ dir, state }) => `${dir}/${state.runs[0].path}`);
  return { reader, file, run };
}

sandboxTest("an unexpected error is not retried", async (box) => {
  const { reader } = await openReader(box);
  let calls = 0;
  const broken = () => {
    calls++;
    throw new TypeError("a bug");
  };
  await assertRejects(() => reader.read(broken), TypeError, "a bug");
  assertEquals(calls, 1);
});

sandboxTest("a read that misses a file is tried once more", async (box) => {
  const { reader } = await openReader(box);
  let calls = 0;
  const missing = () => Deno.readFileSync(`${box.home}/gone-${++calls}`);
  await assertRejects(() => reader.read(missing), Deno.errors.NotFound);
  assertEquals(calls, 2);
});

for (
  const [how, lose] of Object.entries({
    deleted: (file: string) => Deno.removeSync(file),
    overwritten: (file: string) => Deno.writeTextFileSync(file, "not a run"),
  })
) {
  sandboxTest(`a run whose file is ${how} under the reader is still read`, async (box) => {
    const { reader, file, run } = await openReader(box);
    lose(file);
    assertEquals(await reader.read(({ state, readRun }) => readRun(state.runs[0]).id), run.id);
  });
}
