import { assertEquals } from "@std/assert";
import { inOrderOfStart } from "../../../src/capture/buffer/order.ts";
import { forSeeds } from "../../support/fuzz.ts";

const eventOf = (event: string, pid: number | undefined, ms = 0) => (
  { event, pid, at: new Date(ms).toISOString() }
);

Deno.test("steps that finish late, by any delay, go back to where they were started", () =>
  forSeeds(50, 2000, (random) => {
    let [pid, time] = [random.pick([400, 32_000, 4_000_000]), 0];
    const started = Array.from({ length: 60 }, () => {
      pid += 1 + random.below(50);
      if (pid >= 32_768 && pid < 40_000) pid -= 32_468;
      time += random.below(100);
      const kind = random.pick(["prompt", "reply", "step", "step", "step", "step"]);
      return eventOf(kind, pid, time + (kind === "step" ? random.below(2000) : 0));
    });
    const written = started.toSorted((a, b) => a.at.localeCompare(b.at));
    assertEquals(inOrderOfStart(written), started);
  }));

Deno.test("events stay as they were written when process ids say nothing", () => {
  for (
    const events of [
      [eventOf("prompt", undefined), eventOf("step", 5), eventOf("step", undefined)],
      [eventOf("prompt", 2), eventOf("step", 2), eventOf("step", 2)],
      [eventOf("prompt", 900), eventOf("step", 500, 60_000)],
      [eventOf("prompt", 32_700), eventOf("step", 310)],
    ]
  ) assertEquals(inOrderOfStart(events), events);
});
