import { assertEquals } from "@std/assert";
import { actionsOf } from "../../../src/detect/action/action.ts";
import { keyOf, looseKeyOf, strictKeyOf } from "../../../src/detect/action/same_step.ts";
import { edit, step, turn } from "./work.ts";

/** Two steps, and whether their loose, usual and strict keys are equal. */
const PAIRS = [
  ["git tag v1", "cd app && git tag v2 | tail", [true, true, true]],
  ["npx jest", "jest --ci", [true, true, true]],
  [edit("CHANGELOG.md"), step("write", "CHANGELOG.md"), [true, true, true]],
  [`psql -c "select 1"`, "psql -f x.sql", [true, true, false]],
  ["git push --force", "git push", [true, false, false]],
  ["git push", "git pull", [false, false, false]],
] as const;

Deno.test("two steps are the same to one of three degrees", () => {
  for (const [first, second, expected] of PAIRS) {
    const [one, other] = turn("", first, second).steps.flatMap(actionsOf);
    const equal = [looseKeyOf, keyOf, strictKeyOf].map((key) => key(one) === key(other));
    assertEquals(equal, expected, one.text);
  }
});
