import { assertEquals } from "@std/assert";
import { Terminal } from "../../../src/cli/print/terminal.ts";

function printed(env, text) {
  let out = "";
  const stream = { isTerminal: true, write: (more) => out += more };
  const term = new Terminal(stream, stream, env);
  term.print(term.paint("red", text));
  return out;
}

Deno.test("a terminal gets colour, except under NO_COLOR", () => {
  assertEquals(printed({}, "a"), "\x1b[31ma\x1b[0m\n");
  assertEquals(printed({ NO_COLOR: "1" }, "a"), "a\n");
});

Deno.test("captured text cannot steer the terminal", () => {
  assertEquals(printed({ NO_COLOR: "1" }, "\x1b[2J\u202e"), "\\u001b[2J\\u202e\n");
});
