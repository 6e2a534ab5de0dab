import { assert, assertEquals } from "@std/assert";
import { generalise } from "../../../src/detect/generalise/template.ts";
import { aligned } from "../../../src/web/alignment.ts";
import { barsOf, spanOf } from "../../../src/web/run_chart.ts";
import { runOf } from "../../support/records.ts";

/** A line that starts with `>` is a prompt, and one that starts with `!` is a failed command. */
function columnsOf(...scripts: string[][]) {
  const runs = scripts.map((lines, index) => {
    const turns = [];
    for (const [at, line] of lines.entries()) {
      const [id, text, failed] = [`${index}-${at}`, line.replace(/^[>!]/, ""), line[0] === "!"];
      const step = {
        id,
        tool: "Bash",
        kind: "shell",
        text,
        outcome: failed ? "failed" : "ok",
        output: "printed",
      };
      if (line[0] === ">") turns.push({ prompt: text, origin: "typed", steps: [], reply: "" });
      else turns.at(-1).steps.push(step);
    }
    return runOf([`${index}`], { turns });
  });
  const template = generalise(runs);
  return [...runs.keys()].map(aligned(template, runs));
}

const textsOf = (asides) => asides.map((gap) => gap.map((item) => item.prompt ?? item.text));

Deno.test("shared steps are rows, and all else stands between them in its index", () => {
  const [plain, broken, corrected] = columnsOf(
    [">Ship 1.0.0", "npm version 1.0.0", "npm run build", "git reset --hard HEAD~1"],
    [
      ">Ship 1.1.0",
      "npm version 1.1.0",
      "!npm run build",
      "npm ci",
      "npm run build",
      "npm publish",
    ],
    [">Ship 2.0.0", "npm version 2.0.0", "npm run build", ">Publish it too", "npm publish"],
  );
  assertEquals([corrected.asked, corrected.values], ["Ship 2.0.0", { version: "2.0.0" }]);
  assertEquals(plain.cells.map((cell) => cell?.text), [
    "npm version 1.0.0",
    "npm run build",
    undefined,
  ]);
  assertEquals(textsOf(plain.asides), [[], [], ["git reset --hard HEAD~1"], []]);
  assert(plain.asides[2][0].destructive);
  assertEquals(textsOf(broken.asides), [[], ["npm run build", "npm ci"], [], []]);
  assertEquals(broken.asides[1].map(({ error }) => error), ["printed", undefined]);
  assertEquals([broken.steps, broken.failures], [5, 1]);
  assertEquals(textsOf(corrected.asides), [[], [], ["Publish it too"], []]);
});

Deno.test("a destructive command shows even when its line is also a shared step", () => {
  const usual = [">Ship", "npm run build", "npm publish"];
  const line = "git reset --hard HEAD~1 && npm run build";
  const [column] = columnsOf([">Ship", line, "npm publish"], usual, usual);
  assertEquals([column.cells[0].text, textsOf(column.asides)], ["npm run build", [[line], [], []]]);
});

Deno.test("a run that failed at a shared step has that step, wherever it came", () => {
  const usual = [">Ship", "npm run build", "docker push shop", "helm upgrade shop chart"];
  const [failed, moved, without] = columnsOf(
    [">Ship", "npm run build", "!docker push shop", "helm upgrade shop chart"],
    [">Ship", "!helm upgrade shop chart", "npm run build", "docker push shop"],
    usual.slice(0, 3),
    usual,
    usual,
  );
  assertEquals(failed.cells.map(({ outcome }) => outcome), ["ok", "failed", "ok"]);
  assertEquals(textsOf(failed.asides).flat(), []);
  assertEquals(moved.cells.map((cell) => !!cell.moved), [false, false, true]);
  assertEquals(textsOf(moved.asides), [["helm upgrade shop chart"], [], [], []]);
  assertEquals(without.cells[2], null);
});

Deno.test("a step that one run alone has is marked, and one that others have is not", () => {
  const usual = [">Ship", "git status", "npm run build", "npm publish"];
  const [column] = columnsOf([...usual, "terraform apply"], usual, usual);
  const steps = [...column.cells, ...column.asides.flat()];
  assertEquals(steps.length, 4);
  assertEquals(steps.filter(({ alone }) => alone).map(({ text }) => text), ["terraform apply"]);
  assertEquals(columnsOf(usual)[0].cells.map(({ alone }) => alone), [false, false]);
});

Deno.test("the chart counts every run, however old or close together", () => {
  const times = ["2020-01-01", "2026-03-01", "2026-03-01"].map(Date.parse);
  const bars = barsOf(times, spanOf(times));
  assertEquals([bars[0], bars.at(-1)], [1, 2]);
  assertEquals(barsOf([times[1]], spanOf([times[1]])).at(-1), 1);
});
