import { assertEquals } from "@std/assert";
import "../../../src/system/node_globals.ts";
import { Repo } from "../../../src/ledger/git/repo.ts";
import { FILE_MODE, Trees, TreesInOrder } from "../../../src/ledger/git/trees.ts";

Deno.test("a history that is compared in order leaves only its last folders in memory", async () => {
  const folder = Deno.makeTempDirSync();
  try {
    const repo = new Repo(`${folder}/ledger`);
    await repo.create();
    const [writer, reader] = [new Trees(repo), new TreesInOrder(repo)];
    const [roots, inner] = [[null], []];
    for (const name of ["a", "b", "c"]) {
      const entry = { oid: await repo.writeBlob(new TextEncoder().encode(name)), mode: FILE_MODE };
      roots.push(await writer.edit(roots.at(-1), new Map([[`runs/${name}`, entry]])));
      inner.push((await repo.readTree(roots.at(-1)))[0].oid);
      const changes = await reader.diff(roots.at(-2), roots.at(-1));
      assertEquals(changes, [{ path: `runs/${name}`, before: undefined, after: entry }]);
    }
    for (const trees of [roots.slice(1), inner]) {
      assertEquals(trees.map((oid) => reader.cache.get(oid) !== undefined), [false, false, true]);
    }
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});
