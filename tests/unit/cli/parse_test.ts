import { assertEquals } from "@std/assert";
import { parseCommandLine } from "../../../src/cli/parse.ts";
import { COMMANDS } from "../../../src/cli/definitions/all.ts";

Deno.test("a flag keeps every value, whether repeated or followed by several", () => {
  const split = COMMANDS.find(({ name }) => name === "split");
  const args = parseCommandLine(split, ["1e5", "--run", "a", "007", "--run=c", "--note", ""]);
  assertEquals([args.words, args.list("run")], [["1e5"], ["a", "007", "c"]]);
  assertEquals([args.text("note"), args.has("json")], ["", false]);
});
