import { assertEquals } from "@std/assert";
import { parseTurn, Task } from "../../../src/detect/cut/task.ts";
import { storyOf } from "../../../src/memory/narrative.ts";
import { turn } from "../detect/work.ts";

const COMMANDS = [
  ["git push", true],
  ["git tag v1.2.0", true],
  ["gh pr create --fill", true],
  ["gh release create v1.2.0", true],
  ["npm publish", true],
  ["gh release list", false],
  ["gh release view v1.2.0", false],
  ["gh release download v1.2.0", false],
  ["git tag --list", false],
  ["git tag", false],
  ["git push --help", false],
  ["aws deploy list-deployments", false],
] as const;

Deno.test("only a command that hands work on closes a task or counts as delivered", () => {
  for (const [command, expected] of COMMANDS) {
    const done = turn("Go on", command);
    assertEquals(new Task(parseTurn(done)).closed, expected, command);
    assertEquals(storyOf([done]).delivered, expected ? [command] : [], command);
  }
});
