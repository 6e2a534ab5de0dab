/** Declares tests of the compiled binary's page in a real browser. @module */
import { assertEquals } from "@std/assert";
import { launch, watch } from "./browser.ts";
import { provide } from "./real.ts";
import { type Sandbox, sandboxTest } from "./sandbox.ts";
import { useAgent } from "./skills.ts";
import { startWeb } from "./web.ts";

export const CHROMIUM = await provide("chromium");
const MOST_TABS = 120;

/** Presses Tab until the control has the focus, and then the key. */
async function reach(control, key = "Enter") {
  const { keyboard } = control.page();
  for (let tabs = 0; !await control.evaluate((one) => one.matches(":focus")); tabs++) {
    if (tabs === MOST_TABS) throw new Error(`Tab never reaches ${control}`);
    await keyboard.press("Tab");
  }
  await keyboard.press(key);
}

/** Serves the sandbox's page, opens a browser, and fails on any fault in the page's script. */
export async function withPage(box: Sandbox, body) {
  const web = await startWeb(box);
  const browser = await launch(CHROMIUM, `${box.home}/browser`);
  try {
    const page = await (await browser.newContext()).newPage();
    page.setDefaultTimeout(60_000);
    const faults = watch(page, web.origin);

    const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
    await body({
      box,
      web,
      page,
      reach,
      button,
      open: (path: string) => page.goto(web.url.replace("/#", `${path}#`)),
      see: (text: string | RegExp) => page.getByText(text).first().waitFor(),
      gone: (text: string | RegExp) => page.getByText(text).first().waitFor({ state: "detached" }),
      press: (name: string | RegExp) => button(name).last().click(),
      follow: (name: string | RegExp) => page.getByRole("link", { name }).first().click(),
      lastCommit: () => box.git("log", "-1", "--format=%B"),
    });
    assertEquals(faults, []);
  } finally {
    await browser.close();
    await web.stop();
  }
}

function useSlowAgent(box: Sandbox) {
  useAgent(box, 'cat >"$HOME/prompt"; sleep 1; cat "$HOME/reply"');
}

/** `prepare` sets what the server must find in its environment. */
export function pageTest(name: string, body, prepare: (box: Sandbox) => unknown = useSlowAgent) {
  if (!CHROMIUM) return Deno.test({ name, ignore: true, fn() {} });
  sandboxTest(name, async (box) => {
    await prepare(box);
    await withPage(box, body);
  });
}
