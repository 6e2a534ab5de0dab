/** A better reading of a transcript replaces the runs of an earlier build. @module */
import { assert, assertEquals } from "@std/assert";
import { backup, commits, importAll } from "../support/ledger.ts";
import { REPO, sandboxTest } from "../support/sandbox.ts";
import { bash, transcript } from "../support/transcript.ts";

async function openFormat1(box) {
  Deno.mkdirSync(box.root);
  await box.exec("cp", ["-R", `${REPO}/fixtures/format-1/ledger`, box.ledger]);
  await box.git("init", "--quiet");
  await box.git("add", "--all");
  await box.git("commit", "--quiet", "--message", "format 1");
}

/** The sessions that the fixture's runs came from, as far as the runs tell. */
async function sessionsOf(box, rows) {
  const sessions = new Map();
  for (const { id } of rows) {
    for (const { session, prompts, steps } of (await box.json("show", id)).runs) {
      const isWhole = steps.every((step, n) => step.id === `toolu_${session}_${n + 1}`);
      if (
        prompts.length > 1 || steps.length === 0 || !isWhole ||
        !steps.every(({ tool }) => tool === "Bash")
      ) continue;
      const events = [prompts[0], ...steps.map(({ text }) => bash(text))];
      if (events.length > (sessions.get(session)?.events.length ?? 0)) {
        sessions.set(session, { id: session, events });
      }
    }
  }
  return [...sessions.values()];
}

sandboxTest("runs of format 1 are replaced once, and keep their decisions", async (box) => {
  await openFormat1(box);
  const decided = async () =>
    (await box.json("review", "--all"))
      .map((
        { id, title, status, project, occurrences },
      ) => [id, title, status, project, occurrences])
      .sort();
  const before = await decided();
  const sessions = await sessionsOf(box, await box.json("review", "--all"));
  assert(sessions.length >= 8, `${sessions.length} sessions`);
  const draft = await box.git("rev-parse", "HEAD:drafts");

  await importAll(box, ...sessions);
  assertEquals(await decided(), before);
  assertEquals(await box.git("rev-parse", "HEAD:drafts"), draft);
  const reread = await box.git("grep", "-l", "^reading: ", "--", "runs");
  assert(reread.split("\n").length >= 8, reread);

  const count = await commits(box);
  Deno.removeSync(`${box.root}/cache`, { recursive: true });
  assertEquals((await box.json("import", `${box.home}/transcripts`)).known, sessions.length);
  assertEquals(await commits(box), count);
  await box.assertClean();
});

sandboxTest("a session that is read again stays in its project", async (box) => {
  await openFormat1(box);
  const before = (await box.json("projects")).map(({ id, sessions }) => [id, sessions]);
  await importAll(box, { ...backup("b1"), cwd: "/srv/elsewhere" });
  assertEquals((await box.json("projects")).map(({ id, sessions }) => [id, sessions]), before);
});

sandboxTest("a stored turn that is rewound later no longer shows", async (box) => {
  const first = backup("s").events;
  const left = ["also drop the old tables", bash("psql -f drop.sql"), bash("psql -c vacuum")];
  const kept = ["also check the dump", bash("pg_restore --list s.sql")];
  const rows = transcript({ id: "s", events: [...first, ...left, ...kept] }).split(/(?<=\n)/);
  const before = box.write("before.jsonl", rows.slice(0, 10).join(""));
  const after = box.write("after.jsonl", rows.toSpliced(5, 5).join(""));
  for (const path of [before, after, before]) await box.ok("import", path);
  const shown = [];
  for (const { id } of await box.json("review", "--all")) {
    shown.push(...(await box.json("show", id)).runs.flatMap((run) => run.prompts));
  }
  assertEquals(shown, [first[0], kept[0]]);
});
