import { assert, assertEquals } from "@std/assert";
import { COMMANDS } from "../../../src/cli/definitions/all.ts";
import { filesUnder } from "../../support/sources.ts";

const HELP = { name: "help", flags: { all: {} } };
const EVERYWHERE = ["root", "help"];

Deno.test("every command and flag that a message or a page advises exists", () => {
  const advice = [...filesUnder("src", ".ts"), ...filesUnder("docs", ".md")].flatMap((
    { path, text },
  ) =>
    [
      ...text.replace(/\$\{[^}]*\}/g, "X").matchAll(
        /(?:`|: |then )skill-ledger ([a-z][a-z-]*)([^`"',#\n]*)/g,
      ),
    ]
      .map(([, name, rest]) => ({ path, name, flags: rest.match(/(?<= --)[a-z-]+/g) ?? [] }))
  );
  assert(advice.some(({ path, flags }) => path.endsWith("adopt.ts") && flags.includes("name")));
  const wrong = advice.filter(({ name, flags }) => {
    const command = [...COMMANDS, HELP].find((each) => each.name === name);
    return !command || flags.some((flag) => !(flag in command.flags) && !EVERYWHERE.includes(flag));
  });
  assertEquals(wrong, []);
});
