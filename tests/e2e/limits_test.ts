import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { parseShell, UNREADABLE } from "../../src/session/shell/parse.ts";
import { sessionFiles, settle } from "../support/hooks.ts";
import { threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { savedForms } from "../support/saved_forms.ts";
import { release, transcript } from "../support/transcript.ts";

const MIB = 2 ** 20;
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

/** The rest of the file is a hole, which takes no room. */
function padded(box: Sandbox, name: string, start: string, size: number) {
  const path = box.write(name, start);
  Deno.truncateSync(path, size);
  return path;
}

async function assertTells(box: Sandbox, args: string[], code: number, ...parts: string[]) {
  const result = await box.run(args);
  for (const part of parts) assertStringIncludes(result.stderr, part);
  assertEquals(result.code, code);
}

sandboxTest("an overlong transcript line is skipped, and nesting has no limit", async (box) => {
  const deep = transcript(release("s", "1.0.0")).replace('"input":{', `$&"a":${nested(100_000)},`);
  const path = padded(box, "t.jsonl", deep, deep.length + 33 * MIB);
  await assertTells(box, ["import", path], 0, "t.jsonl:10", "longer than 32 MB");
  assertEquals((await box.json("stats")).runs, 1);
});

sandboxTest("a Gemini document past its limit is refused unread", async (box) => {
  const path = padded(box, "g.json", '{\n  "projectHash": "a",\n', 257 * MIB);
  await assertTells(box, ["cut", path], 1, "g.json", "256 MB");
});

sandboxTest("an agent's settings past a limit are refused untouched", async (box) => {
  const install = ["install", "--user", "--apply"];
  box.write(".claude/settings.json", `{"a":${nested(99)}}`);
  await box.ok(...install);
  const deep = `{"a":${nested(100_000)}}`;
  const path = box.write(".claude/settings.json", deep);
  await assertTells(box, install, 1, path, "100 levels");
  assertEquals(Deno.readTextFileSync(path), deep);
  padded(box, ".claude/settings.json", "{}", 5 * MIB);
  await assertTells(box, install, 1, path, "4 MiB");
});

sandboxTest("a ledger file past its limit is named, and the rest works", async (box) => {
  const id = await threeReleases(box);
  padded(box, "data/ledger/big.md", "", 17 * MIB);
  await assertTells(box, ["promote", id], 0, "big.md", "16 MiB");
  assertEquals(await box.git("status", "--porcelain"), "?? big.md");
});

sandboxTest("the temporary files of killed commands do not pile up", async (box) => {
  const [old, fresh] = [1, 2].map(() => `.${crypto.randomUUID()}.tmp`);
  for (const name of [old, fresh]) box.write(`data/sessions/${name}`, "");
  Deno.utimeSync(`${box.root}/sessions/${old}`, 1, 1);
  await settle(box);
  assertEquals(sessionFiles(box), [fresh]);
});

Deno.test("a shell line past its limit has unknown effects", () => {
  assertEquals(parseShell("ls ".padEnd(8000, "a"))[0].program, "ls");
  assert(parseShell("ls ".padEnd(8001, "a"))[0].program === UNREADABLE);
});

sandboxTest("a config or a summary that is too large, or not Unicode, is refused", async (box) => {
  const session = box.write("t.jsonl", transcript(release("s", "1.0.0")));
  const score = ["retention", "--transcript", session, "--summary", "s.md"];
  const cases = [["s.md", score, 16], ["data/config.json", ["stats"], 1]] as const;
  for (const [name, args, most] of cases) {
    padded(box, name, "{}", most * MIB + 1);
    await assertTells(box, [...args], 1, name, `larger than ${most} MiB`);
    box.write(name, savedForms('{"scrub": ["Société"]}').get("Windows-1252")!);
    await assertTells(box, [...args], 1, name, "not saved as UTF-8");
  }
});
