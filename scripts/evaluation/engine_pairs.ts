/** Scores an engine's own matcher on the labelled pairs of runs, to set a floor by. @module */
import { basename } from "@std/path";
import type { RunToMatch } from "../../src/detect/engine.ts";
import { profileOf } from "../../src/detect/match/profile.ts";
import type { Work } from "../../src/session/run.ts";
import { evaluate } from "./cut/command.ts";
import { PAIR_FILES, readPairs } from "./pairs/labels.ts";

function runToMatch(work: Work, index: number): RunToMatch {
  return { id: String(index), profile: profileOf(work), load: () => work };
}

await evaluate(
  { usage: "engine_pairs [--engine builtin|ollama] [--why]", folders: 0, flags: ["why"] },
  async ({ engine, has }) => {
    for (const file of PAIR_FILES) {
      const pairs = readPairs(file);
      let overMerged = 0, refused = 0;
      for (const { name, runs, same } of pairs) {
        const [one, other] = runs.map(runToMatch);
        const [match] = await engine.matcher([one]).find(other);
        if (Boolean(match) === same) continue;
        if (same) refused++;
        else overMerged++;
        if (has("why")) console.log(`  ${name}: ${match?.why ?? "refused"}`);
      }
      const alike = pairs.filter(({ same }) => same).length;
      console.log(
        `${basename(String(file))}: over-merged ${overMerged} of ${pairs.length - alike}, ` +
          `refused ${refused} of ${alike}`,
      );
    }
  },
);
