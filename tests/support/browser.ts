/** Headless Chromium, which can look up no name and so reaches only the test's own server. @module */
import { assertEquals } from "@std/assert";
import axe from "axe-core";
import { chromium, type Page } from "playwright-core";

export function launch(executablePath: string, home: string) {
  return chromium.launch({
    executablePath,
    env: { HOME: home, PATH: "/usr/bin:/bin" },
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** Gathers script errors, breaches of the content security policy, and requests to anywhere else. */
export function watch(page: Page, origin: string) {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    "request",
    (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()),
  );
  page.on("console", (message) => {
    if (/Content Security Policy|Trusted/i.test(message.text())) faults.push(message.text());
  });
  return faults;
}

/** Text and controls that reach past the window, or past a box that hides them and cannot scroll. */
function cutOff() {
  const clipOf = (element) => {
    const { overflowX, textOverflow } = getComputedStyle(element);
    if (overflowX === "visible") return clipOf(element.parentElement);
    const isMeant = element.matches("[role=region], .unseen") || textOverflow === "ellipsis";
    return isMeant ? null : element.getBoundingClientRect().right;
  };
  return [...document.querySelectorAll("body :is(a, button, input, select, p, h1, h2, .tag)")]
    .filter((element) => {
      const edge = clipOf(element.parentElement);
      return edge !== null && element.getBoundingClientRect().right > edge + 1;
    })
    .map((element) => element.outerHTML.slice(0, 120));
}

/** In both themes and at phone width: axe-core finds nothing serious, and nothing is cut off. */
export async function assertAccessible(page: Page) {
  const before = page.viewportSize();
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [["dark", 320], ["light", 1280]] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
      .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    const where = `${page.url()}, ${colorScheme}`;
    assertEquals(serious, [], `${where}: ${serious.join("\n")}`);
    assertEquals(
      await page.evaluate("document.documentElement.scrollWidth > innerWidth"),
      false,
      where,
    );
    assertEquals(await page.evaluate(cutOff), [], where);
  }
  await page.setViewportSize(before);
}
