/** Creates the ledger's git repository, and reads and writes its blobs and commits. @module */
import { createHash } from "node:crypto";
import git, { type CommitObject, type PromiseFsClient } from "isomorphic-git";
import { removeIfThere, statOf, type WriteOptions, writeWhole } from "../../system/files.ts";
import { wholeFileSystem } from "./fs.ts";

export interface Person {
  name: string;
  email: string;
}

export function blobId(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export class Repo {
  /** What every isomorphic-git call is given. */
  readonly git: { fs: PromiseFsClient; dir: string; gitdir: string; cache: object };
  readonly #temp: string;
  #lender?: Repo;

  constructor(readonly dir: string) {
    const gitdir = `${dir}/.git`;
    this.#temp = `${gitdir}/skill-ledger-tmp`;
    const elsewhere = (path: string): string | undefined =>
      path.startsWith(`${gitdir}/objects/`)
        ? this.#lender?.path(path.slice(gitdir.length + 1))
        : undefined;
    this.git = { fs: wholeFileSystem(this.#temp, elsewhere), dir, gitdir, cache: {} };
  }

  /** Makes another repository's objects readable here, as isomorphic-git has no alternates. */
  borrow(lender: Repo): void {
    this.#lender = lender;
  }

  /** A path inside `.git`. */
  path(name: string): string {
    return `${this.git.gitdir}/${name}`;
  }

  get exists(): boolean {
    return statOf(this.git.gitdir) !== null;
  }

  /** Clears what a killed writer left. Call it under the ledger's lock, before any write. */
  sweep(): void {
    removeIfThere(this.#temp);
    Deno.mkdirSync(this.#temp);
  }

  /** Makes the repository beside the ledger and renames it in, so that there is never half of one. */
  async create(): Promise<void> {
    const staging = `${this.dir}.new`;
    removeIfThere(staging);
    Deno.mkdirSync(staging, { recursive: true });
    const at = { fs: wholeFileSystem(staging), dir: staging };
    await git.init({ ...at, defaultBranch: "main" });
    await git.setConfig({ ...at, path: "core.ignorecase", value: undefined });
    Deno.mkdirSync(this.dir, { recursive: true });
    Deno.renameSync(`${staging}/.git`, this.git.gitdir);
    removeIfThere(staging);
    this.sweep();
  }

  /** Writes any file of the repository whole. */
  write(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
    writeWhole(path, content, { ...options, tempFolder: this.#temp });
  }

  async readBlob(oid: string): Promise<Uint8Array> {
    return (await git.readBlob({ ...this.git, oid })).blob;
  }

  /** Compressed here, because isomorphic-git goes through a stream and a thread for each object. */
  async writeBlob(blob: Uint8Array, oid: string = blobId(blob)): Promise<string> {
    const { zlibSync } = await import("fflate");
    const header = new TextEncoder().encode(`blob ${blob.length}\0`);
    const object = new Uint8Array(header.length + blob.length);
    object.set(header);
    object.set(blob, header.length);
    const path = this.path(`objects/${oid.slice(0, 2)}/${oid.slice(2)}`);
    this.write(path, zlibSync(object, { level: 3, mem: 2 }));
    return oid;
  }

  /** Stores an object that is packed or borrowed as a file of its own. */
  async loosen(oid: string): Promise<void> {
    if (statOf(this.path(`objects/${oid.slice(0, 2)}/${oid.slice(2)}`))) return;
    const { type, object } = await git.readObject({ ...this.git, oid, format: "content" });
    await git.writeObject({ ...this.git, type: type as "blob", object, format: "content" });
  }

  async readCommit(oid: string): Promise<CommitObject> {
    return (await git.readCommit({ ...this.git, oid })).commit;
  }

  writeCommit(tree: string, parent: string[], message: string, person: Person): Promise<string> {
    const now = new Date();
    const timestamp = Math.floor(now.getTime() / 1000);
    // isomorphic-git prints UTC as -0000 unless the offset is a plain zero.
    const author = { ...person, timestamp, timezoneOffset: now.getTimezoneOffset() || 0 };
    const commit = { tree, parent, message, author, committer: author };
    return git.writeCommit({ ...this.git, commit });
  }
}
