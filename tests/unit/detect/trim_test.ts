import { assertEquals } from "@std/assert";
import { tasksOf, trim } from "../../../src/detect/cut/trim.ts";
import { stepsOf } from "../../../src/session/run.ts";
import { edit, failed, read, session, step, turn } from "./work.ts";

const texts = (work) => stepsOf(work).map((one) => one.text);

Deno.test("leading exploration and bookkeeping go, and every turn stays", () => {
  const work = trim([
    turn("Why?", read("a.ts"), "git log | head", edit("~/.claude/plans/p.md")),
    turn("Fix it", edit("a.ts"), step("meta", "todo"), read("b.ts"), "npm test"),
  ]);
  assertEquals([work.kind, work.turns.length], ["run", 2]);
  assertEquals(texts(work), ["a.ts", "b.ts", "npm test"]);
});

Deno.test("trimming never leaves fewer than two steps", () => {
  assertEquals(texts(trim([turn("Go", "ls", read("a.md"), "cat a.md > b.md")])), [
    "a.md",
    "cat a.md > b.md",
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

Deno.test("a diff or the history that led to a fix stays only when it was asked for", () => {
  for (const reading of ["git log -5 -- media", "git diff main"]) {
    const fixed = (prompt) =>
      texts(trim([turn(prompt, reading), turn("Honour the tag", edit("a.py"), "pytest")]));
    assertEquals(fixed("Why are thumbnails rotated?"), ["a.py", "pytest"]);
    assertEquals(fixed("Look over this branch"), [reading, "a.py", "pytest"]);
  }
});
