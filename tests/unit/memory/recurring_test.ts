import { assertEquals } from "@std/assert";
import { recurringFailures } from "../../../src/memory/recurring.ts";
import { shell, turn } from "./talk.ts";

const working = (...steps) => [turn("Go on.", { steps })];

Deno.test("failures group by their error, with what worked in any session", () => {
  const refused = (pid) => shell("npm test", "failed", `Error: ECONNREFUSED in worker ${pid}`);
  const flag = () => shell("gh pr diff --stat", "failed", "unknown flag: --stat");
  const own = () => shell("ls", "failed", "<tool_use_error>Sibling tool call errored");
  const failures = recurringFailures([
    working(refused(11), own()),
    working(refused(12), flag(), own()),
    working(refused(13), shell("docker compose up -d db"), shell("npm test"), flag()),
    working(shell("gh pr diff --name-only")),
  ]);
  assertEquals(failures.map(({ command, sessions, worked }) => [command, sessions, worked]), [
    ["npm test", 3, "docker compose up -d db"],
    ["gh pr diff --stat", 2, "gh pr diff --name-only"],
  ]);
});

Deno.test("ordinary work on a failing test is not listed, and a lint rule that comes back is", () => {
  const edit = (text) => ({ ...shell(text), kind: "edit" });
  const session = (name) =>
    working(
      shell("npm test", "failed", "Tests: 1 failed, 8 passed"),
      edit(`${name}.ts`),
      shell("npm test"),
      shell("cat gone.md", "failed", "cat: gone.md: No such file or directory"),
      shell("make lint", "failed", `${name}.go:3:1: error is not checked (errcheck)`),
      edit(`${name}.go`),
      shell("make lint"),
    );
  const failures = recurringFailures([session("cart"), session("tax")]);
  assertEquals(failures.map(({ text, worked }) => [text, worked]), [
    ["error is not checked (errcheck)", "editing cart.go"],
  ]);
});
