import { assertEquals } from "@std/assert";
import { findRules } from "../../../src/memory/rules/find.ts";
import { spanOf, wordsAt } from "../../../src/memory/rules/quotation.ts";
import { remarksIn } from "../../../src/memory/rules/remarks.ts";
import { wordingOf } from "../../../src/memory/rules/wording.ts";

/** Each prompt is a session of its own. */
function found(...prompts) {
  const said = prompts.flatMap((prompt, at) =>
    remarksIn({ prompt, origin: "typed" }).map((remark) => (
      {
        ...remark,
        turn: `${at}`,
        session: `${at}`,
        day: `${at}`,
        opening: prompt.slice(0, 60),
        length: prompt.length,
      }
    ))
  );
  return findRules(said).map(({ said }) => said.map(({ text }) => text).sort());
}

Deno.test("a rule is found at the end of other requests, in other words each time", () => {
  assertEquals(
    found(
      "Add a wish list, no need for feature flags",
      "Split the cart module. We don't use feature flags here.",
      "Split the tax module.",
    ),
    [["We don't use feature flags here.", "no need for feature flags"]],
  );
  assertEquals(
    found("修复登录页面，记得更新测试文件", "增加搜索功能，测试文件一律要更新").length,
    1,
  );
});

Deno.test("a rule is never counted with its opposite", () => {
  assertEquals(found("Never push to main.", "Please don't push to main", "Always push to main."), [
    ["Never push to main.", "Please don't push to main"],
  ]);
});

Deno.test("a repeated request, a paste and a template are no rules", () => {
  const rule = "Never touch the lockfile.";
  const filler = "The service takes orders from the shop and bills them each night. ".repeat(7);
  const kinds = [
    () => "Redraw the basket page in two columns, and make sure that the totals line up.",
    () => "Commit and push the changes.",
    (n) => `Why does ${n} say this?\n\`\`\`\n${rule}\n\`\`\``,
    (n) => `You are the reviewer of batch ${n}. ${rule}`,
    (n) => `${filler}Now do part ${n}. ${rule}`,
  ];
  for (const promptOf of kinds) assertEquals(found(...[1, 2, 3].map(promptOf)), [], promptOf(1));
});

Deno.test("a wording drops what tied the quotation to its conversation", () => {
  assertEquals(wordingOf("and also keep commits small,"), "Keep commits small");
  assertEquals(wordingOf("add to CLAUDE.md that we squash merges"), "We squash merges");
  assertEquals(wordingOf("--no-verify - add this to AGENTS.md"), "--no-verify");
  assertEquals(
    wordingOf("do we need to update CLAUDE.md too"),
    "Do we need to update CLAUDE.md too",
  );
  assertEquals(wordingOf("iOS builds need a clean"), "iOS builds need a clean");
});

Deno.test("a quotation is found where it moved to, and never taken for other words", () => {
  const span = spanOf("Use key abc123.\n Never  log it.", "never log it");
  assertEquals(wordsAt("Use key [secret]. Never log it.", span), "Never log it");
  assertEquals(wordsAt("Use key abc123. Always log it.", span), undefined);
});

Deno.test("a correction that comes back is found, though it is worded as no rule", () => {
  const said = ["No, that is the wrong file.", "no, that is the wrong file"];
  assertEquals(found(...said), [said]);
});

Deno.test("what is added to a commit each time is a rule, and the commit is not", () => {
  const said = [
    "commit and sign off",
    "Please commit, push and sign off",
    "ok commit and sign off",
  ];
  assertEquals(found(...said, "commit and push", "commit and push").length, 1);
  assertEquals(found("commit and push", "commit and push", "Commit, then open a PR"), []);
});

Deno.test("a clause that points back is quoted with what it points to", () => {
  const said = [
    "The bot left a comment. Apply it if valid",
    "CI posted a warning, apply it if valid",
  ];
  assertEquals(found(...said), [said.toSorted()]);
});

Deno.test("a second order in a sentence is a rule, and so is a step that is asked after", () => {
  const riders = ["Split the cart module", "Speed up search", "Redraw the basket page"]
    .map((request) => `${request} and tick the roadmap entry`);
  assertEquals(found(...riders), [Array(3).fill("tick the roadmap entry")]);
  const asked = ["does it need to update the manual?", "do we need to update the manual?"];
  assertEquals(found(...asked, asked[0]).length, 1);
});

Deno.test("an order to do a thing is not counted for the rule that forbids it", () => {
  const bans = ["Don't deploy to staging.", "never deploy to staging"];
  assertEquals(found(...bans, "Tag the build, deploy to staging"), [bans]);
});

Deno.test("a polite request is worded as an order", () => {
  assertEquals(wordingOf("can we avoid feature flags"), "Avoid feature flags");
});

Deno.test("the files that a rule is to be written in are not its subject", () => {
  const asked = "add that to CLAUDE.md or AGENTS.md";
  assertEquals(found(`Never vendor fonts. ${asked}`, `Never mock agents. ${asked}`), []);
  assertEquals(wordingOf(`never vendor fonts, ${asked}`), "Never vendor fonts");
});
