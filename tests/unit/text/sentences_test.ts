import { assertEquals } from "@std/assert";
import { sentencesOf, splitSentences } from "../../../src/text/sentences.ts";

const WRAPPED = "This line is long enough for an editor to have wrapped it right at";
const TEXTS = [
  ["Fix it. Then push! Done? Yes.", ["Fix it.", "Then push!", "Done?", "Yes."]],
  ["fix it. then push", ["fix it.", "then push"]],
  ["先測試。再發布！好嗎？", ["先測試。", "再發布！", "好嗎？"]],
  ["परीक्षण करो। फिर भेजो।", ["परीक्षण करो।", "फिर भेजो।"]],
  ["**Never push.** Ask (always.) Go", ["**Never push.**", "Ask (always.)", "Go"]],
  ["Steps:\n- build\n\n2. ship it", ["Steps:", "build", "ship it"]],
  [`${WRAPPED}\nthis word.`, [`${WRAPPED} this word.`]],
  ["Use a linter, e.g. Biome, at 9 a.m. daily"],
  ["Bump main.ts and Foo.Bar to 1.2.3 now"],
  ["Open https://example.com/?q=1 if a != b or c?.d"],
  ["Run git add . and wait... then go"],
  ["Run `echo Done. Bye` first"],
  ['It says "Not found. Try again later" twice'],
  ["", []],
] as [string, string[]?][];

Deno.test("text is split where a reader would end a sentence", () => {
  for (const [text, sentences = [text]] of TEXTS) {
    assertEquals(splitSentences(text), sentences);
    assertEquals(sentencesOf(text).map((sentence) => sentence.text), sentences);
  }
});

Deno.test("a long line is split like a short one", () => {
  const sentences = [`${"very ".repeat(900)}long.`, ...Array(900).fill("Run the tests.")];
  assertEquals(splitSentences(sentences.join(" ")), sentences);
});
