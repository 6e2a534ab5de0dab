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
