/**
 * Fits the pinning weights to the development sessions and the made-up prompts, and scores each of
 * those with weights that were fitted without it.
 *
 *     scripts/eval pins_fit CORPUS [--write] [--list]
 *
 * @module
 */
import type { Weights } from "../../src/memory/statement/probabilities.ts";
import { labelledSessions, writtenPrompts } from "./pins/labels.ts";
import { fitWeights, sessionExamples, writtenExamples } from "./pins/model.ts";
import { PinScore } from "./pins/score.ts";

const FOLDS = 5;
const TARGET = new URL("../../src/memory/statement/weights.ts", import.meta.url);

function sourceOf(weights: Weights): string {
  return [
    "/** The sentence classifier's weights. Only `scripts/eval pins_fit` writes this. @module */",
    'import type { Weights } from "./probabilities.ts";\n',
    "/** Tenths of log odds for a constraint, a correction and a rejection. */",
    "export const WEIGHTS: Weights = {",
    ...Object.entries(weights).map(([sign, each]) => `  ${sign}: [${each.join(", ")}],`),
    "};\n",
  ].join("\n");
}

const [corpus, ...flags] = Deno.args;
if (!corpus || flags.some((flag) => !["--write", "--list"].includes(flag))) {
  console.error("usage: scripts/eval pins_fit CORPUS [--write] [--list]");
  Deno.exit(2);
}
const score = new PinScore();
const cases = [
  ...(await labelledSessions(corpus, false)).map((labelled) => ({
    examples: sessionExamples(labelled),
    judge: (weights: Weights): void => score.addSession(labelled, false, weights),
  })),
  ...writtenPrompts().map((written) => ({
    examples: writtenExamples(written),
    judge: (weights: Weights): void => score.addWritten(written, weights),
  })),
];
for (let fold = 0; fold < FOLDS; fold++) {
  const isOut = (index: number): boolean => index % FOLDS === fold;
  const weights = fitWeights(cases.flatMap(({ examples }, index) => isOut(index) ? [] : examples));
  cases.filter((_, index) => isOut(index)).forEach(({ judge }) => judge(weights));
}
console.log([...flags.includes("--list") ? score.mistakes : [], ...score.lines].join("\n"));
if (flags.includes("--write")) {
  Deno.writeTextFileSync(TARGET, sourceOf(fitWeights(cases.flatMap(({ examples }) => examples))));
}
