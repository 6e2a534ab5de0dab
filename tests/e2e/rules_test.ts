import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { ruleDecisions } from "../../src/curate/rules/record.ts";
import { withLedger } from "../../src/ledger/open.ts";
import { readText } from "../../src/system/text_file.ts";
import { commits, importAll } from "../support/ledger.ts";
import { RULE, rulesOf, saying, SAYINGS, twoSayings } from "../support/rules.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { assertInStep, syncTest } from "../support/sync.ts";
import { webTest } from "../support/web.ts";

const adopt = (box, id, ...flags) => box.ok("adopt", id, "--project", "shop", ...flags);
const textOf = (box, name) => readText(`${box.home}/${name}`);

/** Records what a model found. Its quotations name their turns by session. */
function recordFound(box, wording, quotes) {
  return withLedger(box.host, () => {}, async (ledger) => {
    const { state } = ledger;
    const turnOf = (session) => state.runs.find((run) => run.session === session)?.turnHeads[0].id;
    const found = {
      wording,
      quotes: quotes.map(([id, text]) => ({ turn: turnOf(id) ?? "", text })),
    };
    const { intents, dropped } = ruleDecisions(
      ledger,
      state,
      state.projects.all[0],
      [found],
      "agent",
    );
    await ledger.commit({ subject: "mine", decisions: intents });
    return { decisions: intents.length, dropped };
  });
}

sandboxTest("a rule is reworded, dismissed and undone by its id, one commit each", async (box) => {
  const id = await twoSayings(box);
  const before = await commits(box);
  const [{ text, quotes, sessions, status }] = await rulesOf(box);
  assertEquals([text, sessions, status], [RULE, 2, "candidate"]);
  assertEquals(quotes, [RULE, "and don't edit the generated client by hand"]);

  await box.ok("name", id.slice(0, 8), "--title", "Regenerate the client; never edit it.");
  await box.ok("dismiss", id);
  assertEquals((await box.json("dismiss", id)).changed, false);
  assertEquals(await commits(box), before + 2);
  await importAll(box, saying("c", SAYINGS[2], { cwd: `${box.home}/shop` }));
  assertEquals(await rulesOf(box), []);
  assertEquals((await box.run(["adopt", id])).code, 1);

  await box.ok("undo");
  assertEquals((await rulesOf(box)).map((row) => [row.id, row.text, row.sessions]), [
    [id, "Regenerate the client; never edit it.", 3],
  ]);
  await box.assertClean();
});

sandboxTest("a model's quotations are checked, and a dismissed rule stays so", async (box) => {
  const pasted = "Why this?\n```\nWrite the changelog first\n```";
  await importAll(
    box,
    saying("a", "Add coupons, changelog entry goes in first"),
    saying("b", "Fix the tax.  Release notes  before code, as we agreed"),
    saying("c", pasted),
  );
  const [a, b] = [["a", "changelog entry goes in first"], ["b", "release notes before code."]];
  const wrong = [["c", "Write the changelog first"], ["b", "Start with the changelog"], [
    "x",
    a[1],
  ]];
  const wording = "Write the changelog entry before the code.";
  assertEquals(await recordFound(box, wording, [a, ...wrong]), { decisions: 0, dropped: 3 });
  assertEquals(await recordFound(box, wording, [a, b]), { decisions: 2, dropped: 0 });
  assertEquals(await recordFound(box, wording, [b]), { decisions: 0, dropped: 0 });
  const [{ id, text, quotes }] = await rulesOf(box);
  assertEquals([text, quotes], [wording, [a[1], "Release notes before code"]]);

  await box.ok("dismiss", id);
  await recordFound(box, "Begin with release notes.", [b, a]);
  assertEquals((await rulesOf(box, "--all")).map((row) => [row.id, row.status]), [[
    id,
    "dismissed",
  ]]);

  await box.ok("forget", "--session", "a", "--apply");
  assertEquals(
    (await box.exec("grep", ["-rl", "changelog entry", box.ledger])).stdout.match(/.*\.md/),
    null,
  );
});

sandboxTest("adopt shows a diff, writes once, and --remove restores the file", async (box) => {
  const id = await twoSayings(box);
  const notes = "\ufeff# Shop\r\n\r\nRun `make`.";
  const path = box.write("shop/CLAUDE.md", notes);
  Deno.chmodSync(path, 0o664);
  assertStringIncludes(await adopt(box, id), `+- ${RULE}`);
  assertEquals(Deno.statSync(path).size, notes.length + 2);

  await adopt(box, id, "--apply");
  assertStringIncludes(await adopt(box, id, "--apply"), "up to date");
  const [{ status, written, said_again }] = await rulesOf(box);
  assertEquals([status, written, said_again], ["promoted", "CLAUDE.md", 0]);
  await importAll(box, saying("c", SAYINGS[2], { cwd: `${box.home}/shop`, day: "2099-01-01" }));
  assertEquals((await rulesOf(box))[0].said_again, 1);

  await adopt(box, id, "--remove", "--apply");
  assertEquals(Deno.readFileSync(path), new TextEncoder().encode(notes));
  assertEquals(Deno.statSync(path).mode & 0o777, 0o664);
  assertEquals((await rulesOf(box))[0].written, null);
});

sandboxTest("adopt writes through a link, and into a file that another imports", async (box) => {
  const id = await twoSayings(box);
  const every = ["--agent", "claude", "codex", "gemini", "--apply"];
  box.write("shop/CLAUDE.md", "See @AGENTS.md\n");
  box.write("shop/AGENTS.md", "# Shop\n");
  Deno.symlinkSync("AGENTS.md", `${box.home}/shop/GEMINI.md`);
  assertEquals(
    await adopt(box, id, ...every),
    `Wrote ${id.slice(0, 8)} into ${box.home}/shop/AGENTS.md\n`,
  );
  assertEquals(textOf(box, "shop/CLAUDE.md"), "See @AGENTS.md\n");
  assertEquals(Deno.readLinkSync(`${box.home}/shop/GEMINI.md`), "AGENTS.md");

  await box.ok("adopt", id, "--user", ...every);
  const own = [".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md"];
  for (const name of own) assertStringIncludes(textOf(box, name), RULE);
  await box.ok("adopt", id, "--user", "--remove", "--apply");
  assertEquals(own.map((name) => textOf(box, name)), [null, null, null]);
});

sandboxTest("adopt leaves alone a file that it could not restore", async (box) => {
  const id = await twoSayings(box);
  const files = [
    ["<!-- skill-ledger rules: begin -->\nMine.\n", "markers"],
    [new Uint8Array([0xff, 0xfe, 65, 0]), "UTF-8"],
  ];
  for (const [content, cause] of files) {
    const before = Deno.readFileSync(box.write("shop/CLAUDE.md", content));
    const { code, stderr } = await box.run(["adopt", id, "--project", "shop", "--apply"]);
    assertEquals([code, Deno.readFileSync(`${box.home}/shop/CLAUDE.md`)], [1, before]);
    assertStringIncludes(stderr, cause);
  }
});

sandboxTest(
  "a rule that the instructions hold, or that another project has, says so",
  async (box) => {
    const id = await twoSayings(box);
    const row = async () => (await rulesOf(box)).find((each) => each.id === id);
    box.write("shop/CLAUDE.md", "@docs/style.md\n");
    box.write("shop/docs/style.md", "- Edit the generated client when the API changes.\n");
    assertEquals((await row()).written, null);
    box.write("shop/docs/style.md", "- Do not edit the generated API client.\n");
    assertEquals((await row()).written, "docs/style.md");
    const cwd = "/home/dev/blog";
    await importAll(box, saying("c", SAYINGS[0], { cwd }), saying("d", SAYINGS[2], { cwd }));
    assertEquals((await row()).also_in, ["blog"]);
    assertStringIncludes((await box.run(["promote", id])).stderr, "--user");
  },
);

sandboxTest("a rule is stored by the import, and show, log and undo take its id", async (box) => {
  const id = await twoSayings(box);
  assertStringIncludes(await box.git("grep", "-h", "^candidate:", "decisions"), id);
  assertStringIncludes(await box.ok("show", id), "don't edit the generated client by hand");
  await box.ok("dismiss", id);
  assertStringIncludes(await box.ok("log", id), "dismiss rule");
  await box.ok("undo", id);
  assertEquals((await box.json("show", id)).status, "candidate");
});

sandboxTest("a forgotten rule stays gone, and its wording goes with its sessions", async (box) => {
  const isStored = async (text) =>
    (await box.exec("grep", ["-r", text, `${box.ledger}/decisions`])).code === 0;
  const id = await twoSayings(box);
  await box.ok("name", id, "--title", "Leave the client alone.");
  await box.ok("forget", id, "--apply");
  await importAll(box, saying("c", SAYINGS[2], { cwd: `${box.home}/shop` }));
  assertEquals([await rulesOf(box, "--all"), await isStored("client alone")], [[], false]);

  await importAll(
    box,
    saying("d", "Add tax. Avoid default exports."),
    saying("e", "Avoid default exports!"),
  );
  await box.ok("name", (await rulesOf(box))[0].id, "--title", "Export by name.");
  await box.ok("forget", "--session", "d", "--apply");
  assert(await isStored("Export by name"));
  await box.ok("forget", "--session", "e", "--apply");
  assert(!await isStored("Export by name"));
});

syncTest("a rule that two machines found is one, and keeps its status", async (world) => {
  const { laptop, desktop, remote } = world;
  const [a, b, c] = SAYINGS.map((prompt, at) => saying("abc"[at], prompt));
  await importAll(laptop, a, b);
  await importAll(desktop, b, c);
  await laptop.ok("name", (await rulesOf(laptop))[0].id, "--title", "Leave the client alone.");
  await desktop.ok("promote", (await rulesOf(desktop))[0].id);
  for (const box of [laptop, desktop, laptop]) await box.ok("sync", remote);
  for (const box of [laptop, desktop]) {
    assertEquals((await rulesOf(box)).map((row) => [row.text, row.status, row.sessions]), [
      ["Leave the client alone.", "promoted", 3],
    ]);
  }
  await assertInStep(laptop, desktop);
});

webTest("the page decides on a rule, and adopts what its preview showed", async (box, web) => {
  const id = await twoSayings(box);
  const { commit } = await web.ok(`rules/${id}/decide`, { kind: "dismiss" });
  assertEquals((await web.ok("rules"))[0].offered, false);
  await web.ok(`history/${commit}/undo`, {});
  await web.ok(`rules/${id}/rename`, { text: "Leave the client alone." });
  const [{ id: place }] = (await web.ok(`rules/${id}/places`)).places;
  const { seal } = await web.ok(`rules/${id}/adopt?place=${place}`);
  assertEquals((await web.call(`rules/${id}/adopt`, { place, seal: "old" })).status, 409);
  await web.ok(`rules/${id}/adopt`, { place, seal });
  assert(textOf(box, "shop/CLAUDE.md").includes("- Leave the client alone."));
});
