import { assertEquals } from "@std/assert";
import { wordingOf } from "../../../src/detect/cut/wording.ts";
import { memoryOf } from "../../../src/memory/extract.ts";
import { correctionsIn, isCorrection } from "../../../src/memory/statement/correction.ts";
import { turn } from "../detect/work.ts";

const PROMPTS = [
  ["No, the other branch", true],
  ["no I meant the staging one", true],
  ["Wait, that is the old file", true],
  ["Stop! The tag is taken", true],
  ["That’s not the right folder", true],
  ["Hmm, you forgot the changelog", true],
  ["I said the minor version", true],
  ["Use pnpm instead of npm", true],
  ["Wait for CI", false],
  ["Wait until the build is green", false],
  ["Stop the dev server", false],
  ["No, that's fine", false],
  ["Now tag the release", false],
] as const;

Deno.test("cutting, ranking and pinning agree on which prompts correct the agent", () => {
  for (const [prompt, expected] of PROMPTS) {
    const turns = [{ ...turn("Release 1.2.0", "git tag v1.2.0"), reply: "Tagged." }, turn(prompt)];
    const verdicts = [
      isCorrection(turns[1]),
      wordingOf(turns[1]).corrects,
      correctionsIn(turns).length > 0,
      memoryOf(turns).corrections.some(({ faint }) => !faint),
    ];
    assertEquals(verdicts, verdicts.map(() => expected), `${prompt}: ${verdicts}`);
  }
});

Deno.test("a refusal corrects in any words, and an opening prompt never does", () => {
  const refusal = { ...turn("the blue one"), origin: "refusal" as const };
  assertEquals(correctionsIn([turn("No, the other branch"), refusal]), [refusal]);
});
