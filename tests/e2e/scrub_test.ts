import "../../src/system/node_globals.ts";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { findQuotes } from "../../src/ledger/derive/rules.ts";
import { withLedger } from "../../src/ledger/open.ts";
import { writePointer } from "../../src/ledger/records/quote_pointer.ts";
import { spanOf, wordsAt } from "../../src/memory/rules/quotation.ts";
import { commits, importAll, rewrite, threeReleases } from "../support/ledger.ts";
import { sandboxTest } from "../support/sandbox.ts";
import { assertInStep, holds, syncTest } from "../support/sync.ts";
import { bash, release } from "../support/transcript.ts";

const SECRET = "tulip" + "42";
const WORD = "zebra";

async function inFiles(box, text) {
  return (await box.exec("grep", ["-rlF", "--exclude-dir=.git", text, box.root])).stdout;
}

async function privacy(box) {
  const { findings } = JSON.parse((await box.run(["doctor", "--json"])).stdout);
  return findings.find(({ check }) => check === "privacy");
}

async function standing(box) {
  const rows = await box.json("review", "--all");
  return Promise.all(rows.map(async ({ id, status }) => {
    const { runs } = await box.json("show", id);
    return [id, status, runs.map((run) => [run.id, run.steps.map((step) => step.id)])];
  }));
}

/** Commits what a release with poorer rules would have stored. */
function storeUnscrubbed(box, change) {
  return withLedger(box.host, () => {}, async (ledger) => {
    const paths = [...ledger.store.files.keys()].filter((path) => /^(?:runs|d)/.test(path));
    const files = [];
    for (const path of paths) files.push([path, change(await ledger.store.text(path))]);
    await ledger.commit({ subject: "fold", files });
  });
}

sandboxTest("doctor finds what an older release kept, and scrub removes it", async (box) => {
  const id = await threeReleases(box);
  await box.ok("promote", id, "--note", "NOTE");
  await box.ok("name", id, "--title", "Ship NOTE");
  await box.ok("draft", id, "--apply");
  assertEquals((await privacy(box)).status, "ok");
  await storeUnscrubbed(box, (text) =>
    text.replaceAll("NOTE", `**Password:** ${SECRET}`)
      .replaceAll("npm run build", `echo ${SECRET} | gh secret set A < /tmp/-Users-ada-shop/a`)
      .replace(/^calls: /m, "later: kept\ncalls: ").replace("### Step", "A remark.\n\n### Step"));
  await box.git("commit", "--allow-empty", "-m", "Tidy /Users/ada/shop");
  const before = await standing(box);
  const { status, text } = await privacy(box);
  assertEquals(status, "problem");
  assertStringIncludes(text, "6 files and 1 commit message: credential, user name in a path");

  const count = await commits(box);
  const preview = await box.ok("scrub");
  assertStringIncludes(preview, `drafts/${id}/SKILL.md: credential, user`);
  assertFalse(preview.includes(SECRET));
  assertEquals(await commits(box), count);

  box.write("data/cache/quoted", SECRET);
  assertStringIncludes(await box.ok("scrub", "--apply"), "history keeps the old text");
  assertEquals(await inFiles(box, SECRET) + await inFiles(box, "Users-ada"), "");
  assertEquals(await standing(box), before);
  for (const kept of ["later: kept", "A remark."]) {
    assertEquals((await inFiles(box, kept)).match(/ledger\/runs/g).length, 3);
  }
  assertEquals((await box.json("scrub", "--apply")).files, []);
  assertEquals(await commits(box), count + 1);
  assertStringIncludes((await privacy(box)).fix, "--purge");

  await box.ok("scrub", "--purge", "--apply");
  for (const text of [SECRET, "Users/ada"]) assertFalse(await holds(box, text));
  assertEquals(await standing(box), before);
  assertEquals((await privacy(box)).status, "ok");
  await box.assertClean();
});

sandboxTest(
  "decisions still find a turn, a quotation and a draft whose text was scrubbed",
  async (box) => {
    const id = await threeReleases(box);
    await importAll(box, {
      id: "talk",
      events: [`Ask ${WORD} first`, `Now back up for ${WORD}`, bash("pg_dump a"), bash("gzip a")],
    });
    await box.ok("name", id, "--title", `Release for ${WORD}`);
    await box.ok("draft", id, "--apply");
    const inLedger = (work) => withLedger(box.host, () => {}, work);
    const turnsOf = ({ state }) =>
      state.runs.find(({ session }) => session === "talk").turnHeads.map((turn) => turn.id).join(
        " ",
      );
    const old = await inLedger(async (ledger) => {
      const pass = { kind: "pass", by: "auto", finder: "agent", turns: turnsOf(ledger) };
      const turn = pass.turns.split(" ")[0];
      const add = [writePointer({ turn, ...spanOf(`Ask ${WORD} first`, `${WORD} first`) })];
      const rule = { kind: "rule", by: "auto", finder: "agent", candidate: "a".repeat(16), add };
      await ledger.commit({ subject: "mine", decisions: [pass, rule] });
      return pass.turns;
    });
    await box.ok("config", "scrub", JSON.stringify([WORD]));
    await box.ok("scrub", "--apply");
    await inLedger((ledger) => {
      const latest = (kind) => ledger.state.decisions.findLast((each) => each.kind === kind);
      assert(turnsOf(ledger) !== old);
      assertEquals(latest("pass").turns, turnsOf(ledger));
      const [quote] = findQuotes(ledger.state, latest("rule").add);
      const { prompt } = ledger.readRun(quote.run).turns[quote.place];
      assertEquals(wordsAt(prompt, quote), "[REDACTED:custom] first");
      assertEquals(latest("draft").blob, ledger.store.files.get(`drafts/${id}/SKILL.md`).oid);
    });
  },
);

const RELEASES = ["a", "b", "c"].map((id, at) => release(id, `1.${at}.0`, `Release for ${WORD}`));

/** Only the laptop has the pattern, so the desktop's own rules would leave the word. */
async function shareAndScrub({ laptop, desktop, remote }, ...flags) {
  await importAll(laptop, ...RELEASES);
  const [{ id }] = await laptop.json("review");
  await laptop.ok("promote", id, "--note", `For ${WORD}`);
  await laptop.ok("draft", id, "--apply");
  await laptop.ok("sync", remote);
  await desktop.ok("sync", remote);
  desktop.write("data/cache/quoted", WORD);
  await laptop.ok("config", "scrub", JSON.stringify([WORD]));
  await laptop.ok("scrub", "--apply", ...flags);
  return id;
}

async function assertGone({ laptop, desktop }, text = WORD) {
  await assertInStep(laptop, desktop);
  for (const box of [laptop, desktop]) {
    assertEquals((await inFiles(box, text)).replace(/.*config.json\n/, ""), "");
    assertEquals(await box.git("ls-files", "*.other-*"), "");
  }
  assertEquals(await standing(desktop), await standing(laptop));
}

for (const first of ["laptop", "desktop"]) {
  syncTest(`a scrub stands when the ${first} syncs first`, async (world) => {
    const { laptop, desktop } = world;
    const id = await shareAndScrub(world);
    const draft = (box) => `${box.ledger}/drafts/${id}/SKILL.md`;
    rewrite(draft(desktop), (text) => `${text}\nSee /Users/ada/notes.\n`);
    await desktop.ok("dismiss", id, "--note", "As in /Users/ada/notes");
    for (const box of [world[first], laptop, desktop, laptop]) await box.ok("sync");
    await assertGone(world);
    await assertGone(world, "Users/ada");
    assertStringIncludes(Deno.readTextFileSync(draft(laptop)), "See /Users/[REDACTED:user]/notes");
    assertEquals((await laptop.json("show", id)).status, "dismissed");
  });
}

syncTest(
  "a machine that imported the same sessions does not bring the text back",
  async (world) => {
    const { laptop, desktop, remote } = world;
    for (const box of [laptop, desktop]) await importAll(box, ...RELEASES);
    await desktop.ok("sync", remote);
    await laptop.ok("config", "scrub", JSON.stringify([WORD]));
    await laptop.ok("scrub", "--apply");
    // Its unsent commits hold the word, so this takes in and pushes nothing.
    await laptop.run(["sync", remote]);
    assertEquals((await inFiles(laptop, WORD)).replace(/.*config.json\n/, ""), "");
    assertEquals((await laptop.json("stats")).runs, 3);
  },
);

syncTest("a purging scrub reaches the other machine's history too", async (world) => {
  const { laptop, desktop, remote } = world;
  await shareAndScrub(world, "--purge");
  await importAll(desktop, release("d", "2.0.0"));
  await desktop.ok("sync");
  await importAll(desktop, release("e", "3.0.0"));
  const { stderr } = await laptop.run(["sync"]);
  const [, push] = /`git -C \S+ (push [^`]+)`/.exec(stderr);
  await laptop.git(...push.split(" "));
  for (const box of [desktop, laptop]) await box.ok("sync");
  await assertGone(world);
  assertEquals((await laptop.json("stats")).runs, 5);
  await laptop.git("-C", remote, "gc", "-q", "--prune=now");
  for (const repo of [laptop.ledger, desktop.ledger, remote]) {
    assertFalse(await holds(laptop, WORD, repo, repo), repo);
  }
});
