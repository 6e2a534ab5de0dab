/** The compiled binary's page in a real browser. Every view is also scanned with axe-core. @module */
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { holdTranscript } from "../../src/capture/buffer/held.ts";
import { withLock } from "../../src/system/lock.ts";
import { draftedRelease, releaseSkill, useSkill } from "../support/adopted.ts";
import { assertAccessible } from "../support/browser.ts";
import { backup, commits, importAll, save, statusOf, threeReleases } from "../support/ledger.ts";
import { pageTest } from "../support/page.ts";
import { RULE, twoSayings } from "../support/rules.ts";
import { eventfulReleases, skillWith } from "../support/skills.ts";
import { bash, release, transcript } from "../support/transcript.ts";
import { readText } from "../../src/system/text_file.ts";

pageTest("import, promote, draft, answer, revise and install", async (tools) => {
  const { box, page, open, see, press, follow } = tools;
  for (const script of eventfulReleases()) {
    box.write(`.claude/projects/shop/${script.id}.jsonl`, transcript(script));
  }
  await open("/");
  await see("3 sessions of claude-code");
  assert(!page.url().includes("token"));
  await assertAccessible(page);
  await press("Import my history");
  await follow(/^Compare: Release/);
  await see("Cannot find module 'esbuild'");
  await assertAccessible(page);
  await press("Promote");
  await page.getByLabel("Note").fill("Worth a skill");
  await assertAccessible(page);
  await press("Promote");
  await follow("Draft it");

  box.write("reply", skillWith("npm run build", "frobnicate --all"));
  await page.getByLabel("Your agent").check();
  await assertAccessible(page);
  await press("See what will be sent");
  const shown = await page.getByRole("region", { name: "The prompt" }).textContent();
  assertEquals(readText(`${box.home}/prompt`), null);
  await assertAccessible(page);
  await press("Send");
  await see("Waiting for");
  await see("1 open question");
  assertEquals(readText(`${box.home}/prompt`).slice(0, shown.length), shown);
  assertEquals(await page.locator(".block .verdict").allTextContents(), [
    " succeeded in 3 of 3 runs",
    " never seen",
  ]);
  await assertAccessible(page);
  await press("Remove it");
  await see("ready to install");

  box.write("reply", skillWith("npm run build", "npm publish --access public"));
  await page.getByLabel("What should your agent change?").fill("Publish too");
  await press("See what will be sent");
  await press("Send");
  await page.locator(".block", { hasText: "npm publish" }).waitFor();
  await follow("Revisions");
  await page.locator(".revision[open] .added", { hasText: "npm publish" }).first().waitFor();
  assertEquals(await page.locator(".revision").count(), 3);
  await assertAccessible(page);

  await press("Install…");
  await page.locator("dialog .added", { hasText: "name:" }).waitFor();
  await assertAccessible(page);
  await press("Install");
  await see("Installed ship.");
  const skill = readText(`${box.home}/.claude/skills/ship/SKILL.md`);
  assert(skill.includes("npm publish") && !skill.includes("frobnicate"));
  await follow(/^Drafts/);
  await page.locator(".row", { hasText: "installed" }).waitFor();
  await assertAccessible(page);
  const verbs = (await box.git("log", "--reverse", "--format=%s")).match(/^[a-z]+/gm);
  assertEquals(verbs, ["import", "promote", "draft", "answer", "revise", "install"]);
  assertStringIncludes(await box.git("log", "--format=%b"), "Worth a skill");
  await box.assertClean();
});

pageTest("the keyboard alone decides and undoes, and new work appears", async (tools) => {
  const { box, page, open, see, lastCommit } = tools;
  const id = await threeReleases(box);
  await open("/");
  await see("1 ready");
  await importAll(box, backup("x"));
  await see("Back up the database");
  await assertAccessible(page);
  const { keyboard } = page;
  await keyboard.press("j");
  await keyboard.press("d");
  await page.getByLabel("Note").waitFor();
  await keyboard.type("Too rare, 1 per year\n");
  await see("Dismissed: ");
  assertMatch(await lastCommit(), /^dismiss .*\n\nToo rare, 1 per year/);
  await page.locator("a:focus", { hasText: "Back up the database" }).waitFor();
  await keyboard.press("u");
  await see("Undid dismiss");
  assertEquals(await statusOf(box, id), "candidate");

  await page.locator(".row", { hasText: "Release" }).waitFor();
  await keyboard.press("/");
  await keyboard.type("pg_dump");
  await page.locator(".row mark").waitFor();
  await page.reload();
  await page.locator(".row mark").waitFor();
  assertEquals(await page.locator(".row").count(), 1);
  await keyboard.press("j");
  await keyboard.press("Enter");
  await page.getByRole("heading", { name: "Back up the database" }).waitFor();
  await page.goBack();
  await page.locator(".row mark").waitFor();
  assertEquals(await page.getByLabel("Search").inputValue(), "pg_dump");
});

pageTest(
  "rename, split and merge; a failure shows its cause and changes nothing",
  async (tools) => {
    const { box, page, open, see, press, lastCommit } = tools;
    await open(`/candidates/${await threeReleases(box)}`);
    const before = await commits(box);
    await press("Rename");
    await page.getByLabel("Title").fill("x".repeat(90));
    await press("Rename");
    await see("The title has 90 characters");
    assertEquals(await commits(box), before);
    await page.getByLabel("Title").fill("Ship it");
    await press("Rename");
    await page.getByRole("heading", { name: "Ship it", exact: true }).waitFor();

    await page.getByLabel("Pick the run").first().check();
    await press("Split off 1 run");
    await press("Split");
    await see("2 occurrences, newest first");
    await press("Merge");
    await page.locator("dialog").getByRole("checkbox").check();
    await assertAccessible(page);
    await press("Merge 2 candidates");
    await see("3 occurrences, newest first");
    assertMatch(await lastCommit(), /^merge /);
    await press("Split after step 2");
    await press("Split");
    await page.getByRole("heading", { name: "(part 1)" }).waitFor();
    await press("Undo");
    await see("4 shared steps");
  },
);

pageTest("markup in prompts, steps, notes and drafts stays text", async (tools) => {
  const { box, page, open, see } = tools;
  const markup = `<script>alert(1)</script> <img src=x onerror="alert(2)">`;
  const scripts = [..."abc"].map((name, n) => release(name, `1.${n}.0`, `Release ${markup}`));
  scripts[0].events.push(bash(`echo '${markup}' > notes.html`, markup, true));
  await importAll(box, ...scripts);
  const [{ id }] = await box.json("review");
  await box.ok("name", id, "--title", markup);
  await box.ok("promote", id, "--note", markup);
  const links =
    "![logo](https://other.example/a.png) [run](javascript:alert(3)) [docs](https://other.example/)";
  box.write(
    `data/ledger/drafts/${id}/SKILL.md`,
    releaseSkill(id, `\n${markup}\n\nSo ${markup} ${links}\n`),
  );
  const commit = await box.git("rev-parse", "HEAD");
  const views = {
    "/?show=all": ".row",
    [`/candidates/${id}`]: ".asked td",
    [`/history/${commit}`]: ".added",
    [`/drafts/${id}?tab=revisions`]: ".added",
    [`/drafts/${id}`]: ".markdown",
  };
  for (const [path, place] of Object.entries(views)) {
    await open(path);
    await page.locator(place, { hasText: markup }).first().waitFor();
    assertEquals(await page.locator("main :is(script, img, [onerror])").count(), 0);
  }
  await see("![logo](https://other.example/a.png)");
  assertEquals(await page.locator(".markdown a").allTextContents(), ["docs"]);
});

pageTest("a skill shows how it fares, moves between tiers, and takes an edit", async (tools) => {
  const { box, page, open, see, press, follow } = tools;
  const { id, adopt, releaseIn, file } = await draftedRelease(box);
  await adopt("--apply");
  const [used, missed] = [
    releaseIn("d", "3.0.0", "2099-01-01"),
    releaseIn("e", "4.0.0", "2099-01-02"),
  ];
  used.events.splice(2, 0, bash("npm run build", "Error: no esbuild", true), bash("npm ci"));
  used.events.splice(1, 0, useSkill("release"));
  await importAll(box, used, missed);
  await open("/skills");
  await see("1 miss");
  await assertAccessible(page);
  await follow("release");
  await see("Used 1 time");
  await press("Propose as pitfalls");
  await page.locator(".added", { hasText: "npm ci" }).waitFor();
  await assertAccessible(page);
  await press("Discard");
  await see("discarded");

  const edited = releaseSkill(id, "Then tell ops.\n");
  box.write("reply", edited);
  await page.getByLabel("What should your agent change?").fill("Tell ops");
  await press("See what will be sent");
  await press("Send");
  await press("Apply");
  await see("The last edit");
  assertEquals(readText(file), edited);
  await press("Undo the edit");
  await see("A proposed edit");
  assertEquals(readText(file), releaseSkill(id));
  await press("Cold");
  await see("is now cold");
  assertEquals(readText(file), null);
  await press("Undo");
  await see("is now hot");
  assertEquals(readText(file), releaseSkill(id));
});

pageTest("history has diffs, machines, sync, held sessions and warnings", async (tools) => {
  const { box, page, open, see, press } = tools;
  box.env.SKILL_LEDGER_MACHINE = "laptop";
  const id = await threeReleases(box);
  const remote = `${box.home}/remote.git`;
  await box.git("-C", box.home, "init", "--bare", remote);
  await box.ok("sync", remote);
  await box.ok("promote", id);
  holdTranscript(
    box.host,
    { session: "x", agent: "claude-code", path: save(box, backup("x")) },
    "No verdict came.",
  );
  await open("/history");
  await page.getByRole("button", { name: /promote.* on laptop/ }).click();
  await page.locator(".added", { hasText: "status: promoted" }).waitFor();
  await see("1 held session");
  await see("No hooks are wired");
  await see("1 commit");
  await assertAccessible(page);
  await press("Sync now");
  await see("Synced. In: nothing. Out: 1 decision.");
  assertMatch(await box.git("-C", remote, "log", "-1", "--all", "--format=%s"), /^promote /);
  await press("Undo this");
  await see("Undid promote");
  assertEquals(await statusOf(box, id), "candidate");
  await press("Try them again");
  await see("Folded 1 session; 0 still held.");
});

pageTest("without the token the page shows nothing, and says what to open", async (tools) => {
  const { box, web, page, see } = tools;
  await threeReleases(box);
  await page.goto(web.origin);
  await see("This page needs its token");
  assertEquals(await page.getByText("Release").count(), 0);
  await assertAccessible(page);
  await page.goto(web.url);
  await see("1 ready");
});

pageTest("a decision that must wait for the ledger does not hold up the page", async (tools) => {
  const { box, page, open, see, press } = tools;
  const id = await threeReleases(box);
  await open(`/candidates/${id}`);
  await press("Dismiss");
  await withLock(`${box.root}/ledger.lock`, {}, async () => {
    await page.getByLabel("Note").press("Enter");
    await see("Saving: ");
    await page.locator("dialog").waitFor({ state: "detached" });
  });
  await see("Dismissed: ");
  assertEquals(await statusOf(box, id), "dismissed");
});

pageTest("reword a rule and adopt it", async ({ box, page, open, see, press }) => {
  await twoSayings(box);
  await open("/rules");
  await see("generated client by hand");
  await assertAccessible(page);
  await press(`Reword ${RULE}`);
  await page.getByRole("textbox").fill("Leave the client alone.");
  await press("Save");
  await press("Adopt Leave the client alone.");
  await see("skill-ledger rules: begin");
  await press("Adopt");
  await see("already in CLAUDE.md");
  assertStringIncludes(readText(`${box.home}/shop/CLAUDE.md`), "- Leave the client alone.");
});
