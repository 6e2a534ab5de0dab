/** Scores mergers on labelled pairs of runs: `scripts/eval pairs [FILE…]`. @module */
import { basename } from "@std/path";
import { compare } from "../../src/detect/match/compare.ts";
import { profileOf } from "../../src/detect/match/profile.ts";
import { messageOf } from "../../src/system/errors.ts";
import { PAIR_FILES, readPairs, type RunPair } from "./pairs/labels.ts";
import { BASELINES, type Merger } from "./pairs/mergers.ts";

const ours: Merger = (one, other) => compare(profileOf(one), profileOf(other)) !== null;

/** An over-merge ships a wrong skill and a refusal only a duplicate, so the two are never added. */
function table(pairs: readonly RunPair[]): string {
  const [same, different] = [true, false].map((is) => pairs.filter((pair) => pair.same === is));
  const row = (...cells: string[]) => cells.map((cell) => cell.padEnd(16)).join("").trimEnd();
  const rows = Object.entries({ ...BASELINES, "skill-ledger": ours }).map(([name, merges]) =>
    row(
      name,
      `${different.filter(({ runs }) => merges(...runs)).length} of ${different.length}`,
      `${same.filter(({ runs }) => !merges(...runs)).length} of ${same.length}`,
    )
  );
  const errors = pairs.filter((pair) => ours(...pair.runs) !== pair.same)
    .map((pair) => `  skill-ledger ${pair.same ? "refused" : "over-merged"}: ${pair.name}`);
  return [row("merger", "over-merged", "refused"), ...rows, ...errors].join("\n");
}

for (const file of Deno.args.length > 0 ? Deno.args : PAIR_FILES) {
  try {
    console.log(`${basename(String(file))}\n${table(readPairs(file))}\n`);
  } catch (error) {
    console.error(messageOf(error));
    Deno.exit(1);
  }
}
