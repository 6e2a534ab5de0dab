import { assertEquals } from "@std/assert";
import { isCaptured } from "../../../src/capture/folder_filter.ts";
import { sandboxTest } from "../../support/sandbox.ts";

sandboxTest("exclude and only name whole folders", (box) => {
  const cases: [string, string[], string[], boolean][] = [
    ["/w/shop", [], [], true],
    ["/tmp/skill-ledger-draft-1/x", [], [], false],
    ["/w/shop/src", ["/w/shop/"], [], false],
    ["/w/shopping", ["/w/shop"], [], true],
    [`${box.home}/clients/a`, ["~/clients"], [], false],
    ["/w/deep/scratch/x", ["scratch"], [], false],
    ["/w/client-a/x", ["/w/client-*"], [], false],
    ["/w/a/b/secret", ["/w/**/secret"], [], false],
    ["/w/shop.worktrees/fix", ["/w/shop"], [], false],
    ["/w/other", [], ["/w/shop"], false],
    ["/w/shop/src", [], ["/w/shop"], true],
    ["/w/shop/vault", ["vault"], ["/w/shop"], false],
    ["", [], ["/w/shop"], false],
    ["C:\\Work\\Shop\\src", ["c:/work/shop"], [], false],
    ["C:/Work/Shop", ["C:\\Work\\"], [], false],
    ["/mnt/c/Work/shop", ["C:\\work"], [], false],
    ["\\\\?\\C:\\Work\\shop", ["/c/Work/s*"], [], false],
    ["D:\\Work\\shop", ["C:\\Work"], [], true],
    ["C:\\Work\\shopping", ["C:\\Work\\shop"], [], true],
    ["C:\\Users\\dev\\clients\\a", ["~/clients"], [], false],
    ["C:\\Work\\Scratch\\x", ["scratch"], [], false],
    ["C:\\Work\\shop.worktrees\\fix", ["work\\shop"], [], false],
    ["\\\\server\\share\\shop", ["\\\\Server\\share"], [], false],
    ["\\\\wsl$\\Ubuntu\\w\\shop", ["/w/shop"], [], false],
    ["c:\\Work\\shop", [], ["C:\\Work"], true],
    ["c:\\Other", [], ["C:\\Work"], false],
    ["C:\\Temp\\skill-ledger-draft-1", [], [], false],
    ["/srv/Shop", ["/srv/shop"], [], true],
  ];
  for (const [cwd, exclude, only, expected] of cases) {
    assertEquals(isCaptured(cwd, { exclude, only }, box.host), expected, `${cwd} ${exclude}`);
  }
});

sandboxTest("an exclusion follows links and worktrees", async (box) => {
  const top = `${box.home}/private`;
  await box.git("-C", box.home, "init", "-q", "private");
  await box.git("-C", top, "commit", "-qm", "First", "--allow-empty");
  await box.git("-C", top, "worktree", "add", "-q", "../elsewhere");
  Deno.symlinkSync(top, `${box.home}/link`);
  for (
    const [cwd, excluded] of [["elsewhere", "private"], ["link", "private"], ["private", "link"]]
  ) {
    const settings = { exclude: [`~/${excluded}`], only: [] };
    assertEquals(isCaptured(`${box.home}/${cwd}`, settings, box.host), false, cwd);
  }
});
