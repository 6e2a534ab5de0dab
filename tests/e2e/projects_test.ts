/** One repository is one project, and what is less than sure is proposed. @module */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { importAll } from "../support/ledger.ts";
import { REPO, sandboxTest } from "../support/sandbox.ts";
import { bash, release } from "../support/transcript.ts";

function pushing(id: string, cwd: string, output: string) {
  const script = release(id, `1.${id.length}.0`);
  return { ...script, cwd, events: [...script.events, bash("git push", output)] };
}

sandboxTest("every spelling of a Windows folder is one project", async (box) => {
  await box.ok("import", `${REPO}/fixtures/cases/windows-cwd`);
  const rows = await box.json("projects");
  assertEquals(rows.map(({ name, sessions, folders }) => [name, sessions, folders]), [
    ["shop", 3, ["~/shop"]],
  ]);
  assertEquals((await box.json("review")).map((row) => row.occurrences), [3]);
});

sandboxTest("a Windows folder is excluded in any spelling", async (box) => {
  await box.ok("config", "exclude", "--add", "c:\\users\\dev\\Shop\\");
  const report = await box.json("import", `${REPO}/fixtures/cases/windows-cwd`);
  assertEquals([report.excluded, report.runs], [3, 0]);
});

sandboxTest("the environment may list Windows folders", async (box) => {
  box.env.SKILL_LEDGER_ONLY = "/srv:D:\\Users:C:\\Work";
  const report = await box.json("import", `${REPO}/fixtures/cases/windows-cwd`);
  assertEquals([report.excluded, report.runs], [3, 0]);
  box.env.SKILL_LEDGER_ONLY = "/srv:C:\\Users\\dev";
  assertEquals((await box.json("import", `${REPO}/fixtures/cases/windows-cwd`)).runs, 3);
});

sandboxTest("a later session that links two projects unites their candidates", async (box) => {
  await importAll(
    box,
    pushing("a", "/home/dev/shop", "To example.com:acme/shop.git"),
    pushing("bb", "/home/dev/store", "To example.com:acme/store.git"),
  );
  assertEquals((await box.json("projects")).length, 2);
  const moved = "remote: This repository moved. Please use the new location:\n" +
    "remote:   git@example.com:acme/store.git\nTo example.com:acme/shop.git";
  await importAll(box, pushing("ccc", "/home/dev/shop", moved));
  assertEquals((await box.json("projects")).map((row) => row.remotes), [
    ["example.com/acme/shop", "example.com/acme/store"],
  ]);
  assertEquals((await box.json("review")).map((row) => row.occurrences), [3]);
});

sandboxTest("an unsure join is proposed, with a command that works", async (box) => {
  const imported = await importAll(
    box,
    pushing("a", "/home/dev/work/api", "To example.com:acme/api.git"),
    pushing("bb", "/home/dev/work/api", "To example.com:acme/api.git"),
    pushing("ccc", "/home/dev/own/api", "To example.com:dev/api.git"),
  );
  const [large, small] = await box.json("projects");
  assertEquals([large.may_join, small.may_join.id], [null, large.id]);
  const text = await box.ok("projects");
  assertStringIncludes(imported, text.slice(text.indexOf("These may be one")).trim());
  for (const shown of ["example.com/acme/api", "example.com/dev/api", "~/work/api", "~/own/api"]) {
    assertStringIncludes(text, shown);
  }
  await box.ok(.../skill-ledger (projects join .*)/.exec(text)![1].split(" "));
  assertEquals((await box.json("review")).map((row) => row.occurrences), [3]);
  assert(!(await box.ok("projects")).includes("may be one"));
});

sandboxTest("a forgotten project's folder and remote leave this machine", async (box) => {
  await importAll(box, pushing("a", "/home/dev/vault", "To example.com:acme/vault.git"));
  const places = () => Deno.readTextFileSync(`${box.root}/places.json`);
  assertStringIncludes(places(), "vault");
  await box.ok("forget", "--project", "vault", "--apply");
  assert(!places().includes("vault"));
});
