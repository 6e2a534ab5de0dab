import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { remotesIn } from "../../../src/session/remotes.ts";
import { locateProject } from "../../../src/project/locate.ts";
import { normaliseRemote } from "../../../src/project/remote.ts";
import { type Sandbox, sandboxTest } from "../../support/sandbox.ts";

async function repository(box: Sandbox, name: string, remote?: string) {
  const top = `${box.home}/${name}`;
  box.write(`${name}/src/a.txt`, name);
  await box.git("-C", top, "init", "-q", "-b", "main");
  await box.git("-C", top, "add", ".");
  await box.git("-C", top, "commit", "-qm", "First");
  await box.git("-C", top, "commit", "-qm", "Second", "--allow-empty");
  if (remote) await box.git("-C", top, "remote", "add", "origin", remote);
  return top;
}

const locate = (box: Sandbox, cwd: string, ...remotes: string[]) =>
  locateProject(box.host, { cwd, remotes });

Deno.test("every spelling of a remote is one remote", () => {
  for (
    const url of [
      "git@example.com:Acme/shop.git",
      "https://user:word@example.com/acme/shop/",
      "ssh://git@example.com:2222/acme/shop.git",
      "example.com:acme/shop",
    ]
  ) assertEquals(normaliseRemote(url), "example.com/acme/shop");
  for (const url of ["/srv/shop.git", "../shop", "file:///srv/shop", ""]) {
    assertEquals(normaliseRemote(url), null);
  }
});

sandboxTest("worktrees and clones are one project", async (box) => {
  const top = await repository(box, "shop", "git@example.com:acme/shop.git");
  await box.git("-C", top, "worktree", "add", "-q", "../fix");
  await box.git("-C", box.home, "clone", "-q", top, "copy");
  const main = await locate(box, `${top}/src`);
  const worktree = await locate(box, `${box.home}/fix/src`);
  const clone = await locate(box, `${box.home}/copy`);
  assertEquals(Object.keys(main.keys).sort(), ["path", "remote", "root"]);
  assertEquals([main.name, main.folder], ["shop", top]);
  assertEquals([worktree.keys, worktree.folder], [main.keys, `${box.home}/fix`]);
  assertEquals({ ...clone.keys, path: "" }, { ...main.keys, path: "" });
});

sandboxTest("two repositories called api share no key", async (box) => {
  const a = await locate(box, await repository(box, "a/api"));
  const b = await locate(box, await repository(box, "b/api"));
  assertEquals([a.name, b.name], ["api", "api"]);
  assertNotEquals(a.keys.root, b.keys.root);
  assertNotEquals(a.keys.path, b.keys.path);
});

sandboxTest("the root commit is found without git, and not in a shallow clone", async (box) => {
  const top = await repository(box, "shop");
  await box.git("-C", top, "gc", "-q");
  await box.git("-C", box.home, "clone", "-q", "--depth=1", `file://${top}`, "shallow");
  const { root } = (await locate(box, top)).keys;
  assert(root);
  assertEquals((await locate(box, `${box.home}/shallow`)).keys.root, undefined);
  await box.git("-C", top, "checkout", "-q", "--orphan", "pages");
  await box.git("-C", top, "commit", "-qm", "Pages");
  box.env.PATH = `${box.home}/nowhere`;
  const withoutGit = await locate(box, top).finally(() => box.env.PATH = "/usr/bin:/bin");
  assertEquals(withoutGit.keys.root, root);
});

sandboxTest("a deleted worktree stays in its project", async (box) => {
  const top = await repository(box, "shop");
  const { keys } = await locate(box, top);
  for (const name of ["shop/.worktrees/x", "shop/.claude/worktrees/x", "shop.worktrees/a/fix-1"]) {
    const found = await locate(box, `${box.home}/${name}/src`);
    assertEquals([found.keys, found.folder], [keys, `${box.home}/${name}`]);
  }
  Deno.mkdirSync(box.root);
  await box.git("-C", top, "worktree", "add", "-q", "../beside");
  await locate(box, `${box.home}/beside`);
  await box.git("-C", top, "worktree", "remove", "../beside");
  assertEquals((await locate(box, `${box.home}/beside`)).keys, keys);
});

sandboxTest("a dotfiles repository at home claims no project", async (box) => {
  await box.git("-C", box.home, "init", "-q");
  const found = await locate(box, `${box.home}/gone/shop`);
  assertEquals([found.name, found.folder], ["shop", `${box.home}/gone/shop`]);
});

sandboxTest("another machine's folder goes by its path and the remotes seen", async (box) => {
  const local = await locate(box, await repository(box, "code/shop", "git@example.com:a/shop.git"));
  const far = await locate(box, "/Users/dev/code/shop/.worktrees/2", "https://example.com/a/shop");
  assertEquals(far.keys, { remote: local.keys.remote, path: local.keys.path });
  assertEquals([far.name, far.home], ["shop", "/Users/dev"]);
});

Deno.test("a remote seen after going to another folder is not the session's", () => {
  const output = "To github.com:acme/shop.git\n";
  assertEquals(remotesIn("git push", output), ["https://github.com/acme/shop"]);
  assertEquals(remotesIn("cd vendor/tap && git push", output), []);
  assertEquals(remotesIn("git -C ../tap push", output), []);
});
