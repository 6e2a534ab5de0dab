import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { parseCommandLine } from "../../src/cli/parse.ts";
import { COMMANDS } from "../../src/cli/definitions/all.ts";
import { threeReleases } from "../support/ledger.ts";
import { BINARY, sandboxTest } from "../support/sandbox.ts";

sandboxTest("every command has help with an example that parses", async (box) => {
  const overview = await box.ok("help", "--all");
  for (const command of COMMANDS) {
    assertStringIncludes(overview, command.name);
    assertStringIncludes(await box.ok(command.name, "--help"), `skill-ledger ${command.example}`);
    const words = command.example.split(/ [<>|] /)[0].match(/"[^"]*"|\S+/g);
    assertEquals(words[0], command.name);
    parseCommandLine(command, words.slice(1));
  }
  assertMatch(await box.ok("--version"), /^skill-ledger \d+\.\d+\.\d+\n$/);
});

sandboxTest("--help has the eight main commands, start first, and names the rest", async (box) => {
  const overview = await box.ok("--help");
  const names = overview.match(/(?<=^ {2})[a-z-]+/gm);
  assertEquals([names.length, names[0]], [8, "start"]);
  assertStringIncludes(overview, "help --all");
  assertEquals(await box.ok("--help", "--all"), await box.ok("help", "--all"));
  assertStringIncludes(await box.ok(), "skill-ledger start");
});

sandboxTest("a mistake gets one line with its fix, and the right exit code", async (box) => {
  const mistakes = [
    [["reveiw"], 2, "did you mean `skill-ledger review`?"],
    [["review", "--jsno"], 2, "did you mean --json?"],
    [["show"], 2, "needs ID"],
    [["review", "--limit", "x"], 2, "takes a number"],
    [["promote", "1e5", "--note"], 2, "needs a value"],
    [["show", "1e5"], 1, 'No candidate is "1e5"'],
    [["cut", "missing.jsonl"], 1, "no such file"],
  ];
  for (const [args, exit, message] of mistakes) {
    const { code, stdout, stderr } = await box.run(args);
    assertEquals([code, stdout, stderr.split("\n").length], [exit, "", 2], args.join(" "));
    assertStringIncludes(stderr, message);
  }
});

sandboxTest("a closed pipe is quiet, a pipe gets no colour, and no git is needed", async (box) => {
  const id = await threeReleases(box);
  const piped = await box.exec("bash", ["-c", 'set -o pipefail; "$0" log | true', BINARY]);
  assertEquals([piped.code, piped.stderr], [0, ""]);
  assert(!(await box.ok("review")).includes("\x1b"));
  assertEquals((await box.run(["promote", id], { env: { PATH: "" } })).code, 0);
});
