import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { holdTranscript } from "../../src/capture/buffer/held.ts";
import { launcher, workerEnvironment } from "../../src/capture/hook/start_worker.ts";
import { statOf } from "../../src/system/files.ts";
import { withLock } from "../../src/system/lock.ts";
import { feed, isOnDisk, ledgerSteps, sessionFiles, settle, until } from "../support/hooks.ts";
import { BINARY, type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bash, payloads, release, transcript } from "../support/transcript.ts";

const isTaken = (box: Sandbox) => sessionFiles(box).some((name) => name.endsWith(".taken"));

/** An Ollama that answers nothing until it is stopped. */
function hangingOllama() {
  const { promise, resolve } = Promise.withResolvers<void>();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => promise.then(() => new Response("down", { status: 500 })),
  );
  const env = {
    SKILL_LEDGER_ENGINE: "ollama",
    SKILL_LEDGER_OLLAMA: `http://127.0.0.1:${server.addr.port}`,
  };
  return { env, stop: () => (resolve(), server.shutdown()) };
}

sandboxTest("SessionEnd folds by itself, and a later import adds nothing", async (box) => {
  const script = release("s", "1.0.0");
  const path = box.write("t.jsonl", transcript(script));
  await feed(box, payloads(script, path));
  await until("the buffer is gone", () => sessionFiles(box).length === 0);
  await box.ok("import", path);
  assertEquals((await box.json("stats")).runs, 1);
  await box.assertClean();
});

sandboxTest("a session that never ends is folded once, after the idle period", async (box) => {
  await feed(box, payloads(release("s", "1.0.0")).slice(0, -1));
  await settle(box);
  assertEquals(sessionFiles(box), ["s.jsonl"]);
  const yesterday = new Date(Date.now() - 13 * 3_600_000);
  Deno.utimeSync(`${box.root}/sessions/s.jsonl`, yesterday, yesterday);
  await feed(box, payloads({ id: "next", events: [] }).slice(0, 1));
  await until("the idle session is folded", () => sessionFiles(box).join() === "next.jsonl");
  await settle(box);
  assertEquals((await box.json("stats")).runs, 1);
});

sandboxTest("steps and the reply that the transcript lacks are kept", async (box) => {
  const script = release("s", "1.0.0");
  const path = box.write("t.jsonl", transcript({ ...script, events: script.events.slice(0, 3) }));
  await feed(box, payloads(script, path).map((text) => text.replace("Done.", "It is published.")));
  await settle(box);
  assertEquals(await ledgerSteps(box), [1, 2, 3, 4].map((index) => `toolu_s_${index}`));
  assert(await isOnDisk(box, "It is published."));
});

sandboxTest("with --light the steps come from the transcript", async (box) => {
  const script = release("s", "1.0.0");
  const all = payloads(script, box.write("t.jsonl", transcript(script)));
  await feed(box, all.filter((text) => !text.includes("PostToolUse")));
  await settle(box);
  assertEquals((await ledgerSteps(box)).length, 4);
});

sandboxTest("hooks do not wait for Ollama, and events during a fold are kept", async (box) => {
  const ollama = hangingOllama();
  const script = release("s", "1.0.0");
  script.events.push("Now tag the docs", bash("make docs"), bash("git tag docs-1"));
  const all = payloads(script);
  await feed(box, [...all.slice(0, 6), all.at(-1)!], ollama.env);
  await until("the worker has the session", () => isTaken(box));
  await feed(box, all.slice(6, -1), ollama.env);
  await ollama.stop();
  await until("it is held", () => sessionFiles(box).includes("s.held"));

  const { findings, facts } = await box.json("doctor");
  assertStringIncludes(findings.find(({ check }) => check === "held").text, "Ollama");
  assertEquals([facts.lastFold, (await box.json("stats")).held], [null, 1]);
  await feed(box, all.slice(-1));
  await settle(box);
  assertEquals([(await ledgerSteps(box)).length, sessionFiles(box)], [6, []]);
  assert((await box.json("doctor")).facts.lastFold);
});

sandboxTest("twenty sessions end together after a worker was killed", async (box) => {
  const sessions = Array.from({ length: 21 }, (_, index) => {
    const events = [`Ship part ${index}`, bash(`make part${index}`), bash(`git tag p${index}`)];
    return payloads({ id: `s${index}`, events }).slice(1);
  });
  await Promise.all(sessions.map((all) => feed(box, all.slice(0, 3))));
  const ollama = hangingOllama();
  const doomed = new Deno.Command(BINARY, {
    args: ["fold-session", "s20"],
    clearEnv: true,
    env: { ...box.env, ...ollama.env },
    stderr: "null",
  }).spawn();
  await until("the worker has a session", () => isTaken(box));
  await Promise.all(sessions.slice(0, 20).map((all) => feed(box, all.slice(-1))));
  assertEquals(sessionFiles(box).filter((name) => name.endsWith(".jsonl")).length, 20);
  doomed.kill("SIGKILL");
  await doomed.status;
  await ollama.stop();

  await until("every session is folded", () => sessionFiles(box).length === 0);
  await settle(box);
  assertEquals((await box.json("stats")).runs, 21);
  await box.assertClean();
});

sandboxTest("the worker outlives a kill of the agent's process group", async (box) => {
  const all = payloads(release("s", "1.0.0"));
  await feed(box, all.slice(0, -1));
  // The lock keeps the worker waiting until the group is dead.
  await withLock(`${box.root}/worker.lock`, {}, () => {
    const agent = 'set -m; { "$0" hook < "$1"; kill -KILL 0; } & wait';
    return box.exec("bash", ["-c", agent, BINARY, box.write("end.json", all.at(-1)!)]);
  });
  await until("the session is folded", () => sessionFiles(box).length === 0);
  assertEquals((await box.json("stats")).runs, 1);
});

sandboxTest("without setsid the launcher still leaves the process group", async (box) => {
  const start = launcher((path) => !path.endsWith("setsid"));
  const agent = 'set -m; { "$@" >/dev/null 2>&1; kill -KILL 0; } & wait';
  await box.exec("bash", ["-c", agent, "bash", ...start, "sh", "-c", "sleep 0.5; : > alive"]);
  await until("the child has written", () => statOf(`${box.home}/alive`));
});

sandboxTest("the worker gets its settings and no API key", (box) => {
  Object.assign(box.env, { ANTHROPIC_API_KEY: "dummy", OLLAMA_HOST: "localhost" });
  const env = workerEnvironment(box.host);
  assertFalse("ANTHROPIC_API_KEY" in env);
  assertEquals([env.OLLAMA_HOST, env.SKILL_LEDGER_ENGINE], ["localhost", "builtin"]);
});

sandboxTest("a transcript held by import is retried under its project", async (box) => {
  const path = box.write("t.jsonl", transcript(release("s", "1.0.0")));
  holdTranscript(box.host, { session: "s", agent: "claude-code", path, project: "named" }, "down");
  await settle(box);
  assertEquals((await box.json("review", "--all")).map(({ project }) => project), ["named"]);
  assertEquals(sessionFiles(box), []);
  assertEquals((await box.run(["fold-session", "unknown"])).code, 1);
});
