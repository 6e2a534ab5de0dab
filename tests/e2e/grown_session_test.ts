/** A decision and its draft stay with their work when the session grows and is cut anew. @module */
import { assert, assertEquals } from "@std/assert";
import { REPO, sandboxTest } from "../support/sandbox.ts";
import { bash, transcript } from "../support/transcript.ts";

const CASE = `${REPO}/fixtures/cases/grown-session`;
const RELEASES = [0, 1, 2].map((at) => `${CASE}/release${at}.jsonl`);
const MIGRATION = "Add a database migration for users";

async function decideOn(box, title) {
  const { id } = (await box.json("review", "--all")).find((row) => row.title === title);
  await box.ok("draft", id, "--apply");
  await box.ok("dismiss", id);
  return id;
}

async function assertStays(box, id, prompts) {
  const { status, runs } = await box.json("show", id);
  assertEquals([status, runs.map((run) => run.prompts)], ["dismissed", [prompts]]);
  assert((await box.git("ls-files")).includes(`drafts/${id}/SKILL.md`));
  const rows = await box.json("review", "--all");
  assertEquals(rows.filter((row) => row.status === "dismissed").map((row) => row.id), [id]);
}

/** The grown session, with another prompt for the release, which may hide the switch. */
function grown(box, prompt) {
  const text = Deno.readTextFileSync(`${CASE}/after/long.jsonl`);
  return box.write("after/long.jsonl", text.replace("Release 2.0.0 to npm", prompt));
}

for (const [kind, prompt] of [["cut", "Release 2.0.0 to npm"], ["left in", "No, release to npm"]]) {
  sandboxTest(`a decision stays with its work when the next job is ${kind}`, async (box) => {
    await box.ok("import", ...RELEASES, `${CASE}/before`);
    const id = await decideOn(box, MIGRATION);
    await box.ok("import", grown(box, prompt));
    await assertStays(box, id, [MIGRATION]);
    const [release] = await box.json("review");
    assertEquals([release.status, release.occurrences >= 3], ["candidate", true]);
  });
}

sandboxTest("a decided task that only goes on keeps its new turns", async (box) => {
  const first = [MIGRATION, bash("alembic revision -m users"), bash("alembic upgrade head")];
  const importing = (events) =>
    box.ok("import", box.write("s.jsonl", transcript({ id: "s", events })));
  await importing(first);
  const id = await decideOn(box, MIGRATION);
  await importing([...first, "commit it", bash("git commit -am users")]);
  await assertStays(box, id, [MIGRATION, "commit it"]);
});

sandboxTest("a decided task keeps its turns when the cut before it is taken back", async (box) => {
  await box.ok("import", `${CASE}/after`);
  const id = await decideOn(box, "Release 2.0.0 to npm");
  const path = grown(box, "No, release to npm");
  const last = Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line))
    .findLast(({ message }) => typeof message?.content === "string");
  const more = {
    ...last,
    uuid: "more",
    parentUuid: undefined,
    message: { role: "user", content: "thanks" },
  };
  Deno.writeTextFileSync(path, `${JSON.stringify(more)}\n`, { append: true });
  await box.ok("import", path);
  await assertStays(box, id, ["No, release to npm"]);
  assertEquals((await box.json("show", id)).title, "Release 2.0.0 to npm");
});

sandboxTest("twelve tasks in one session are twelve, of three procedures", async (box) => {
  const path = `${REPO}/fixtures/cases/cut-snowball/session.jsonl`;
  assertEquals((await box.json("cut", path)).tasks.length, 12);
  await box.ok("import", path);
  assertEquals((await box.json("review")).map((row) => row.occurrences), [4, 4, 4]);
});
