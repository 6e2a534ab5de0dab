import { assertEquals } from "@std/assert";
import { tasksOf, trim } from "../../../src/detect/cut/trim.ts";
import { stepsOf } from "../../../src/session/run.ts";
import { edit, failed, read, session, step, turn } from "./work.ts";

const texts = (work) => stepsOf(work).map((one) => one.text);

Deno.test("leading reads and bookkeeping go, and every turn stays", () => {
  const work = trim([
    turn("Why?", read("a.ts"), "git log | head", edit("~/.claude/plans/p.md")),
    turn("Fix it", edit("a.ts"), step("meta", "todo"), read("b.ts"), "npm test"),
  ]);
  assertEquals([work.kind, work.turns.length], ["run", 2]);
  assertEquals(texts(work), ["git log | head", "a.ts", "b.ts", "npm test"]);
});

Deno.test("trimming never leaves fewer than two steps", () => {
  assertEquals(texts(trim([turn("Go", read("a.ts"), read("b.ts"), edit("b.ts"))])), [
    "b.ts",
    "b.ts",
  ]);
});

Deno.test("fetching what was asked for is kept", () => {
  const fetch = "gh api repos/a/b/pulls/1/comments";
  const work = trim([turn("Answer the comments", fetch, read("a.ts"), edit("a.ts"), "npm test")]);
  assertEquals(texts(work), [fetch, "a.ts", "npm test"]);
});

Deno.test("looking around, one step and refused changes are sightings", () => {
  for (
    const steps of [
      [read("a.ts"), "git status", "grep -r x ."],
      [failed("npm test"), read("a.ts"), failed("npm test")],
      ["git status", "git add -A", "git commit -m x", "git push"],
      ["npm publish", step("meta", "todo")],
      [read("a.ts"), "ls", step("edit", "a.ts", { refused: true, outcome: "failed" })],
      [],
    ]
  ) assertEquals(trim([turn("Go", ...steps)]).kind, "sighting");
});

Deno.test("tasks hold every turn once", () => {
  const gaps = [{ turn: 1, cut: false, why: "" }, { turn: 2, cut: true, why: "" }];
  const tasks = tasksOf(session(turn("a"), turn("b"), turn("c")), gaps);
  assertEquals(tasks.map((task) => [task.turn, task.turns.length]), [[0, 2], [2, 1]]);
  assertEquals(tasksOf(session(), []), []);
});

Deno.test("every command stays, whatever it does and wherever it stands", () => {
  const commands = ["bd ready", "git diff main", "cd /tmp", "echo hello"];
  const work = trim([turn("What next?", ...commands), turn("Do it", edit("a.py"), "pytest")]);
  assertEquals(texts(work), [...commands, "a.py", "pytest"]);
});
