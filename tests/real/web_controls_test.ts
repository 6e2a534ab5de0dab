/** The page's dialogs, focus, links and narrow layout, in a real browser. @module */
import { assert, assertEquals } from "@std/assert";
import { assertAccessible } from "../support/browser.ts";
import { backup, commits, importAll, threeReleases } from "../support/ledger.ts";
import { pageTest } from "../support/page.ts";
import { RULE, saying, SAYINGS } from "../support/rules.ts";
import { release } from "../support/transcript.ts";
import { hangingAgent, startWeb, useHangingAgent } from "../support/web.ts";

pageTest("Enter in the merge dialog searches, and a tick stays in sight", async (tools) => {
  const { box, page, open, see, press } = tools;
  const id = await threeReleases(box);
  await importAll(box, backup("x"));
  const before = await commits(box);
  await open(`/candidates/${id}`);
  await press("Merge");
  await page.getByLabel("Back up the database").check();
  await page.getByLabel("Search").fill("zzzz");
  await page.keyboard.press("Enter");
  await see("No other candidate of this project fits.");
  assert(await page.getByLabel("Back up the database").isChecked());
  assertEquals(await commits(box), before);
});

pageTest("Rename sends only what was edited in it", async ({ box, page, open, see, press }) => {
  const id = await threeReleases(box);
  await open(`/candidates/${id}`);
  await press("Rename");
  await page.getByLabel("Title").fill("Ship it");
  await box.ok("name", id, "--description", "From the terminal");
  await press("Rename");
  await see("Renamed: Ship it");
  const { title, description } = await box.json("show", id);
  assertEquals([title, description], ["Ship it", "From the terminal"]);
});

pageTest("after each action by keyboard, a nearby control has the focus", async (tools) => {
  const { box, page, open, see, reach, button } = tools;
  const id = await threeReleases(box);
  await importAll(box, backup("x"));
  const focusIn = (place: string) =>
    page.locator(`${place} :is(a, button, input, textarea):focus`).waitFor();
  const confirm = (name: string) => reach(page.locator("dialog").getByRole("button", { name }));
  await open(`/candidates/${id}`);
  await reach(button("Promote"));
  await confirm("Promote");
  await see("Promoted: ");
  await focusIn(".crumbs");
  await reach(button("Merge"));
  await reach(page.getByLabel("Back up the database"), "Space");
  await confirm("Merge 2");
  await see("4 occurrences");
  await focusIn(".crumbs");

  await reach(page.getByRole("link", { name: "Draft a skill" }));
  await reach(button("See what will be sent"));
  await confirm("Send");
  const isRunning = await hangingAgent(box);
  await focusIn("main");
  await reach(button("Cancel drafting"));
  await see("Drafting was cancelled.");
  assertEquals(await isRunning(), false);
  await focusIn("main");

  await importAll(box, saying("s", SAYINGS[0]), saying("t", SAYINGS[1]));
  await open("/rules");
  await reach(button(`Promote ${RULE}`));
  await see("Promoted: ");
  await focusIn(".panel");
}, useHangingAgent);

pageTest("at 320 px all of the list and the navigation fits", async ({ box, page, open, see }) => {
  const cwd = "/home/dev/a-project-with-a-very-long-name-that-has-no-spaces";
  await importAll(
    box,
    ...[..."abc"].map((name, n) => ({ ...release(name, `1.${n}.0`), cwd })),
    backup("x"),
  );
  const [{ id }] = await box.json("review");
  await box.ok("name", id, "--title", `Fix ${"CheckoutViewModel.ParseError".repeat(2)} in the app`);
  await open("/");
  await see("CheckoutViewModel");
  await assertAccessible(page);
});

pageTest("an old URL in a second tab leaves the working token alone", async (tools) => {
  const { box, web, page, see, follow } = tools;
  await threeReleases(box);
  await web.stop();
  const restarted = await startWeb(box, ["--no-browser"], web.port);
  try {
    await page.goto(restarted.url);
    await see("1 ready");
    const second = await page.context().newPage();
    await second.goto(web.url);
    await second.getByText("1 ready").first().waitFor();
    await page.reload();
    await follow("History");
    await see("3 sessions");
  } finally {
    await restarted.stop();
  }
});

pageTest("a link to a history entry scrolls to it; an unknown path gets a page", async (tools) => {
  const { box, web, page, open, see, follow } = tools;
  const id = await threeReleases(box);
  const { commit } = await web.ok(`candidates/${id}/decide`, { kind: "promote" });
  for (let n = 0; n < 20; n++) await web.ok(`candidates/${id}/rename`, { title: `Title ${n}` });
  await page.setViewportSize({ width: 1280, height: 500 });
  await open(`/history/${commit.slice(0, 8)}`);
  await page.locator(".added", { hasText: "status: promoted" }).waitFor();
  const { y } = await page.locator(".event[aria-expanded=true]").boundingBox();
  assert(y > 48 && y < 460 && await page.evaluate("scrollY") > 0, `${y}`);

  const response = await page.goto(`${web.origin}/no/such/place`);
  assertEquals(response.status(), 404);
  await see("There is no such page");
  await follow("Go to the candidates.");
  await see("Nothing is open");
});
