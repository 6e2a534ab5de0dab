/** The page's sync in a real browser, also against a real sshd and git's server over TLS. @module */
import { assertEquals } from "@std/assert";
import { assertAccessible } from "../support/browser.ts";
import { backup, importAll, statusOf } from "../support/ledger.ts";
import { CHROMIUM, withPage } from "../support/page.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { SSHD, startSshd } from "../support/sshd.ts";
import { assertInStep, serveGit, shareTwoReleases, syncTest } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

/** The laptop's page makes the first push, and then takes in the desktop's work. */
async function exchange({ box: laptop, open, see, press }, desktop: Sandbox, url: string) {
  await laptop.ok("sync", url);
  await importAll(laptop, release("a", "1.0.0"), release("b", "1.1.0"));
  await open("/history");
  await see(`The first push sends the whole ledger and its history to ${url}`);
  await press("Sync now");
  await see("Out: 2 runs");
  await importAll(desktop, release("c", "2.0.0"));
  await desktop.ok("sync", url);
  await press("Sync now");
  await see(/Ready [0-9a-f]{8}: Release/);
  await assertInStep(laptop, desktop);
}

/** A certificate for 127.0.0.1, and the file of the authority that signed it. */
async function certify(box: Sandbox) {
  const make = async (name: string, ...more: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
    const files = ["-keyout", `${name}.key`, "-out", `${name}.pem`, "-subj", `/CN=${name}`];
    const { code, stderr } = await box.exec("openssl", ["req", "-x509", ...key, ...files, ...more]);
    assertEquals(code, 0, stderr);
  };
  await make("authority");
  const facts = ["subjectAltName=IP:127.0.0.1", "basicConstraints=CA:FALSE"];
  const signer = ["-CA", "authority.pem", "-CAkey", "authority.key"];
  await make("server", ...signer, ...facts.flatMap((fact) => ["-addext", fact]));
  const [cert, key] = ["pem", "key"].map((end) =>
    Deno.readTextFileSync(`${box.home}/server.${end}`)
  );
  return { authority: `${box.home}/authority.pem`, cert, key };
}

syncTest("the page syncs through a real sshd, and names a refused key", async (world) => {
  const { laptop, desktop } = world;
  const server = await startSshd();
  for (const box of [laptop, desktop]) server.admit(box, "client");
  await withPage(laptop, async (tools) => {
    await exchange(tools, desktop, server.url);
    server.admit(laptop, "stranger");
    await tools.press("Sync now");
    await tools.page.getByRole("alert").getByText("knows your SSH key").waitFor();
  }).finally(server.stop);
}, !CHROMIUM || !SSHD);

syncTest("the page syncs over HTTPS with a token", async ({ laptop, desktop }) => {
  const { authority, ...tls } = await certify(laptop);
  const server = serveGit(laptop.home, "me:secret", tls);
  for (const { env } of [laptop, desktop]) {
    Object.assign(env, { DENO_CERT: authority, SKILL_LEDGER_TOKEN: "me:secret" });
  }
  await withPage(laptop, (tools) => exchange(tools, desktop, server.url)).finally(server.stop);
}, !CHROMIUM);

syncTest(
  "a failed sync and a doctor's finding clear once the terminal mends them",
  (world) =>
    withPage(world.laptop, async ({ box, open, see, gone, press }) => {
      await shareTwoReleases(world);
      Deno.renameSync(world.remote, `${world.remote}.away`);
      await open("/history");
      await press("Sync now");
      await see("Syncing failed.");
      await see("No hooks are wired");
      Deno.renameSync(`${world.remote}.away`, world.remote);
      await box.ok("sync");
      await gone("Syncing failed.");
      await gone("The last try failed");
      await box.ok("install", "--user", "--apply");
      await gone("No hooks are wired");
    }),
  !CHROMIUM,
);

syncTest("a purge that arrives is told of, and its sync has no Undo", async (world) => {
  const { laptop, desktop, remote } = world;
  await importAll(desktop, backup("x"));
  const [{ id: secret }] = await desktop.json("review", "--all");
  const id = await shareTwoReleases(world);
  await desktop.ok("forget", secret, "--purge", "--apply");
  await desktop.git("push", "--force", remote, "HEAD:trunk");
  await laptop.ok("promote", id);
  await withPage(laptop, async ({ web, page, open, see, press, button }) => {
    await open("/history");
    await press("Sync now");
    await see("Another machine purged the history");
    await page.getByRole("button", { name: /\d sync / }).first().click();
    await page.locator(".added", { hasText: "promote" }).first().waitFor();
    assertEquals(await button("Undo this").count(), 0);
    const head = await laptop.git("rev-parse", "HEAD");
    assertEquals((await web.call(`history/${head}/undo`, {})).status, 422);
    assertEquals(await statusOf(laptop, id), "promoted");
  });
}, !CHROMIUM);

syncTest("of two opposed decisions, either can be chosen", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  await laptop.ok("promote", id);
  await desktop.ok("dismiss", id);
  for (const box of [laptop, desktop, laptop]) await box.ok("sync");
  const won = await statusOf(laptop, id);
  const choose = (box: Sandbox, path: string, name: RegExp) =>
    withPage(box, async ({ page, open, see, gone, press }) => {
      await open(path);
      await see("stands over");
      await assertAccessible(page);
      await press(name);
      await gone("stands over");
    });
  await choose(laptop, "/history", /^Confirm /);
  await choose(desktop, `/candidates/${id}`, / instead$/);
  assertEquals(await statusOf(laptop, id), won);
  assertEquals(await statusOf(desktop, id), won === "promoted" ? "dismissed" : "promoted");
}, !CHROMIUM);
