import { assertEquals, assertStringIncludes } from "@std/assert";
import { REPO, sandboxTest } from "../support/sandbox.ts";

const COMPILE = `
  set -e; . "$0/scripts/lib/toolchain.sh"
  printf '#!/bin/sh\\n: > binary' > "$TOOLS/deno-$BASE_VERSION"
  chmod +x "$TOOLS"/deno-*; echo no > "$TOOLS/reachable-denort-$HOST_TARGET"
  compile_js main.js "$HOST_TARGET" .`;

sandboxTest("a build without Deno's runtime says so, or stops when told to", async (box) => {
  box.write("tools/reachable-jsr", "yes\n");
  Deno.symlinkSync(Deno.execPath(), `${box.home}/tools/deno`);
  box.env.SKILL_LEDGER_TOOLS = `${box.home}/tools`;
  box.env.PATH = `${box.home}/tools:${box.env.PATH}`;
  const compile = (env = {}) => box.exec("bash", ["-c", COMPILE, REPO], { env });
  const warned = await compile();
  assertEquals(warned.code, 0, warned.stderr);
  assertStringIncludes(warned.stderr, "is out of reach, so this build uses Deno 1.");
  const stopped = await compile({ SKILL_LEDGER_NO_FALLBACK: "1" });
  assertEquals(stopped.code, 1);
  assertStringIncludes(stopped.stderr, "SKILL_LEDGER_NO_FALLBACK is set");
});
