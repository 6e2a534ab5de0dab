import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { backup, importAll, save, threeReleases } from "../support/ledger.ts";
import { type Sandbox, sandboxTest } from "../support/sandbox.ts";

const WHO = "--format=%an <%ae>, %cn <%ce>";
const JO = "[user]\nname = Jo Doe\nemail = jo@example.com\n";

const CONFIGS = {
  "an include": () => "[user]\nname = Early\n[include]\npath = .gitid\n",
  "an include that is overridden": () => "[include]\npath = ~/.gitid\n[User]\nName = Late\n",
  "an includeIf that applies": (box) => `[includeIf "gitdir:${box.root}/"]\npath = .gitid\n`,
  "an includeIf that does not": () =>
    '[user]\nname = Own\nemail = own@example.com\n[includeIf "gitdir:~/work/"]\npath = .gitid\n',
  "a committer apart": () => `${JO}[committer]\nname = Bot\n[author]\nemail = a@example.com\n`,
  "quotes and comments": () => '[user]\nname = "Jo \\"J\\" #1" ; mine\nemail = j@example.com # x\n',
};

/** Who git itself would put on a commit in the ledger. */
async function gitsOwn(box: Sandbox) {
  const ask = async (name) => (await box.exec("git", ["-C", box.ledger, "var", name])).stdout;
  const people = [await ask("GIT_AUTHOR_IDENT"), await ask("GIT_COMMITTER_IDENT")];
  return people.map((line) => line.replace(/>.*/s, ">")).join(", ");
}

sandboxTest("a commit names the people that git would name", async (box) => {
  box.write(".gitid", JO);
  for (const [index, [name, config]] of Object.entries(CONFIGS).entries()) {
    await box.exec("rm", ["-rf", box.root]);
    box.write(".gitconfig", config(box));
    await importAll(box, backup(`b${index}`));
    assertEquals(await box.git("log", "-1", WHO), await gitsOwn(box), name);
  }
});

sandboxTest("with no git on the PATH, an include is still followed", async (box) => {
  box.write(".gitid", JO);
  box.write(".gitconfig", CONFIGS["an include"]());
  const { code } = await box.run(["import", save(box, backup("a"))], { env: { PATH: box.home } });
  assertEquals([code, await box.git("log", "-1", WHO)], [0, await gitsOwn(box)]);
});

sandboxTest("commits are signed when git is set to sign", async (box) => {
  const key = `${box.home}/key`;
  await box.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const signers = box.write("signers", `jo@example.com ${Deno.readTextFileSync(`${key}.pub`)}`);
  box.write(
    ".gitconfig",
    `${JO}signingkey = ${key}\n[commit]\ngpgSign\n[gpg]\nformat = ssh\n` +
      `[gpg "ssh"]\nallowedSignersFile = ${signers}\n`,
  );
  const id = await threeReleases(box);
  await box.ok("promote", id, "--note", "Sûr");
  assertEquals(await box.git("log", "--format=%G? %an"), "G Jo Doe\nG Jo Doe");
  const [{ subject, body, machine }] = await box.json("log", id);
  assert(subject.startsWith("promote") && machine);
  assertEquals(body, "Sûr");
  await box.assertClean();
  assert(!(await box.run(["doctor"])).stdout.includes("unsigned"));
});

sandboxTest(
  "a key that fails stops no work, and the commits are said to be unsigned",
  async (box) => {
    box.write(
      ".gitconfig",
      `${JO}signingkey = ~/gone\n[commit]\ngpgsign = yes\n[gpg]\nformat = ssh\n`,
    );
    const { code, stderr } = await box.run(["import", save(box, backup("a"))]);
    assertEquals([code, stderr.match(/unsigned/g)?.length], [0, 1]);
    assertStringIncludes(stderr, "gone");
    assertStringIncludes((await box.run(["doctor"])).stdout, "unsigned");
    await box.exec("sh", ["-c", /`(git .*)`/.exec(stderr)![1]]);
    assert(!(await box.run(["import", save(box, backup("b"))])).stderr.includes("unsigned"));
    await box.assertClean();
  },
);
