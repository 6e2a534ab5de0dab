import "../../../src/system/node_globals.ts";
import { assertEquals, assertThrows } from "@std/assert";
import { derive } from "../../../src/ledger/derive/state.ts";
import { writeCandidate } from "../../../src/ledger/format/candidate_file.ts";
import { candidatePath, runPath } from "../../../src/ledger/format/paths.ts";
import { writeRun } from "../../../src/ledger/format/run_file.ts";
import { layOutRuns } from "../../../src/ledger/records/run_layout.ts";
import { secretsIn } from "../../../src/ledger/format/secrets.ts";
import { Logins } from "../../../src/sync/remote/credentials.ts";
import { parseRemote } from "../../../src/sync/remote/address.ts";
import { chooseBranch } from "../../../src/sync/remote/transport.ts";
import { makeScrub } from "../../../src/session/scrub/scrub.ts";
import { UsageError } from "../../../src/system/errors.ts";
import { decision, head, idOf, runOf } from "../../support/records.ts";

const WHERE = { cwd: "/srv/here", home: "/home/dev" };

Deno.test("each form of address goes its way, and none keeps a login", () => {
  for (
    const [given, kind, url = given] of [
      ["https://me:" + "pw@example.com/l.git/", "http", "https://example.com/l.git"],
      ["git@example.com:me/l.git", "ssh"],
      ["ssh://git@example.com:2222/l.git", "ssh"],
      ["nas:l.git", "ssh"],
      ["../a:b.git", "path", "/srv/a:b.git"],
      ["~/l.git", "path", "/home/dev/l.git"],
      ["file:///a%20b.git", "path", "/a b.git"],
    ]
  ) {
    const remote = parseRemote(given, WHERE);
    assertEquals([remote.kind, remote.url], [kind, url]);
  }
  const bad = ["", "-oX=y:z", "ext::true", "ssh://me:pw@h/l", "me:pw@h:l", "https://h/l?token=x"];
  for (const given of bad) assertThrows(() => parseRemote(given, WHERE), UsageError);
});

Deno.test("no login is offered over plain HTTP beyond loopback", async () => {
  const link = {
    remote: { url: "http://example.com/l.git" },
    host: { env: { SKILL_LEDGER_TOKEN: "x" } },
  };
  const outcome = await new Logins(link, link.remote.url).current().catch(({ message }) => message);
  assertEquals(String(outcome).endsWith("use https://."), true);
});

Deno.test("the branch is the remembered one, the default one, or the only one", () => {
  const tips = (...names) => new Map(names.map((name) => [name, "0"]));
  assertEquals(chooseBranch({ tips: tips("a", "main"), head: "main" }, "a"), "a");
  assertEquals(chooseBranch({ tips: tips("main", "trunk"), head: "trunk" }), "trunk");
  assertEquals(chooseBranch({ tips: tips("only"), head: "master" }), "only");
  assertEquals(chooseBranch({ tips: tips(), head: "../../config" }), "main");
});

Deno.test("scrubbed text is no secret in a ledger file, however it is escaped or cut", () => {
  const secret = "tulip" + "42xyZ";
  const commands = [
    `PGPASSWORD=${secret} psql`,
    `psql postgres://me:${secret}@db/shop`,
    `curl -u me:${secret} -H "Authorization: Bearer ${secret.repeat(3)}" x`,
    `mysql -p${secret} --token ${secret}\r\nAPI_KEY="${secret}"\r\nTOKEN=$TOKEN\r\nls`,
    "export DB_PASSWORD=$DB_PASSWORD API_TOKEN=<your_token>",
  ];
  for (const command of commands) {
    for (let length = 0; length < 120; length += 3) {
      const text = makeScrub()(`${"a ".repeat(60).slice(0, length)} ${command}`);
      const steps = [{ id: "c", tool: "Bash", kind: "shell", text, outcome: "ok" }];
      const more = { title: text, turns: [{ prompt: text, origin: "typed", steps, reply: "" }] };
      const [candidate] = derive([head(["c"], more)], []).candidates.values();
      const files = [
        [runPath(candidate.id), writeRun(runOf(["c"], more))],
        [candidatePath(candidate.id), writeCandidate(candidate, [runOf(["c"], more)])],
        [candidatePath(candidate.id), writeCandidate(candidate, Array(2).fill(runOf(["c"], more)))],
      ];
      for (const [path, file] of files) {
        assertEquals(secretsIn(path, file, []), [], file);
        assertEquals(secretsIn(path, `${file}\nPGPASSWORD=${secret}\n`, []).length, 1);
      }
    }
  }
});

Deno.test("a withdrawn version of a run does not take the earlier one with it", () => {
  const [early, grown] = [head(["a"]), head(["a", "b"], { seen: 11 })];
  assertEquals(layOutRuns([early, grown], () => false).length, 1);
  assertEquals(layOutRuns([early, grown], () => false, new Set([grown.blob])).length, 2);
});

Deno.test("two merges still hold when the candidate that they share has lost its runs", () => {
  const merges = ["b", "c"].map((name, clock) =>
    decision(name, clock, { kind: "merge", candidates: [idOf("a"), idOf(name)] })
  );
  const { groups } = derive([head(["b"]), head(["c"])], merges);
  assertEquals([...groups.members.values()].map((members) => members.length), [2]);
});
