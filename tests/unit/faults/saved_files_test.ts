import { assertEquals } from "@std/assert";
import { summaryIn } from "../../../src/pin/score_history.ts";
import { readStrictly } from "../../support/reading.ts";
import { rowsIn, TRANSCRIPTS } from "../../support/recordings.ts";
import { sandboxTest } from "../../support/sandbox.ts";
import { savedForms } from "../../support/saved_forms.ts";

for (const [agent, path] of Object.entries(TRANSCRIPTS)) {
  sandboxTest(`${agent}: a transcript reads the same however it was saved`, async (box) => {
    const text = Deno.readTextFileSync(path);
    const expected = await readStrictly(box.write("t.jsonl", text));
    const spaced = rowsIn(path).map((row) => JSON.stringify(row, null, 1).replace(/\n */g, " "));
    const forms = {
      ...Object.fromEntries(savedForms(text)),
      "blank lines between rows": text.replaceAll("\n", "\n\t\r\n"),
      "spaces between fields": spaced.join("\n"),
    };
    for (const [form, content] of Object.entries(forms)) {
      if (form === "Windows-1252") continue;
      assertEquals(await readStrictly(box.write("t.jsonl", content)), expected, form);
    }
  });
}

sandboxTest("a summary reads the same however it was saved", (box) => {
  const text = "# Résumé\n\nNever push to main.\n";
  for (const [form, bytes] of savedForms(text)) {
    if (form === "Windows-1252") continue;
    assertEquals(summaryIn(box.write("s.md", bytes), (kept) => kept).trim(), text.trim(), form);
  }
});
