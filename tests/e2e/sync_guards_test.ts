import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, importAll, rewrite } from "../support/ledger.ts";
import { assertInStep, holds, shareTwoReleases, syncTest } from "../support/sync.ts";

const SECRET = "ghp_" + "a1B2".repeat(9);

async function fails(box, args: string[], ...parts: string[]) {
  const { code, stderr } = await box.run(args);
  assert(code > 0, `${args} succeeded`);
  for (const part of parts) assertStringIncludes(stderr, part);
  assert(!stderr.includes(SECRET));
  return stderr;
}

/** Commits to the remote from a plain clone, which `change` is given. */
async function pushFromClone({ laptop, remote }, change) {
  const clone = `${laptop.home}/clone`;
  await laptop.git("-C", laptop.home, "clone", "-q", remote, clone);
  await change(clone);
  await laptop.git("-C", clone, "add", "-A");
  await laptop.git("-C", clone, "commit", "-qm", "by hand");
  await laptop.git("-C", clone, "push", "-q", "origin", "HEAD");
}

syncTest("a secret in any outgoing commit stops the push until it is dropped", async (world) => {
  const { laptop, remote } = world;
  await shareTwoReleases(world);
  laptop.write("data/ledger/notes.md", `Use\n${SECRET}\n`);
  await laptop.git("add", "-A");
  await laptop.git("commit", "-m", "notes");
  laptop.write("data/ledger/notes.md", "Use the token\n");
  await importAll(laptop, backup("x"));
  const said = await fails(laptop, ["sync"], "notes.md (github-token, line 2)");
  await laptop.exec("sh", ["-c", /`(git .*?)`/.exec(said)[1]]);
  assertEquals((await laptop.json("sync")).sent.runs, 1);
  assert(!await holds(laptop, SECRET, remote, remote));

  await laptop.git("commit", "--allow-empty", "-m", `Rotate ${SECRET}`);
  await fails(laptop, ["sync"], "its message");
});

syncTest("an author's name and address are not taken for secrets", async (world) => {
  const { laptop } = world;
  const id = await shareTwoReleases(world);
  await laptop.ok("config", "scrub", "laptop-user");
  laptop.env.GIT_AUTHOR_EMAIL = "laptop-user@example.com";
  await laptop.ok("promote", id);
  assertEquals((await laptop.json("sync")).sent.decisions, 1);
});

syncTest("conflict markers are neither pushed nor overwritten", async (world) => {
  const { laptop, desktop } = world;
  const path = `drafts/${await shareTwoReleases(world)}/SKILL.md`;
  const text = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n";
  laptop.write(`data/ledger/${path}`, text);
  desktop.write(`data/ledger/${path}`, "b\n");
  await desktop.ok("sync");
  await importAll(laptop, backup("x"));
  const { code, stderr } = await laptop.run(["sync"]);
  assertEquals(code, 0);
  assertStringIncludes(stderr, `${path} holds conflict markers`);
  assertEquals(Deno.readTextFileSync(`${laptop.ledger}/${path}`), text);
  await laptop.git("commit", "-am", "as it is");
  await fails(laptop, ["sync"], "Nothing was pushed", path);
});

syncTest("malformed files and links from the remote are named and skipped", async (world) => {
  const { laptop, desktop } = world;
  const id = await shareTwoReleases(world);
  const [run] = (await laptop.git("ls-files", "runs")).split("\n");
  const outside = `${laptop.home}/outside`;
  Deno.mkdirSync(outside);
  await pushFromClone(world, (clone) => {
    laptop.write(`clone/${run}`, "spoiled");
    laptop.write("clone/decisions/ab/ab00000000000000.md", "---\nid: [\n---\n");
    laptop.write("clone/notes.md", "Fine\n");
    Deno.symlinkSync(outside, `${clone}/drafts`);
  });
  const { skipped } = await desktop.json("sync");
  assertEquals(skipped.map(({ path }) => path).sort(), [
    "decisions/ab/ab00000000000000.md",
    "drafts",
    run,
  ]);
  await desktop.ok("draft", id, "--apply");
  assertEquals([...Deno.readDirSync(outside)], []);
  for (const box of [desktop, laptop]) await box.ok("sync");
  await assertInStep(laptop, desktop);
  assertEquals((await laptop.json("show", id)).occurrences, 2);
  assertEquals(await laptop.git("show", "HEAD:notes.md"), "Fine");
});

for (const name of ["..", ".git"]) {
  syncTest(`a remote with a folder called ${name} is refused`, async (world) => {
    const { laptop, desktop, remote } = world;
    await shareTwoReleases(world);
    const git = async (stdin, ...args) =>
      (await laptop.exec("git", ["-C", remote, ...args], { stdin })).stdout.trim();
    const inner = await git(
      `100644 blob ${await git("x", "hash-object", "-w", "--stdin")}\tstray\n`,
      "mktree",
    );
    const tree = await git(
      `${await git("", "ls-tree", "trunk")}\n040000 tree ${inner}\t${name}\n`,
      "mktree",
    );
    const commit = await laptop.git("-C", remote, "commit-tree", tree, "-p", "trunk", "-m", "odd");
    await git("", "update-ref", "refs/heads/trunk", commit);
    await fails(desktop, ["sync"], "leads outside");
    assertEquals((await desktop.exec("find", [desktop.home, "-name", "stray"])).stdout, "");
    await assertInStep(laptop, desktop);
  });
}

syncTest("a newer format is refused, and nothing of it is kept", async (world) => {
  await shareTwoReleases(world);
  await pushFromClone(world, (clone) => {
    rewrite(`${clone}/README.md`, (text) => text.replace(/format: \d+/, "format: 99"));
  });
  await fails(world.desktop, ["sync"], "format 99", "upgrade skill-ledger");
  assert(!await holds(world.desktop, "format: 99"));
});

syncTest("a new repository with a README works, and a project's is refused", async (world) => {
  const { laptop, desktop, remote } = world;
  await importAll(desktop, backup("x"));
  await pushFromClone(world, () => {
    laptop.write("clone/README.md", "# ledger\n");
    laptop.write("clone/.gitignore", "*.log\n");
    laptop.write("clone/main.c", "int main;\n");
  });
  await fails(desktop, ["sync", remote], "is not a ledger", "main.c");
  await fails(desktop, ["sync"], "no remote yet");
  await laptop.git("-C", `${laptop.home}/clone`, "rm", "-q", "main.c");
  await laptop.git("-C", `${laptop.home}/clone`, "commit", "-qm", "empty");
  await laptop.git("-C", `${laptop.home}/clone`, "push", "-q");
  assertEquals((await desktop.json("sync", remote)).kept_both, []);
  await desktop.assertClean();
});

syncTest("a bad address, no git and a refused push each say what to do", async (world) => {
  const { laptop, desktop, remote } = world;
  await fails(laptop, ["sync", `ftp://me:${SECRET}@localhost/x`], "use https://");
  await fails(laptop, ["sync", "missing.git"], "git init --bare");
  assertStringIncludes(await laptop.ok("sync", remote), "Already in step");
  await importAll(laptop, backup("x"));
  Deno.chmodSync(laptop.write("remote.git/hooks/pre-receive", "#!/bin/sh\nexit 1\n"), 0o755);
  await fails(laptop, ["sync"], "refused the push");
  desktop.env.PATH = desktop.home;
  await fails(desktop, ["sync", remote], "needs git");
});
