import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { draftedRelease, releaseSkill } from "../support/adopted.ts";
import { backup, importAll, statusOf, threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { useReply } from "../support/skills.ts";

async function holding(box: Sandbox, text: string, folder = box.root) {
  return (await box.exec("grep", ["-rlF", "--exclude-dir=.git", text, folder])).stdout;
}

async function decisionKinds(box: Sandbox) {
  const { stdout } = await box.exec("grep", ["-rh", "^kind:", `${box.ledger}/decisions`]);
  return [...new Set(stdout.match(/(?<=^kind: "?)\w+/gm))].sort();
}

/** A ledger of skill-plus-plus with one entry, counted in these sessions. */
function peerEntry(box: Sandbox, ...sessions: string[]) {
  const data = {
    id: "abcdef012345",
    title: "Dump zebra",
    notes: "For zebra",
    status: "promoted",
    occurrences: sessions.length,
    sessions,
    projects: ["/home/dev/shop"],
    steps: backup("zebra").events.slice(1).map(({ tool, input }) => ({ tool, input })),
  };
  box.write(`peer/ledger/${data.id}.md`, `<!-- skill-plus-plus:data\n${JSON.stringify(data)}\n-->`);
  return box.ok("import", "peer");
}

sandboxTest("a forgotten project leaves no folder, edit or decision behind", async (box) => {
  const { id, project, draft, adopt, releaseIn } = await draftedRelease(box);
  await box.ok("draft", id, "--force", "--apply");
  draft(releaseSkill(id, "\n## Open questions\n\n- Which registry?\n"));
  await box.ok("answer", id, "--text", "The zebra one");
  draft(releaseSkill(id));
  await adopt("--apply");
  useReply(box, releaseSkill(id, "Tell zebra.\n"));
  await box.ok("edit-skill", "release", "--instruction", "Tell them", "--apply");
  assertStringIncludes(await holding(box, "zebra"), "/edits/");
  assertEquals(await decisionKinds(box), ["answer", "draft", "install", "occurrences", "promote"]);

  await box.ok("forget", "--project", "shop");
  assertStringIncludes(await holding(box, project), "checkouts.json");
  await box.ok("forget", "--project", "shop", "--apply");
  assertEquals([await holding(box, "zebra"), await holding(box, project)], ["", ""]);
  assertEquals(await decisionKinds(box), ["forget"]);
  await importAll(box, releaseIn("d", "3.0.0"));
  await box.ok("lifecycle");
  assertEquals(await holding(box, project), "");
});

for (const first of ["entry", "transcript"]) {
  sandboxTest(`forgotten work of skill-plus-plus stays away (${first} first)`, async (box) => {
    if (first === "transcript") await importAll(box, backup("zebra"));
    await peerEntry(box, "zebra");
    assert((await decisionKinds(box)).includes("import"));
    const [{ id }] = await box.json("review", "--all");
    await box.ok("forget", id, "--apply");
    await peerEntry(box, "zebra");
    await peerEntry(box, "zebra", "later");
    await importAll(box, backup("zebra"));
    assertEquals([await holding(box, "zebra", box.ledger), await decisionKinds(box)], ["", [
      "forget",
    ]]);
  });
}

sandboxTest("work forgotten earlier does not come in from skill-plus-plus", async (box) => {
  await importAll(box, backup("zebra"));
  await box.ok("forget", (await box.json("review", "--all"))[0].id, "--apply");
  await peerEntry(box, "zebra");
  assertEquals(await holding(box, "zebra"), "");
});

sandboxTest("undo refuses the one commit that a purge leaves", async (box) => {
  const id = await threeReleases(box);
  await box.ok("promote", id);
  await box.ok("forget", "--purge", "--apply");
  const { code, stderr } = await box.run(["undo", "--commit", await box.git("rev-parse", "HEAD")]);
  assertStringIncludes(stderr, "the ledger's first");
  assertEquals([code, (await box.run(["undo"])).code, await statusOf(box, id)], [1, 1, "promoted"]);
});
