import { assertEquals } from "@std/assert";
import { isIncidental } from "../../../src/session/shell/incidental.ts";
import { parseShell } from "../../../src/session/shell/parse.ts";

const LINES = [
  ["cd app && npm test 2>&1 | tail -5", ["npm"]],
  ["export CI=1; make | cut -c1-80 | tee log; echo done", ["make"]],
  ["git status && ls -la && sed -n 1,9p a.ts", []],
  ["sed -i s/a/b/ a.ts && git commit -am x", ["sed", "git"]],
  ["cat a.sql | psql app", ["psql"]],
  ["sleep 5; gh pr checks", ["gh"]],
] as const;

Deno.test("a line's work is what is left without its incidental commands", () => {
  for (const [line, programs] of LINES) {
    const work = parseShell(line).filter((command) => !isIncidental(command));
    assertEquals(work.map(({ program }) => program), programs, line);
  }
});
