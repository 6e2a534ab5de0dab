import { assertEquals, assertThrows } from "@std/assert";
import { readDecision, writeDecision } from "../../../src/ledger/format/decision_file.ts";
import { Malformed } from "../../../src/ledger/format/front_matter.ts";
import { readRun, writeRun } from "../../../src/ledger/format/run_file.ts";
import { Random } from "../../support/random.ts";
import { decision, runOf } from "../../support/records.ts";
import { decodeText } from "../../../src/system/text_file.ts";

const PIECES = [
  ..."\n\r\t \0`\"'\\:#%=;-[]{}&*!|>@a1é",
  ..."\x85\x7f\u00a0\u2028\ufeff\uffff😀",
  "\ud800",
  "\n---\n",
  "\n## Prompt\n",
  "\n<<<<<<< HEAD\n",
  "    ",
  "null",
  "%20",
];

function onDisk(text: string) {
  return decodeText(new TextEncoder().encode(text.replaceAll("\n", "\r\n")));
}

Deno.test("any text survives a write and a read, even through CRLF", () => {
  for (let seed = 1; seed <= 400; seed++) {
    const random = new Random(seed);
    const text = () =>
      Array.from({ length: 1 + random.below(6) }, () => random.pick(PIECES)).join("");
    const step = {
      id: text(),
      tool: text(),
      kind: "mcp",
      text: text(),
      outcome: "failed",
      output: text(),
    };
    const turns = [{ prompt: text(), origin: "queued", at: text(), steps: [step], reply: text() }];
    const run = runOf(["a", text()], { title: text(), project: text(), session: text(), turns });
    assertEquals(readRun(onDisk(writeRun(run))), run, `seed ${seed}`);
    // A comment sends the front matter through the YAML parser, which must agree.
    assertEquals(readRun(writeRun(run).replace("\n", "\n# mine\n")), run, `seed ${seed}`);
    const made = decision("d", 1, { kind: "future", note: text(), more: { list: [text()] } });
    assertEquals(readDecision(onDisk(writeDecision(made))), made, `seed ${seed}`);
  }
});

Deno.test("a file that lacks a field is refused by that field's name", () => {
  const text = writeRun(runOf(["a"])).replace(/^source: .*\n/m, "");
  assertThrows(() => readRun(text), Malformed, '"source"');
  const merge = writeDecision(decision("d", 1, { kind: "merge", candidates: [] }));
  const lacking = merge.replace(/^candidates: .*\n/m, "");
  assertThrows(() => readDecision(lacking), Malformed, '"candidates"');
});
