import { assertEquals } from "@std/assert";
import { latestRunsIn } from "../../../../src/curate/find/requests.ts";
import { derive } from "../../../../src/ledger/derive/state.ts";
import { head, runOf } from "../../../support/records.ts";

/** The numbers of the first and the last run that the passes read, and how many those are. */
function readOf(runs: number, turnsEach: number) {
  const heads = Array.from({ length: runs }, (_, number) => {
    const calls = Array.from({ length: turnsEach }, (_, turn) => `c${number}-${turn}`);
    return head(calls, {
      session: `${number}`,
      at: new Date(Date.UTC(2026, 0, 1, number)).toISOString(),
      turns: calls.flatMap((call) => runOf([call]).turns),
    });
  });
  const state = derive(heads, []);
  const read = latestRunsIn(state, state.projects.all[0]).map(({ session }) => Number(session));
  return [read[0], read.at(-1), read.length];
}

Deno.test("the passes read the latest 2,000 turns, in at most 1,000 runs", () => {
  assertEquals(readOf(30, 5), [0, 29, 30]);
  assertEquals(readOf(450, 5), [50, 449, 400]);
  assertEquals(readOf(1200, 1), [200, 1199, 1000]);
});
