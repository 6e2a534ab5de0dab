/** A ledger that is opened in parts. With `large_ledger` at 0, every ledger is. @module */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, candidateFile, commits, importAll, rewrite } from "../support/ledger.ts";
import { statusOf, threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { holds } from "../support/sync.ts";
import { release } from "../support/transcript.ts";

/** A ready candidate, and one that was seen once. */
async function twoCandidates(box: Sandbox) {
  box.env.SKILL_LEDGER_LARGE_LEDGER = "0";
  const ready = await threeReleases(box);
  await importAll(box, backup("e"));
  return { ready, lone: (await box.json("review", "--all")).find(({ id }) => id !== ready).id };
}

function dismissByHand(box: Sandbox, id: string) {
  rewrite(candidateFile(box, id), (text) => text.replace(/^status: .*/m, "status: dismissed"));
}

sandboxTest("an edit outside the part waits, unharmed, for a command that looks", async (box) => {
  const { ready, lone } = await twoCandidates(box);
  const before = await commits(box);
  dismissByHand(box, lone);
  await box.ok("promote", ready);
  assertEquals(await commits(box), before + 1);
  await box.ok("stats");
  assertEquals([await commits(box), await statusOf(box, lone)], [before + 2, "dismissed"]);
  await box.assertClean();
});

sandboxTest("show, review and an import each record an edit in what they touch", async (box) => {
  const { ready, lone } = await twoCandidates(box);
  dismissByHand(box, lone);
  assertEquals(await statusOf(box, lone), "dismissed");
  dismissByHand(box, ready);
  assertEquals(await box.json("review"), []);
  await box.ok("reopen", ready);
  dismissByHand(box, ready);
  await importAll(box, release("d", "3.0.0"));
  assertStringIncludes(await box.git("log", "-2", "--format=%b"), "Edited by hand.");
  const { status, occurrences } = await box.json("show", ready);
  assertEquals([status, occurrences], ["dismissed", 4]);
  await box.assertClean();
});

sandboxTest("a new draft and an edited run are recorded", async (box) => {
  const { ready, lone } = await twoCandidates(box);
  box.write(`data/ledger/drafts/${ready}/SKILL.md`, "Mine\n");
  assert((await box.json("show", ready)).draft);
  const run = `${box.ledger}/runs/${lone.slice(0, 2)}/${lone}.md`;
  rewrite(run, (text) => text.replace(/^title: .*/m, "title: Keep a copy"));
  assertEquals((await box.json("show", lone)).title, "Keep a copy");
  await box.assertClean();
});

sandboxTest("no cache holds what was forgotten, then or after the next commands", async (box) => {
  const { ready, lone } = await twoCandidates(box);
  await box.ok("review");
  assert(await holds(box, "Back up the database", `${box.root}/cache`));
  await box.ok("forget", lone, "--purge", "--apply");
  for (const line of [["--version"], ["review"], ["promote", ready], ["review"]]) {
    await box.ok(...line);
    for (const text of ["Back up the database", "pg_dump"]) assert(!await holds(box, text), text);
  }
});

sandboxTest("review notices a skill that was installed since it ranked", async (box) => {
  await twoCandidates(box);
  assertEquals((await box.json("review"))[0].written, null);
  const commands = release("", "1.0.0").events.flatMap((event) => event.input?.command ?? []);
  const head = "---\nname: ship\ndescription: Ships it.\n---\n";
  box.write(".claude/skills/ship/SKILL.md", `${head}\`\`\`sh\n${commands.join("\n")}\n\`\`\`\n`);
  assertEquals((await box.json("review"))[0].written, "the skill ship");
});

sandboxTest(
  "show compares the latest runs of a large candidate, and --all every one",
  async (box) => {
    await importAll(box, ...Array.from({ length: 53 }, (_, at) => release(`r${at}`, `1.${at}.0`)));
    const [{ id }] = await box.json("review");
    const shown = await box.ok("show", id);
    assertStringIncludes(shown, "Steps that the latest 50 runs share");
    assertStringIncludes(shown, "45 earlier with --all");
    assertStringIncludes(await box.ok("show", id, "--all"), "Steps that the runs share");
    assertEquals((await box.json("show", id)).runs.length, 53);
  },
);

sandboxTest("review follows a branch that git has reset", async (box) => {
  const { ready } = await twoCandidates(box);
  await importAll(box, backup("f"));
  await box.ok("dismiss", ready);
  assertEquals(await box.json("review"), []);
  await box.git("reset", "-q", "--hard", "HEAD^");
  await box.ok("stats");
  assertEquals((await box.json("review")).map(({ id }) => id), [ready]);
});
