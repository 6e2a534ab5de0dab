import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  backup,
  candidateFile,
  commits,
  importAll,
  rewrite,
  statusOf,
  threeReleases,
} from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { release } from "../support/transcript.ts";

for (const committed of [false, true]) {
  sandboxTest(`a hand edit becomes a decision (committed: ${committed})`, async (box) => {
    const id = await threeReleases(box);
    rewrite(
      candidateFile(box, id),
      (text) =>
        text.replace("status: candidate", "status: Dismissed\nowner: ops")
          .replace(/^title: .*/m, "title: Ship it").replaceAll("\n", "\r\n"),
    );
    if (committed) await box.git("commit", "-am", "mine");
    assertEquals(await statusOf(box, id), "dismissed");
    assertEquals(await box.git("log", "-1", "--format=%s"), `dismiss ${id.slice(0, 8)}: Ship it`);
    await box.assertClean();
    await importAll(box, release("d", "4.0.0"));
    const { title, status } = await box.json("show", id);
    assertEquals([title, status], ["Ship it", "dismissed"]);
    assertStringIncludes(Deno.readTextFileSync(candidateFile(box, id)), "owner: ops");
  });
}

sandboxTest("lines typed into a candidate's body become its note", async (box) => {
  const id = await threeReleases(box);
  rewrite(candidateFile(box, id), (text) => `${text}\nAsk ops first.\n`);
  assertEquals((await box.json("show", id)).note, "Ask ops first.");
  await box.assertClean();
});

sandboxTest("lines typed into a file that has since changed become the note, once", async (box) => {
  const id = await threeReleases(box);
  const inEditor = Deno.readTextFileSync(candidateFile(box, id));
  const typed = "Ask ops first.\n    make freeze\n- [runbook](../ops.md)";
  await importAll(box, release("later", "9.0.0"));
  await box.ok("name", id, "--title", "Ship it");
  for (const [text, note] of [["", ""], [typed, typed], [typed, typed]]) {
    Deno.writeTextFileSync(candidateFile(box, id), `${inEditor}\n${text}\n`);
    const shown = await box.json("show", id);
    assertEquals([shown.note, shown.title, shown.occurrences], [note, "Ship it", 4]);
  }
  await box.assertClean();
});

sandboxTest("a title that is replaced throughout a file is only a rename", async (box) => {
  const id = await threeReleases(box);
  const { title } = await box.json("show", id);
  rewrite(candidateFile(box, id), (text) => text.replaceAll(title, "Ship it"));
  const shown = await box.json("show", id);
  assertEquals([shown.title, shown.note], ["Ship it", ""]);
});

sandboxTest("git revert undoes a decision, and reverting that redoes it", async (box) => {
  const id = await threeReleases(box);
  await box.ok("promote", id);
  await box.git("revert", "--no-edit", "HEAD");
  const revert = await box.git("rev-parse", "HEAD");
  assertEquals(await statusOf(box, id), "candidate");
  const added = await box.git("diff", "--name-only", `${revert}~2`, "--", "decisions");
  assertEquals(added.split("\n").length, 2, "the promotion is back, with an undo");
  await box.assertClean();
  await box.git("revert", "--no-edit", revert);
  assertEquals(await statusOf(box, id), "promoted");
  await box.assertClean();
});

sandboxTest("a revert that conflicts in derived files is concluded", async (box) => {
  const id = await threeReleases(box);
  await box.ok("promote", id);
  await importAll(box, release("d", "4.0.0"));
  assertEquals((await box.exec("git", ["-C", box.ledger, "revert", "HEAD~1"])).code, 1);
  const { status, occurrences } = await box.json("show", id);
  assertEquals([status, occurrences], ["candidate", 4]);
  await box.assertClean();
  assert(!(await box.git("status")).includes("reverting"));
});

sandboxTest("a reverted import stops counting and is not imported again", async (box) => {
  await threeReleases(box);
  await importAll(box, backup("x"));
  await box.git("revert", "--no-edit", "HEAD");
  await importAll(box, backup("x"));
  assertEquals((await box.json("stats")).runs, 3);
  await box.assertClean();
});

sandboxTest("a file that was emptied or deleted comes back, and is named once", async (box) => {
  const id = await threeReleases(box);
  await box.ok("draft", id, "--apply");
  const [run] = (await box.git("ls-files", "runs")).split("\n");
  const draft = `${box.ledger}/drafts/${id}/SKILL.md`;
  const harms = [
    [`${box.ledger}/${run}`, (path) => rewrite(path, () => "")],
    [draft, (path) => rewrite(path, () => "")],
    [draft, (path) => Deno.removeSync(path)],
    [candidateFile(box, id), (path) => rewrite(path, () => "\n")],
  ];
  for (const [path, harm] of harms) {
    const before = Deno.readTextFileSync(path);
    harm(path);
    assertStringIncludes((await box.run(["show", id])).stderr, `${path} was empty or missing`);
    assertEquals([Deno.readTextFileSync(path), (await box.run(["stats"])).stderr], [before, ""]);
  }
  await box.assertClean();
});

sandboxTest("a missing file means nothing", async (box) => {
  const id = await threeReleases(box);
  await box.ok("promote", id);
  const tree = await box.git("rev-parse", "HEAD^{tree}");
  Deno.removeSync(`${box.ledger}/runs`, { recursive: true });
  assertEquals((await box.json("show", id)).runs.length, 3);
  await box.git("rm", "-rq", "decisions", "candidates");
  await box.git("commit", "-m", "tidy");
  assertEquals(await statusOf(box, id), "promoted");
  assertEquals(await box.git("rev-parse", "HEAD^{tree}"), tree);
  await box.assertClean();
});

const SPOILED = {
  "a secret": (text) => text.replace('note: ""', `note: ${"ghp_" + "a1B2".repeat(9)}`),
  "a status that is none of": (text) => text.replace("status: candidate", "status: maybe"),
};
for (const [cause, spoil] of Object.entries(SPOILED)) {
  sandboxTest(`an edit with ${cause} is named and left uncommitted`, async (box) => {
    const id = await threeReleases(box);
    rewrite(candidateFile(box, id), spoil);
    const edited = Deno.readTextFileSync(candidateFile(box, id));
    const { code, stderr } = await box.run(["promote", id]);
    assertEquals(code, 0);
    for (const part of [`${id}.md`, cause]) assertStringIncludes(stderr, part);
    assertEquals(Deno.readTextFileSync(candidateFile(box, id)), edited);
    assert(!/ghp_|maybe/.test(await box.git("log", "-p")));
  });
}

sandboxTest(
  "a run with conflict markers is named, and neither lost nor overwritten",
  async (box) => {
    const id = await threeReleases(box);
    const [name] = (await box.git("ls-files", "runs")).split("\n");
    rewrite(`${box.ledger}/${name}`, (text) => `${text}<<<<<<< HEAD\n=======\n>>>>>>> theirs\n`);
    const { stdout, stderr } = await box.run(["show", id, "--json"]);
    assertStringIncludes(stderr, `${name} holds conflict markers`);
    assertEquals(JSON.parse(stdout).runs.length, 3);
    assertEquals(await box.git("status", "--porcelain"), `M ${name}`);
  },
);

const DAMAGE = {
  "an empty index": (box) => box.write("data/ledger/.git/index", ""),
  "a stale index.lock": (box) => box.write("data/ledger/.git/index.lock", ""),
  "an emptied branch": (box) => box.write("data/ledger/.git/refs/heads/main", ""),
  "git gc": (box) => box.git("gc", "-q", "--prune=now"),
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  sandboxTest(`after ${name} the next commit drops no history and no file`, async (box) => {
    const id = await threeReleases(box);
    const before = await commits(box);
    await damage(box);
    await box.ok("promote", id);
    assertEquals(await commits(box), before + 1);
    assertEquals(await box.git("diff", "--name-only", "--diff-filter=D", "HEAD~1"), "");
    await box.assertClean();
  });
}

sandboxTest("a newer format is refused, and an unknown kind of decision is kept", async (box) => {
  const id = await threeReleases(box);
  const name = "decisions/ab/ab00000000000000.md";
  const text = '---\nid: "ab00000000000000"\nkind: star\nclock: 9\nat: ""\nby: person\n' +
    "who: a\nmachine: b\nstars: 5\n---\n";
  box.write(`data/ledger/${name}`, text);
  assertEquals((await box.run(["promote", id])).stderr.includes("warning"), false);
  assertEquals(await box.git("show", `HEAD:${name}`), text.trim());
  rewrite(`${box.ledger}/README.md`, (readme) => readme.replace(/format: \d+/, "format: 99"));
  const { code, stderr } = await box.run(["review"]);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "upgrade skill-ledger");
});
