import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { withLock } from "../../src/system/lock.ts";
import { draftedRelease, releaseSkill } from "../support/adopted.ts";
import { backup, commits, importAll, statusOf, threeReleases } from "../support/ledger.ts";
import { skillWith, useAgent } from "../support/skills.ts";
import { release } from "../support/transcript.ts";
import { eventually, webTest } from "../support/web.ts";
import { readText } from "../../src/system/text_file.ts";

const titles = ({ groups }) => groups.flatMap(({ entries }) => entries.map(({ title }) => title));

webTest("the list filters, searches and pages, and so do a candidate's runs", async (box, web) => {
  const releases = [..."abcdefghij"].map((name, n) => ({
    ...release(name, `1.${n}.0`),
    day: `2026-03-1${n}`,
  }));
  await importAll(box, backup("x"), { ...backup("y"), cwd: "/home/dev/blog" }, ...releases);
  const { groups, counts } = await web.ok("listing");
  assertEquals(groups.map(({ name, total }) => [name, total]), [["shop", 2], ["blog", 1]]);
  assertEquals([counts.open, counts.ready, counts.promoted], [3, 1, 0]);
  const [{ id, title, bars }] = groups[0].entries;
  assertEquals(bars.reduce((sum, count) => sum + count), 10);
  assertEquals(titles(await web.ok("listing?show=ready")), [title]);
  assertEquals(titles(await web.ok(`listing?q=${id.slice(0, 8)}`)), [title]);
  assertEquals(titles(await web.ok("listing?q=pg_dump&project=blog")), ["Back up the database"]);
  const first = await web.ok("listing?limit=1");
  assertEquals([titles(first), first.more], [[title], true]);
  const older = await web.ok(`candidates/${id}?skip=8`);
  assertEquals(older.lanes.map(({ asked }) => asked), ["Release 1.1.0", "Release 1.0.0"]);
});

webTest("an undo takes back its own commit, whatever came after", async (box, web) => {
  const id = await threeReleases(box);
  const { commit } = await web.ok(`candidates/${id}/decide`, { kind: "dismiss" });
  assertEquals((await web.ok(`candidates/${id}/decide`, { kind: "dismiss" })).commit, null);
  await box.ok("name", id, "--title", "Ship it");
  assert((await web.ok(`history/${commit}`)).undoable);
  await web.ok(`history/${commit}/undo`, {});
  assertEquals([await statusOf(box, id), (await box.json("show", id)).title], [
    "candidate",
    "Ship it",
  ]);
  assertEquals((await web.ok(`history/${commit}`)).undoable, false);
  await box.assertClean();
});

webTest(
  "reading takes no lock until something changes, a draft's file included",
  async (box, web) => {
    const { id, draft } = await draftedRelease(box);
    await web.ok("overview");
    const { version } = await web.ok("pulse");
    await withLock(`${box.root}/ledger.lock`, {}, async () => {
      for (
        const path of ["listing", `candidates/${id}`, `drafts/${id}`, "skills", "history"]
      ) await web.ok(path);
      assertEquals((await web.ok("pulse")).version, version);
    });
    draft("No front matter\n");
    assertNotEquals((await web.ok("pulse")).version, version);
    const { text, problems } = (await web.ok(`drafts/${id}`)).draft;
    assertEquals(text, "No front matter\n");
    assertStringIncludes(problems[0], "front matter");
  },
);

webTest(
  "the agent gets only what was shown, and is waited for outside the lock",
  async (box, web) => {
    const id = await threeReleases(box);
    const [path, fields] = [`drafts/${id}/draft`, { writer: "agent", note: "Be brief" }];
    const { sending, seal } = await web.ok(`drafts/${id}/plan-draft`, fields);
    assertEquals((await web.call(path, { ...fields, note: "Other", seal })).status, 409);
    assertEquals(readText(`${box.home}/prompt`), null);
    const ended = web.job(path, { ...fields, seal });
    await eventually(() => readText(`${box.home}/prompt`) === sending.prompt);
    assertEquals((await web.call(path, { ...fields, seal })).status, 409);
    await box.ok("promote", id);
    box.write("go", "");
    assertEquals((await ended).state, "done");

    const before = await commits(box);
    box.write("reply", "I would rather not.");
    const instruction = "Shorter";
    const revision = await web.ok(`drafts/${id}/plan-revision`, { instruction });
    const failed = await web.job(`drafts/${id}/revision`, { instruction, seal: revision.seal });
    assertEquals([failed.state, await commits(box)], ["failed", before]);
    assertStringIncludes(failed.text, "rather not");
  },
  (box) => {
    const wait = 'for _ in $(seq 600); do [ -e "$HOME/go" ] && break; sleep 0.1; done';
    useAgent(box, `cat >"$HOME/prompt"; ${wait}; cat "$HOME/reply"`, skillWith("npm run build"));
  },
);

webTest("a proposal is accepted only as it was shown", async (box, web) => {
  const { id, adopt, file } = await draftedRelease(box);
  await adopt("--apply");
  const path = `skills/${(await web.ok("skills")).skills[0].id}`;
  const propose = async (more: string) => {
    box.write("reply", releaseSkill(id, more));
    const { seal } = await web.ok(`${path}/plan-edit`, { instruction: more });
    await web.job(`${path}/edit`, { instruction: more, seal });
    return { action: "accept", seal: (await web.ok(path)).proposal.seal };
  };
  const [old, latest] = [await propose("Tell ops.\n"), await propose("Tell sales.\n")];
  assertEquals((await web.call(`${path}/proposal`, old)).status, 409);
  assertEquals(readText(file), releaseSkill(id));
  await web.ok(`${path}/proposal`, latest);
  assertEquals(readText(file), releaseSkill(id, "Tell sales.\n"));
}, (box) => useAgent(box, 'cat >/dev/null; cat "$HOME/reply"'));

webTest("show and the page agree, and both find a draft after a merge", async (box, web) => {
  await threeReleases(box);
  await importAll(box, backup("x"));
  const [leader, merged] = (await box.json("review", "--all")).map(({ id }) => id).sort();
  await box.ok("promote", merged);
  await box.ok("draft", merged, "--with", "builtin", "--apply");
  await box.ok("merge", leader, merged);
  const [shown, page] = [await box.json("show", leader), await web.ok(`candidates/${leader}`)];
  assertEquals([shown.draft, page.has_draft], [`${box.ledger}/drafts/${merged}/SKILL.md`, true]);
  for (const field of ["title", "status", "occurrences", "decided", "decisions", "draft"]) {
    assertEquals(page[field], shown[field], field);
  }
});
