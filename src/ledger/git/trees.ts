/** Reads and changes git trees, touching only the folders that differ. @module */
import { asBytes, byteOf, OID_BYTES } from "./raw_bytes.ts";
import { ContentCache } from "../records/content_cache.ts";
import type { Repo } from "./repo.ts";
import { compareText, groupBy } from "../../text/collections.ts";

export interface Entry {
  oid: string;
  mode: string;
}

export const FILE_MODE = "100644";
export const EXECUTABLE_MODE = "100755";
const FOLDER_MODE = "040000";

export interface FileChange {
  path: string;
  before?: Entry;
  after?: Entry;
}

export type Listing = [name: string, oid: string, mode: string][];
/** New entries by path; `null` deletes. */
export type Edits = Map<string, Entry | null>;

/** Links and submodules are never read or written. */
export function isFile(entry: Entry): boolean {
  return entry.mode.startsWith("100");
}

/** Git sorts by bytes, and a folder as if its name ended in a slash. */
function treeBytes(listing: Listing): Uint8Array {
  const sorted = listing.map(([name, oid, mode]) => {
    const key = asBytes(name) + (mode === FOLDER_MODE ? "/" : "");
    return { key, oid, head: `${Number(mode)} ${asBytes(name)}\0` };
  }).sort((a, b) => compareText(a.key, b.key));
  const bytes = new Uint8Array(sorted.reduce((sum, { head }) => sum + head.length + OID_BYTES, 0));
  let at = 0;
  for (const { head, oid } of sorted) {
    for (let place = 0; place < head.length; place++) bytes[at++] = head.charCodeAt(place);
    for (let place = 0; place < OID_BYTES; place++) bytes[at++] = byteOf(oid, place);
  }
  return bytes;
}

export class Trees {
  cache: ContentCache<Listing> = ContentCache.inMemory();

  constructor(private readonly repo: Repo) {}

  async #list(oid: string | null): Promise<Listing> {
    if (oid === null) return [];
    const known = this.cache.get(oid);
    if (known) return known;
    const tree = await this.repo.readTree(oid);
    return this.cache.set(oid, tree.map(({ path, oid, mode }) => [path, oid, mode]));
  }

  /** Every file below a tree, by path. */
  async files(oid: string | null): Promise<Map<string, Entry>> {
    const files = new Map<string, Entry>();
    const walk = async (tree: string | null, prefix: string): Promise<void> => {
      for (const [name, oid, mode] of await this.#list(tree)) {
        if (mode === FOLDER_MODE) await walk(oid, `${prefix}${name}/`);
        else files.set(prefix + name, { oid, mode });
      }
    };
    await walk(oid, "");
    return files;
  }

  /** The files that differ between two trees. */
  async diff(
    from: string | null,
    to: string | null,
    prefix = "",
  ): Promise<FileChange[]> {
    if (from === to) return [];
    const byName = async (oid: string | null): Promise<Map<string, Entry>> =>
      new Map((await this.#list(oid)).map(([name, oid, mode]) => [name, { oid, mode }]));
    const [old, fresh] = [await byName(from), await byName(to)];
    const changes = [];
    for (const name of new Set([...old.keys(), ...fresh.keys()])) {
      const sides = [old.get(name), fresh.get(name)];
      if (sides[0]?.oid === sides[1]?.oid && sides[0]?.mode === sides[1]?.mode) continue;
      const [a, b] = sides.map((side) => side?.mode === FOLDER_MODE ? side.oid : null);
      for (const change of await this.diff(a, b, `${prefix}${name}/`)) changes.push(change);
      const [before, after] = sides.map((side) => side?.mode === FOLDER_MODE ? undefined : side);
      if (before || after) changes.push({ path: prefix + name, before, after });
    }
    return changes;
  }

  /** Writes the tree that results from the edits; `null` when it is empty. */
  async edit(oid: string | null, edits: Edits): Promise<string | null> {
    const entries = new Map((await this.#list(oid)).map((entry) => [entry[0], entry]));
    for (const [name, group] of groupBy(edits, ([path]) => path.split("/", 1)[0])) {
      const below = group.filter(([path]) => path !== name);
      const own = edits.get(name);
      const old = entries.get(name);
      const inner = !own && below.length > 0 && await this.edit(
        old?.[2] === FOLDER_MODE ? old[1] : null,
        new Map(below.map(([path, entry]) => [path.slice(name.length + 1), entry])),
      );
      if (own) entries.set(name, [name, own.oid, own.mode]);
      else if (inner) entries.set(name, [name, inner, FOLDER_MODE]);
      else entries.delete(name);
    }
    if (entries.size === 0) return null;
    const listing = [...entries.values()];
    const written = await this.repo.writeLoose("tree", treeBytes(listing));
    if (oid && oid !== written) this.cache.drop(oid);
    this.cache.set(written, listing);
    return written;
  }
}

/** For comparing a history's commits from the oldest on. It keeps one version of each folder. */
export class TreesInOrder extends Trees {
  override async diff(from: string | null, to: string | null, prefix = ""): Promise<FileChange[]> {
    const changes = await super.diff(from, to, prefix);
    if (from && from !== to) this.cache.delete(from);
    return changes;
  }
}
