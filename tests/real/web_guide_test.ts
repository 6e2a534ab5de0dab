/** The page's guided path in a real browser. @module */
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { readText } from "../../src/system/text_file.ts";
import { draftedRelease, useSkill } from "../support/adopted.ts";
import { assertAccessible } from "../support/browser.ts";
import { capable, KEYS, rotation, withAgent } from "../support/finder.ts";
import { backup, importAll, threeReleases } from "../support/ledger.ts";
import { CHROMIUM, pageTest, withPage } from "../support/page.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { skillWith } from "../support/skills.ts";
import { bash, release, transcript } from "../support/transcript.ts";

async function walk({ box, page, open, see, reach, button }, agent) {
  const inDialog = (name: string) => page.locator("dialog").getByRole("button", { name });
  const link = (name: string) => page.getByRole("link", { name });
  await page.setViewportSize({ width: 320, height: 640 });
  await open("/");
  await see("3 sessions of claude-code");
  await assertAccessible(page);
  await reach(button("Import my history"));
  await see("The ledger has 3 sessions");

  await reach(button("See what would be sent"));
  await see(/1 call, about [\d,]+ tokens: \d+ turns of 3 sessions in shop/);
  const shown = await page.getByRole("region", { name: "The prompt" }).textContent();
  assertEquals(agent.prompts, []);
  await assertAccessible(page);
  await reach(inDialog("Send"));
  await see("Found 1 procedure and 1 rule.");
  assertEquals(agent.prompts, [shown]);
  await see("Neue Schlüssel ausrollen bitte");
  await assertAccessible(page);

  await reach(link(`Make a skill: ${KEYS}`));
  await reach(button("See what will be sent"));
  await reach(inDialog("Send"));
  await reach(button("Remove it"));
  await see("ready to install");
  await reach(button("Rename"));
  await reach(page.getByLabel("Lower-case"), "End");
  await page.keyboard.type("-keys\n");
  await page.locator(".skill header", { hasText: "ship-keys" }).waitFor();
  await reach(button("Install…"));
  await page.locator("dialog .added", { hasText: "name:" }).waitFor();
  await assertAccessible(page);
  await reach(inDialog("Install"));
  await reach(link("What next"));
  const skill = readText(`${box.home}/shop/.claude/skills/ship-keys/SKILL.md`);
  assert(skill.includes("keyctl activate") && !skill.includes("frobnicate"));

  await reach(button("Adopt Never edit the vendor folder."));
  await see("skill-ledger rules: begin");
  await reach(inDialog("Adopt"));
  await see("Wrote it into");
  assertStringIncludes(readText(`${box.home}/shop/CLAUDE.md`), "- Never edit the vendor folder.");
  assertEquals(await link(`: ${KEYS}`).count(), 0);

  await reach(button("Set up the hooks…"));
  await page.locator("dialog .added", { hasText: "PostToolUse" }).first().waitFor();
  assertEquals(readText(`${box.home}/.claude/settings.json`), null);
  await assertAccessible(page);
  await reach(inDialog("Write these files"));
  await see("Hooks record your new sessions.");
  assertStringIncludes(readText(`${box.home}/.claude/settings.json`), "PostToolUse");
  await box.assertClean();
}

(CHROMIUM ? sandboxTest : Deno.test.ignore)(
  "from an empty ledger to a skill, a rule and hooks, by keyboard alone at 320 px",
  (box) =>
    withAgent(box, (agent) => {
      box.write("shop/package.json", "{}");
      for (const script of [0, 1, 2].map(rotation)) {
        const text = transcript({ ...script, cwd: `${box.home}/shop` });
        box.write(`.claude/projects/shop/${script.id}.jsonl`, text);
      }
      const skill = skillWith("keyctl generate --label <x>", "keyctl activate <x>", "frobnicate");
      agent.answer = (prompt) => prompt.includes("## The requests") ? capable(prompt) : skill;
      return withPage(box, (tools) => walk(tools, agent));
    }),
);

pageTest("doubtful projects are joined, or kept apart for good", async (tools) => {
  const { box, page, open, see, gone, button } = tools;
  const pushing = (id: string, owner: string, name: string) => {
    const { events } = release(id, `1.${id.length}.0`);
    events.push(bash("git push", `To example.com:${owner}/${name}.git`));
    return { id, cwd: `/home/dev/${owner}/${name}`, events };
  };
  await importAll(
    box,
    ...["a", "bb"].map((id) => pushing(id, "acme", "api")),
    pushing("ccc", "dev", "api"),
    ...["acme", "dev"].map((owner) => pushing(owner, owner, "blog")),
  );
  const about = (hasText: string) => page.locator(".questions", { hasText });
  await open("/start");
  await see("These come closest.");
  await assertAccessible(page);
  await about("dev/api").locator(button("Join them")).click();
  await see("5 sessions in 3 projects");
  await see("Done 3 times");
  await about("dev/blog").locator(button("Keep them apart")).click();
  await gone("Are these one project?");
  await page.reload();
  await see("5 sessions in 3 projects");
  assertEquals(await about("blog").count(), 0);
});

pageTest("a later visit leads with what is new", async ({ box, page, open, see, follow }) => {
  await threeReleases(box);
  await open("/start");
  await see("Make a skill");
  assertEquals(await page.locator(".suggestion .tag").count(), 0);
  await Promise.all([page.waitForResponse("**/guide/visit"), follow("History")]);
  await importAll(box, backup("x"), backup("y"), backup("z"));
  await open("/start");
  await see("Back up the database");
  const titles = await page.locator(".suggestion h4").allTextContents();
  assertMatch(titles.join("\n"), /^Back up the database.* new\nRelease.*(?<!new)$/);
});

pageTest("a skill that has since been corrected is offered an update", async (tools) => {
  const { box, open, see, press } = tools;
  const { adopt, releaseIn, file } = await draftedRelease(box);
  await adopt("--apply");
  const used = releaseIn("d", "3.0.0", "2099-01-01");
  used.events.splice(1, 0, useSkill("release"));
  used.events.push("No, always push the tag before publishing.", bash("git push origin v3.0.0"));
  await importAll(box, used);
  await open("/start");
  await see("The skill release has something to learn");
  await press("See the edit");
  await press("Apply");
  await see("The last edit");
  assertStringIncludes(readText(file), "always push the tag");
});
