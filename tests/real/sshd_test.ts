import { assertEquals, assertStringIncludes } from "@std/assert";
import { importAll } from "../support/ledger.ts";
import { SSHD, startSshd } from "../support/sshd.ts";
import { assertInStep, syncTest } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

syncTest("two machines sync through a real sshd", async ({ laptop, desktop }) => {
  const server = await startSshd();
  const failure = async (env = {}) => {
    const { code, stderr } = await desktop.run(["sync"], { env });
    assertEquals(code, 1);
    return stderr;
  };
  try {
    for (const box of [laptop, desktop]) server.admit(box, "client");
    await importAll(laptop, release("a", "1.0.0"), release("b", "1.1.0"));
    await importAll(desktop, release("c", "2.0.0"));
    assertEquals((await laptop.json("sync", server.url)).branch, "trunk");
    assertEquals((await desktop.json("sync", "git@server:remote.git")).ready.length, 1);
    assertEquals((await laptop.json("sync")).ready.length, 1);

    server.admit(desktop, "stranger");
    assertStringIncludes(await failure(), "knows your SSH key");
    desktop.write("known", "");
    assertStringIncludes(await failure(), "accept the host's key");
  } finally {
    await server.stop();
  }
  // A server that takes the connection and never speaks.
  const silent = Deno.listen({ hostname: "127.0.0.1", port: server.port });
  const hung = await failure({ SKILL_LEDGER_SYNC_TIMEOUT: "1" }).finally(() => silent.close());
  assertStringIncludes(hung, "sync_timeout");
  assertStringIncludes(await failure(), "check the connection");
  await assertInStep(laptop, desktop);
}, !SSHD);
