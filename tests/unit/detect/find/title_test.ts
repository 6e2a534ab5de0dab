import { assertEquals } from "@std/assert";
import { procedureTitle } from "../../../../src/detect/title/found.ts";

function titleOf(texts, deeds = {}) {
  const requests = texts.map((text, id) => ({ id: `${id}`, text, length: text.length }));
  return procedureTitle(requests, () => 0, { edited: "code", commands: [], ...deeds }).title;
}

Deno.test("a title is the clause that says the job", () => {
  const title = (texts, deeds) =>
    procedureTitle(texts.map((text, id) => ({ id: `${id}`, text })), () => 0, deeds).title;
  assertEquals(
    title([
      "thanks, looks good. now update the changelog for Friday's demo",
      "the changelog needs an update",
      "can you update the changelog with the billing fix",
    ]),
    "Update the changelog",
  );
});

Deno.test("a title is neither pasted text nor a piece of a clause", () => {
  const title = (...texts) =>
    procedureTitle(texts.map((text, id) => ({ id: `${id}`, text }))).title;
  const table = [
    [[
      'sync broke: Store.DecodeError(message: "bad row 4")',
      'and sync broke: Store.DecodeError(message: "bad row 9")',
    ], "Sync broke"],
    [[
      'answer the customer: """Support portal home, open tickets, sign out. My order is late',
      'answer the customer: """Support portal home, open tickets, sign out. Wrong size',
    ], "Answer the customer"],
    [
      ["is that true (check the upstream source first)", "check the upstream source for this"],
      "Check the upstream source",
    ],
  ];
  for (const [texts, expected] of table) assertEquals(title(...texts), expected);
});

Deno.test("a report, a question or a suggestion is titled as the job that it starts", () => {
  const table = [
    [
      ["ci failed", "the CI run has failed on main"],
      { commands: ["gh run view"] },
      'Fix "CI failed" (gh run view)',
    ],
    [
      ["there are new comments from the linter bot", "there are more linter bot comments"],
      {},
      "Address linter bot comments",
    ],
    [
      ["is the staging build ready to ship?", "is it ready to ship"],
      { edited: "nothing" },
      "Check ready to ship",
    ],
    [
      ["we should rotate the signing keys", "we should rotate the signing keys again"],
      {},
      "Rotate the signing keys",
    ],
    [
      ["Übersetzungen aktualisieren", "bitte Übersetzungen aktualisieren"],
      {},
      "Übersetzungen aktualisieren",
    ],
  ];
  for (const [texts, deeds, expected] of table) assertEquals(titleOf(texts, deeds), expected);
});

Deno.test("a title keeps no ticket, number or branch of one occasion", () => {
  const table = [
    [["close tracker ticket OPS-12", "close tracker ticket OPS-97"], "Close tracker ticket"],
    [["summarise PR 12 for support", "summarise PR #40 for support"], "Summarise PR for support"],
    [["merge parent fix/ops-12-cart", "merge parent fix/ops-12-cart"], "Merge parent"],
    [["finish phase-2.md", "finish phase-2.md"], "Finish phase-2.md"],
    [["trim it to 9 pages", "trim it to 9 pages"], "Trim it to 9 pages"],
  ];
  for (const [texts, expected] of table) assertEquals(titleOf(texts), expected);
});

Deno.test("where people only paste, the title says what was made of it", () => {
  const pastes = ["Alpha", "Beta", "Gamma"].map((name) =>
    `Referee report ${name}\n${`${name.toLowerCase()} `.repeat(200)}`
  );
  assertEquals(
    titleOf(pastes, { edited: "documents", file: "response.md" }),
    "Revise response.md from pasted text on referee, report",
  );
});
