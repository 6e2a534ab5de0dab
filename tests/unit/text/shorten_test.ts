import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { excerptOf } from "../../../src/session/output.ts";
import { ownWords, personsPrompt } from "../../../src/session/prompt.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";
import { cap, cleanText, oneLine } from "../../../src/text/shorten.ts";
import { keepEnds, keepHead } from "../../../src/session/scrub/excerpt.ts";

const scrub = makeScrub();
const filler = (length) => "ab ".repeat(length).slice(0, length);

Deno.test("text comes out well-formed and free of terminal codes", () => {
  assertEquals(cleanText("\x1b[31ma\x1b[0m\r\nb\u2028c\x00\ud83d"), "a\nb\nc\ufffd");
  assertEquals(cap("ab😀cd", 4), "ab…");
  assertEquals(oneLine(" a\n\tb ", 9), "a b");
  for (const max of [30, 31, 32, 33]) {
    assert(keepEnds("😀".repeat(9000), max, scrub).isWellFormed());
  }
});

Deno.test("no cut exposes part of a secret, wherever it lands", () => {
  const edge = (word) => `-----${word} PRIVATE` + " KEY-----";
  const key = `${edge("BEGIN")}\n${`${"Q".repeat(64)}\n`.repeat(50)}${edge("END")}`;
  for (const secret of ["ghp_" + "Q".repeat(36), `PGPASSWORD=${"Q".repeat(1500)}`, key]) {
    for (let offset = 0; offset < 1500; offset += 13) {
      const early = `${filler(offset)} ${secret} ${filler(5000)}`;
      const late = `${filler(5000)} ${secret} ${filler(offset)}`;
      for (const text of [early, late]) {
        for (const kept of [keepHead(text, 300, scrub), keepEnds(text, 300, scrub)]) {
          assertFalse(kept.includes("Q"));
          assert(kept.length <= 300);
        }
        assertFalse(excerptOf(text, true, scrub).includes("Q"));
      }
    }
  }
});

Deno.test("a colour code inside a secret does not hide it", () => {
  assertEquals(keepHead(`ghp_\x1b[1m${"Q".repeat(36)}`, 99, scrub), "[REDACTED:github-token]");
});

Deno.test("an excerpt keeps an error from the middle of long output", () => {
  const noise = "compiling a module\n".repeat(200);
  const excerpt = excerptOf(`Exit code 1\n${noise}error: no such crate\n${noise}`, true, scrub);
  assertStringIncludes(excerpt, "Exit code 1\n");
  assertStringIncludes(excerpt, "error: no such crate");
  assert(excerpt.length <= 400);
});

Deno.test("what a client sends in the person's name is no prompt", () => {
  for (
    const raw of [
      " ",
      "<task-notification>\n<result>done</result></task-notification>\nRead the output file.",
      "<local-command-stdout>Bye</local-command-stdout>",
      "<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>",
      "<ide_opened_file>a.ts</ide_opened_file>",
      "[Request interrupted by user for tool use]",
      "<command-name>/exit</command-name><command-args></command-args>",
      "/model opus",
      "Warmup",
    ]
  ) assertEquals(personsPrompt(raw), null, raw);
});

Deno.test("a request is kept without the client's wrapping", () => {
  const cases = [
    ["<ide_selection>x</ide_selection>\nfix this", "fix this", "typed"],
    ["ship it\n<system-reminder>x</system-reminder>", "ship it", "typed"],
    ["/etc/hosts is wrong", "/etc/hosts is wrong", "typed"],
    ["<div> is not closed", "<div> is not closed", "typed"],
    ["/release 1.2", "/release 1.2", "command"],
    [
      "<command-message>x</command-message><command-name>/review</command-name><command-args>7</command-args>",
      "/review 7",
      "command",
    ],
  ];
  for (const [raw, text, origin] of cases) assertEquals(personsPrompt(raw), { text, origin });
});

Deno.test("a person's own words leave out what they pasted", () => {
  const prompt = 'Fix it <pasted_content id="1">log</pasted_content>\n```\nnever\n```\n> quote\n' +
    "TypeError: x\nsrc/a.ts:3: bad\nand never push";
  assertEquals(ownWords(prompt), "Fix it\nand never push");
  assertEquals(ownWords("Implement the following plan:\n# A"), "Implement the following plan:");
});
