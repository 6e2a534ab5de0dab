/** A candidate's occurrences and its plot, in a real browser. @module */
import { assertEquals, assertNotEquals } from "@std/assert";
import { assertAccessible } from "../support/browser.ts";
import { importAll } from "../support/ledger.ts";
import { pageTest } from "../support/page.ts";
import { bash, edit, read, release } from "../support/transcript.ts";

const TOPICS = ["coupon totals", "avatar cropping", "webhook retries", "locale fallback"];

/** A long task of its own, with a deployment in the middle. */
function longTask(topic: string, number: number) {
  const work = (from: number) =>
    Array.from({ length: 8 }, (_, at) => `src/${topic.replace(" ", "_")}_${from + at}.ts`)
      .flatMap((path) => [edit(path), read(path)]);
  const tag = `shop:ab${number}cd${number}`;
  const deployment = [
    bash(`docker build -t ${tag} .`),
    ...number === 1 ? [bash("rm -rf /srv/uploads")] : [],
    bash(`docker push ${tag}`),
    bash("helm upgrade shop chart"),
    bash("notify team", "", number === 2),
  ];
  const events = [`Rework ${topic}`, ...work(0), ...deployment, ...work(40)];
  return { id: `task${number}`, day: `2026-03-0${number + 1}`, events };
}

pageTest("a mined occurrence is shown whole, and its destructive step always", async (tools) => {
  const { box, page, open, see, follow } = tools;
  await importAll(box, ...TOPICS.map(longTask));
  const [{ id }] = await box.json("review");
  const { runs } = await box.json("show", id);
  assertEquals([runs.length, JSON.stringify(runs).includes("rm -rf")], [4, false]);
  await open(`/candidates/${id}?steps=shared`);
  await page.locator(".run-step.destructive", { hasText: "rm -rf /srv/uploads" }).waitFor();
  await page.locator("tr:not(.between) .run-step.failed", { hasText: "notify team" }).waitFor();
  assertEquals(await page.getByText("Not in this run").count(), 0);
  await follow("Every step");
  await see("src/avatar_cropping_40.ts");
  await assertAccessible(page);
});

pageTest("among every step, one that a single run has stands out", async ({ box, page, open }) => {
  const scripts = [..."abc"].map((name, n) => release(name, `1.${n}.0`));
  for (const { events } of scripts) events.splice(2, 0, bash("git status"));
  scripts[0].events.splice(3, 0, bash("npm audit signatures"));
  await importAll(box, ...scripts);
  await open(`/candidates/${(await box.json("review"))[0].id}?steps=all`);
  const lookOf = (hasText: string) =>
    page.locator(".run-step", { hasText }).first().evaluate((step) => {
      const { color, boxShadow } = getComputedStyle(step);
      return { color, hasMark: boxShadow !== "none" };
    });
  const [alone, usual] = [await lookOf("npm audit"), await lookOf("git status")];
  assertEquals([alone.hasMark, usual.hasMark], [true, false]);
  assertNotEquals(alone.color, usual.color);
  assertEquals(await page.getByText("Only in this run").count(), 1);
});

pageTest("the plot marks the occurrences in view, and leads to the others", async (tools) => {
  const { box, page, open, see } = tools;
  const days = Array.from({ length: 10 }, (_, n) => `2026-03-${10 + 2 * n}`);
  await importAll(box, ...days.map((day, n) => ({ ...release(`r${n}`, `1.${n}.0`), day })));
  await page.setViewportSize({ width: 320, height: 640 });
  await open(`/candidates/${(await box.json("review"))[0].id}`);
  const marks = async () => {
    await page.getByRole("img", { name: /^1 time around Mar/ }).waitFor();
    return [await page.locator(".bars .some").count(), await page.locator(".elsewhere").count()];
  };
  assertEquals(await marks(), [8, 2]);
  await page.locator(".elsewhere").last().click();
  await see("9–10");
  assertEquals(await marks(), [2, 8]);
  assertEquals(await page.locator(".asked td").allTextContents(), [
    "Release 1.1.0",
    "Release 1.0.0",
  ]);
});
