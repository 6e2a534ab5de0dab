/** Three simpler ways to decide that two runs are one skill, to measure ours against. @module */
import { actionsOf, changes } from "../../../src/detect/action/action.ts";
import { effectsOf } from "../../../src/session/effects/effects.ts";
import { stepsOf, type Work } from "../../../src/session/run.ts";
import type { Step } from "../../../src/session/types.ts";

export type Merger = (one: Work, other: Work) => boolean;

/** Only identical steps. */
const strict: Merger = (one, other) => {
  const texts = (work: Work) => stepsOf(work).map(({ tool, text }) => `${tool} ${text}`).join("\n");
  return texts(one) === texts(other);
};

/** The same programs in the same order. Whatever else varies becomes a parameter. */
const variance: Merger = (one, other) => aligned(one, other) !== null;

/** As `variance`, where putting one run's words for the other's also gives the other's effects. */
const effectAligned: Merger = (one, other) =>
  aligned(one, other)?.every(([from, to]) => {
    const words = to.text.split(" ");
    const swaps = new Map(from.text.split(" ").map((word, index) => [word, words[index]]));
    const [before, after] = [effectsOf(from), effectsOf(to)];
    const written = before.writes.map((path) => swaps.get(path) ?? path);
    return before.readOnly === after.readOnly && before.destructive === after.destructive &&
      written.join() === after.writes.join();
  }) ?? false;

export const BASELINES: Record<string, Merger> = {
  strict,
  variance,
  "effect-aligned": effectAligned,
};

/** Reads and checks that only one run has are skipped, so that a stray one defeats no merger. */
function aligned(one: Work, other: Work): [Step, Step][] | null {
  const pair = (first: Step[], second: Step[]) =>
    first.map(programOf).join() === second.map(programOf).join()
      ? first.map((step, index): [Step, Step] => [step, second[index]])
      : null;
  const changing = (work: Work) => stepsOf(work).filter((step) => actionsOf(step).some(changes));
  return pair(stepsOf(one), stepsOf(other)) ?? pair(changing(one), changing(other));
}

function programOf({ kind, tool, text }: Step): string {
  return kind === "shell" ? text.split(" ")[0] : tool;
}
