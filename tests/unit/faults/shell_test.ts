import { assert, assertEquals } from "@std/assert";
import { generalise } from "../../../src/detect/generalise/template.ts";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { effectsOf } from "../../../src/session/effects/effects.ts";
import { parseShell } from "../../../src/session/shell/parse.ts";
import { forSeeds, garbled, ODD_TEXT, textFrom } from "../../support/fuzz.ts";
import { runOf } from "../../support/records.ts";

const WORDS = (
  "git npm npx docker kubectl gh curl sed find rm cp mv tee psql python3 make cd echo sudo env " +
  "xargs timeout bash eval ssh run exec api push -c -e -i -m -o -X -C -rf -- - --force= -exec " +
  "if then fi for in do done case esac { } ( ) $( ) ` ' \" ${ $(( )) [[ ]] <( | || && ; ;; & > " +
  "2>&1 < <<EOF \nEOF\n <<< \\ \n # A=1 a.ts http://[ https://x/%zz constructor __proto__ valueOf"
).split(" ");

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

Deno.test("any quoted words are read back, also through bash -c", () =>
  forSeeds(300, 20_000, (random) => {
    const args = [1, 2, 3].map(() => textFrom(random, ODD_TEXT, 5));
    const line = `deploy ${args.map(quoted).join(" ")}`;
    for (const form of [line, `sudo bash -c ${quoted(line)}`]) {
      const found = parseShell(form).map(({ program, args }) => [program, ...args]);
      assertEquals(found, [["deploy", ...args]]);
    }
  }));

Deno.test("any shell line gives commands, effects, a profile and a template", () =>
  forSeeds(1000, 60_000, (random) => {
    const line = textFrom(random, WORDS, 9, " ");
    const runs = [line, garbled(line, random)].map((text) => {
      const run = runOf(["a"]);
      const step = Object.assign(run.turns[0].steps[0], { text });
      for (const { program, args } of parseShell(text)) {
        assert([program, ...args].every((word) => typeof word === "string"), text);
      }
      // A function here would come from looking up a word such as "constructor" in a table.
      structuredClone([effectsOf(step), profileOf(run)]);
      return run;
    });
    structuredClone(generalise(runs));
  }));
