import { assertEquals } from "@std/assert";
import { fixesIn, messageOf, recoveriesIn } from "../../../src/memory/failures.ts";
import { failed, step, turn } from "../detect/work.ts";

/** The failed command, what it printed, the commands after it, and which of those is its fix. */
const FAILURES = [
  ["npm test", "1 failed", ["npm ci", "npm test"], 1],
  ["cd app && npm test | tail", "1 failed", ["npm test -- cart"], 0],
  ["git push", "! [rejected] main", ["git pull --rebase", "git push"], 1],
  ["pytest tests", "ModuleNotFoundError: No module named 'app'", ["uv run pytest tests"], 0],
  ["npm install left-pad", "npm error code EUNSUPPORTED\nUnsupported URL", [
    "pnpm install left-pad",
  ], 0],
  ["rg TODO src", "bash: rg: command not found", ["grep -r TODO src"], 0],
  ["flyway migrate", "checksum mismatch", ["flyway repair", "flyway migrate"], 1],
  ["npm run lint", "2 errors", ["npm run build"], null],
  ["git add -A && git commit -m x", "error: hook failed", ["git add -A"], null],
  ["ls gone", "No such file or directory", ["ls src"], null],
] as const;

Deno.test("a failure is fixed by the first later try of the same job that works", () => {
  for (const [command, output, later, fix] of FAILURES) {
    const { steps } = turn("", failed(command, output), ...later);
    const expected = fix === null
      ? []
      : [{ failed: steps[0], worked: steps[fix + 1], between: steps.slice(1, fix + 1) }];
    assertEquals(fixesIn(steps), expected, command);
  }
});

Deno.test("several failures before one success are one recovery, and a refusal is none", () => {
  const { steps } = turn("", failed("make"), failed("make"), "make");
  assertEquals(recoveriesIn(steps), [{ failed: steps[1], worked: steps[2], between: [] }]);
  const refused = step("shell", "make", { outcome: "failed", refused: true });
  assertEquals(recoveriesIn([refused, steps[2]]), []);
});

Deno.test("a failure's message is the line that says what went wrong", () => {
  for (
    const [output, message] of [
      ["Exit code 1\nBuilding\nerror: no space left", "error: no space left"],
      ["Exit code 1\nthe tree is dirty", "the tree is dirty"],
      ["Exit code 1", ""],
    ]
  ) assertEquals(messageOf(failed("make", output)), message);
});
