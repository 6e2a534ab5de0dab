import { assertEquals } from "@std/assert";
import { forSeeds } from "../support/fuzz.ts";
import { feed, ledgerSteps, sessionFiles, settle } from "../support/hooks.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { bash, payloads } from "../support/transcript.ts";

sandboxTest("sixteen hooks lose no step to a worker that folds their session", async (box) => {
  const expected: string[] = [];
  await forSeeds(1, 8, async (random) => {
    const id = `s${expected.length}`;
    const steps = Array.from({ length: 16 }, (_, n) => bash(`make t${n}`, "word ".repeat(2000)));
    // In one project, steps that are neighbours by chance would be mined, and so listed twice.
    const [, prompt, ...rest] = payloads({
      id,
      cwd: `/work/${id}`,
      events: ["Build every target", ...steps],
    });
    expected.push(...steps.map((_, index) => `toolu_${id}_${index + 1}`));
    await feed(box, [prompt]);
    const hooks = rest.slice(0, 16).map((payload) => () => feed(box, [payload]));
    const fold = () => box.ok("fold-session", id);
    await Promise.all(random.shuffled([...hooks, fold]).map((start) => start()));
    await feed(box, rest.slice(16));
    await settle(box);
    assertEquals([await ledgerSteps(box), sessionFiles(box)], [expected.toSorted(), []]);
    await box.assertClean();
  });
});
