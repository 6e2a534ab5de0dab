import { assertEquals, assertThrows } from "@std/assert";
import { Malformed, readDocument, writeDocument } from "../../../src/ledger/format/front_matter.ts";
import { skillText } from "../../../src/skill/document/write.ts";

Deno.test("a ledger file's front matter has the same bytes in every release", () => {
  const long = "word ".repeat(40);
  const lines = [
    ["status", "one-off", "status: one-off"],
    ["id", "0123", 'id: "0123"'],
    ["note", "", 'note: ""'],
    ["word", "no", 'word: "no"'],
    ["on", 1e21, '"on": 1e+21'],
    ["My key", null, '"My key": null'],
    ["title", `${long}\n"é"\x85\u2028`, `title: "${long}\\n\\"é\\"\\u0085\\u2028"`],
    ["keys", { path: "ab", list: ["c", 1] }, 'keys: {"path":"ab","list":["c",1]}'],
    ["after", [], "after: []"],
  ];
  for (const [name, value, line] of lines) {
    const text = writeDocument({ [name]: value, absent: undefined }, "# Body\n");
    assertEquals(text, `---\n${line}\n---\n\n# Body\n`);
    assertEquals(readDocument(text), { fields: { [name]: value }, body: "# Body\n" });
  }
});

Deno.test("a field that is given twice is refused", () => {
  assertThrows(() => readDocument("---\nstatus: a\nstatus: b\n---\n\n"), Malformed);
});

Deno.test("a skill's front matter has quoted values, and no flow list, alias or inner ---", () => {
  const tools = ["Read"];
  const fields = { name: "a", description: "b: c --- d", tools, "x---y": { no: "1", tools } };
  const expected = [
    "---",
    'name: "a"',
    'description: "b: c -\\u002d- d"',
    "tools:",
    '  - "Read"',
    '"x-\\u002d-y":',
    '  "no": "1"',
    "  tools:",
    '    - "Read"',
    "---",
    "",
    "Do it.",
    "",
  ];
  assertEquals(skillText(fields, "Do it."), expected.join("\n"));
});
