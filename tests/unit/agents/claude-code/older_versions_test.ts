import { assertEquals } from "@std/assert";
import { outline, readStrictly } from "../../../support/reading.ts";
import { sandboxTest } from "../../../support/sandbox.ts";
import { bash, transcript } from "../../../support/transcript.ts";

sandboxTest("a subagent's file beside the sessions joins its own parent", async (box) => {
  const subagent = (id: string, command: string) =>
    transcript({ id, events: ["Task", bash(command)] })
      .replaceAll('{"type":"user"', '{"isSidechain":true,"type":"user"')
      .replaceAll('{"type":"assistant"', '{"isSidechain":true,"type":"assistant"');
  const parent = box.write("shop/one.jsonl", transcript({ id: "one", events: ["Build it"] }));
  const own = box.write("shop/agent-a1.jsonl", subagent("one", "make"));
  box.write("shop/agent-b2.jsonl", subagent("two", "make clean"));
  assertEquals(outline(await readStrictly(parent)), [["Build it", "ok shell make"]]);
  assertEquals(await readStrictly(own), null);
});
