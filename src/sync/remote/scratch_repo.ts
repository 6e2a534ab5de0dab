/**
 * A repository of its own that every fetch goes into. The network then needs no lock on the ledger,
 * and nothing that is refused, half fetched or only previewed ever reaches it.
 *
 * @module
 */
import { entriesOf, readBytes, removeIfThere, statOf } from "../../system/files.ts";
import { Repo } from "../../ledger/git/repo.ts";

/** Smaller packs are taken apart, since every pack slows every later read of an object. */
const LEAST_PACKED = 300;
const INDEX_HEADER_BYTES = 8 + 256 * 4;

/** Call it under the sync lock. The ledger's own git settings apply to the scratch too. */
export function makeScratch(root: string, ledger: Repo): Repo {
  const scratch = new Repo(`${root}/incoming`);
  removeIfThere(scratch.dir);
  for (const folder of ["objects/pack", "refs"]) {
    Deno.mkdirSync(scratch.path(folder), { recursive: true });
  }
  scratch.sweep();
  scratch.borrow(ledger);
  const included = JSON.stringify(ledger.path("config"));
  scratch.write(scratch.path("HEAD"), "ref: refs/heads/main\n");
  scratch.write(scratch.path("config"), `[include]\npath = ${included}\n[core]\nbare = true\n`);
  if (ledger.exists) {
    scratch.write(scratch.path("objects/info/alternates"), `${ledger.path("objects")}\n`);
  }
  return scratch;
}

function objectsIn(index: Uint8Array): string[] | null {
  const count = new DataView(index.buffer, index.byteOffset).getUint32(INDEX_HEADER_BYTES - 4);
  if (count >= LEAST_PACKED) return null;
  return Array.from({ length: count }, (_, place) => {
    const start = INDEX_HEADER_BYTES + place * 20;
    return [...index.subarray(start, start + 20)].map((b) => b.toString(16).padStart(2, "0")).join(
      "",
    );
  });
}

/** Gives the ledger, which borrows from the scratch, the fetched objects for good. */
export async function keepObjects(scratch: Repo, ledger: Repo): Promise<void> {
  const copy = (name: string): void => {
    if (statOf(ledger.path(name))) return;
    ledger.unflushed.add(ledger.path(name), readBytes(scratch.path(name))!);
  };
  for (const { name: folder } of entriesOf(scratch.path("objects"))) {
    for (const { name } of entriesOf(scratch.path(`objects/${folder}`))) {
      const path = `objects/${folder}/${name}`;
      if (/^[0-9a-f]{40}$/.test(folder + name)) copy(path);
      if (!name.endsWith(".idx")) continue;
      const few = objectsIn(readBytes(scratch.path(path))!);
      for (const oid of few ?? []) await ledger.loosen(oid);
      if (!few) [path.replace(/idx$/, "pack"), path].forEach(copy);
    }
  }
  await ledger.unflushed.flush();
}
