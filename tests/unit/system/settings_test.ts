import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { UserError } from "../../../src/system/errors.ts";
import { LOG_BYTES, logFault, logPath, readFaults } from "../../../src/system/log.ts";
import {
  readConfig,
  readPrivacy,
  readSettings,
  saveSetting,
} from "../../../src/system/settings.ts";
import { sandboxTest } from "../../support/sandbox.ts";

sandboxTest("a flag outranks the environment, which outranks the file", (box) => {
  assertEquals(readSettings(box.host).recurrence, 3);
  box.write("data/config.json", '\ufeff{"recurrence": 4, "later": true}\r\n');
  saveSetting(box.host, "ttl_days", "30");
  assertEquals(readConfig(box.host), { recurrence: 4, later: true, ttl_days: 30 });
  assertEquals(readSettings(box.host).recurrence, 4);
  Object.assign(box.env, { SKILL_LEDGER_RECURRENCE: "5", SKILL_LEDGER_EXCLUDE: "/a:/b" });
  assertEquals(readSettings(box.host, { recurrence: undefined }).recurrence, 5);
  assertEquals(readSettings(box.host, { recurrence: 6 }).recurrence, 6);
  assertEquals(readSettings(box.host).exclude, ["/a", "/b"]);
});

sandboxTest("a broken config is an error that does not quote it", (box) => {
  for (const text of ['{"scrub": ["tulip"', '["tulip"]', '{"scrub": ["tulip("]}', '{"only": 1}']) {
    box.write("data/config.json", text);
    const error = assertThrows(() => readPrivacy(box.host), UserError, "config.json");
    assertFalse(String(error).includes("tulip"));
  }
  box.write("data/config.json", '{"recurrence": "many", "only": ["/a"]}');
  assertThrows(() => readSettings(box.host), UserError, "whole number");
  assertEquals(readPrivacy(box.host).only, ["/a"]);
});

sandboxTest("the fault log is scrubbed and stays within its limit", (box) => {
  saveSetting(box.host, "scrub", ["ACME-\\d+"]);
  for (let count = 0; count < 1500; count++) {
    logFault(box.host, `${count} ACME-77\n${"word ".repeat(150)}`);
  }
  const faults = readFaults(box.host);
  assert(faults.at(-1)!.text.startsWith("1499 "));
  assertFalse(faults.some(({ text }) => text.includes("ACME-77")));
  for (const path of [logPath(box.host), `${logPath(box.host)}.1`]) {
    assert(Deno.statSync(path).size < LOG_BYTES + 1000);
  }
});

sandboxTest("skill-plus-plus's variables come last, and only where they fit", (box) => {
  Object.assign(box.env, {
    SKILL_PLUS_PLUS_RECURRENCE: "5",
    SKILL_PLUS_PLUS_TTL_DAYS: "30",
    SKILL_PLUS_PLUS_LOCAL_MODEL: "theirs",
    SKILL_LEDGER_LOCAL_MODEL: "ours",
    SKILL_PLUS_PLUS_AGENT: "llm {PROMPT}",
  });
  box.write("data/config.json", '{"ttl_days": 7}');
  const { recurrence, ttl_days, local_model, agent } = readSettings(box.host);
  assertEquals([recurrence, ttl_days, local_model, agent], [5, 7, "ours", "llm {PROMPT}"]);
  box.env.SKILL_PLUS_PLUS_AGENT = 'claude -p {PROMPT} --allowed-tools "Bash,Write"';
  assertEquals(readSettings(box.host).agent, "");
  box.env.SKILL_PLUS_PLUS_RECURRENCE = "often";
  assertThrows(() => readSettings(box.host), UserError, "SKILL_PLUS_PLUS_RECURRENCE");
});

sandboxTest("a comment or a trailing comma in config.json is named by its line", (box) => {
  for (const line of ["// mine", "}"]) {
    box.write("data/config.json", `\r\n{\r\n"recurrence": 4,\r\n${line}\r\n`);
    assertThrows(() => readSettings(box.host), Error, "at line 4 (JSON has no comments, trailing");
  }
});
