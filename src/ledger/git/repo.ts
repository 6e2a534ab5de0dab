/** Creates the ledger's git repository, and reads and writes its blobs and commits. @module */
import { createHash } from "node:crypto";
import { dirname } from "@std/path";
import git, { type CommitObject, type PromiseFsClient, type TreeEntry } from "isomorphic-git";
import { UserError } from "../../system/errors.ts";
import {
  entriesOf,
  readUtf8,
  removeIfThere,
  statOf,
  type WriteOptions,
  writeWhole,
} from "../../system/files.ts";
import { shellQuote } from "../../text/shell_quote.ts";
import { wholeFileSystem } from "./fs.ts";
import { Unflushed } from "./unflushed.ts";

export interface Person {
  name: string;
  email: string;
  /** The default is the person. */
  committer?: Person;
  /** Has git store the commit with a signature. It gives the id, or nothing if it could not. */
  signer?: (commit: CommitObject) => Promise<string | undefined>;
}

/** A smaller object takes as much disk when it is compressed, and each compression leaves garbage. */
const ONE_BLOCK = 4000;
const LOOSE_OBJECT = /\/objects\/[0-9a-f]{2}\/[0-9a-f]{38}$/;

export function blobId(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The histories that were moved aside on the advice below. */
export function oldHistories(dir: string): string[] {
  const parent = dirname(dir);
  return entriesOf(parent).map(({ name }) => `${parent}/${name}`)
    .filter((path) => path.startsWith(dir) && /^\.old\d*\.git$/.test(path.slice(dir.length)));
}

/** The files are the truth, so a repository that cannot be used is never the end of a ledger. */
function startAgain({ dir }: Repo): string {
  let old = `${dir}.old.git`;
  for (let number = 2; statOf(old); number++) old = `${dir}.old${number}.git`;
  const move = `mv ${shellQuote(`${dir}/.git`)} ${shellQuote(old)}`;
  return `run \`${move}\`, and the next command starts a new history from ` +
    "the ledger's files, with every run, decision and draft; delete the old one once all is well";
}

/** An object that is missing or cannot be read. */
export class Damaged extends UserError {
  constructor(repo: Repo, what: string, options?: ErrorOptions) {
    super(
      `The ledger's git history is damaged: ${what}. To go on, ${startAgain(repo)}. If it has a ` +
        "remote, `skill-ledger sync URL` then brings back the history that was pushed.",
      options,
    );
  }
}

export class Repo {
  /** What every isomorphic-git call is given. */
  readonly git: { fs: PromiseFsClient; dir: string; gitdir: string; cache: object };
  /** New objects wait here, readable, until the next ref is moved. */
  readonly unflushed: Unflushed;
  readonly #temp: string;
  #lender?: Repo;
  #shallow?: string;

  constructor(readonly dir: string) {
    const gitdir = `${dir}/.git`;
    this.#temp = `${gitdir}/skill-ledger-tmp`;
    this.unflushed = new Unflushed(this.#temp);
    const write = (path: string, content: string | Uint8Array): void =>
      LOOSE_OBJECT.test(path) ? this.unflushed.add(path, content) : this.write(path, content);
    const elsewhere = (path: string): string | undefined =>
      path.startsWith(`${gitdir}/objects/`)
        ? this.unflushed.placeOf(path) ?? this.#lender?.path(path.slice(gitdir.length + 1))
        : undefined;
    this.git = { fs: wholeFileSystem(write, elsewhere), dir, gitdir, cache: {} };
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

  /** Refuses the two newer kinds of repository that git can make, and isomorphic-git not read. */
  checkStorage(): void {
    const config = readUtf8(this.path("config")) ?? "";
    if (/^\s*objectformat\s*=\s*sha256/im.test(config)) {
      throw new UserError(
        `${this.dir} is a SHA-256 repository, and a ledger must be a SHA-1 one; ` +
          `${startAgain(this)}.`,
      );
    }
    if (/^\s*refstorage\s*=\s*reftable/im.test(config)) {
      throw new UserError(
        `${this.dir} keeps its branches in a reftable, which skill-ledger cannot read; run ` +
          `\`git -C ${shellQuote(this.dir)} refs migrate --ref-format=files\` (git 2.48 or later).`,
      );
    }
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
    const at = { fs: wholeFileSystem(writeWhole), dir: staging };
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

  #damaged(kind: string, oid: string): (cause: { code?: string }) => never {
    return (cause) => {
      if (cause.code === "UnsafeFilepathError") throw cause;
      throw new Damaged(this, `${kind} ${oid.slice(0, 8)} cannot be read`, { cause });
    };
  }

  async readBlob(oid: string): Promise<Uint8Array> {
    return (await git.readBlob({ ...this.git, oid }).catch(this.#damaged("file", oid))).blob;
  }

  async readTree(oid: string): Promise<TreeEntry[]> {
    return (await git.readTree({ ...this.git, oid }).catch(this.#damaged("folder", oid))).tree;
  }

  writeBlob(blob: Uint8Array, oid?: string): Promise<string> {
    return this.writeLoose("blob", blob, oid);
  }

  /** Compressed here, because isomorphic-git goes through a stream and a thread for each object. */
  async writeLoose(type: "blob" | "tree", content: Uint8Array, known?: string): Promise<string> {
    const { zlibSync } = await import("fflate");
    const header = new TextEncoder().encode(`${type} ${content.length}\0`);
    const object = new Uint8Array(header.length + content.length);
    object.set(header);
    object.set(content, header.length);
    const oid = known ?? createHash("sha1").update(object).digest("hex");
    const path = this.path(`objects/${oid.slice(0, 2)}/${oid.slice(2)}`);
    this.unflushed.add(
      path,
      zlibSync(object, { level: object.length < ONE_BLOCK ? 0 : 3, mem: 2 }),
    );
    return oid;
  }

  /** Stores an object that is packed or borrowed as a file of its own. */
  async loosen(oid: string): Promise<void> {
    if (statOf(this.path(`objects/${oid.slice(0, 2)}/${oid.slice(2)}`))) return;
    const { type, object } = await git.readObject({ ...this.git, oid, format: "content" });
    await git.writeObject({ ...this.git, type: type as "blob", object, format: "content" });
  }

  async readCommit(oid: string): Promise<CommitObject> {
    const read = await git.readCommit({ ...this.git, oid }).catch(this.#damaged("commit", oid));
    // The parents of a shallow clone's oldest commits are not there.
    this.#shallow ??= readUtf8(this.path("shallow")) ?? "";
    return this.#shallow.includes(oid) ? { ...read.commit, parent: [] } : read.commit;
  }

  async writeCommit(
    tree: string,
    parent: string[],
    message: string,
    person: Person,
  ): Promise<string> {
    const now = new Date();
    const timestamp = Math.floor(now.getTime() / 1000);
    // isomorphic-git prints UTC as -0000 unless the offset is a plain zero.
    const timezoneOffset = now.getTimezoneOffset() || 0;
    const [author, committer] = [person, person.committer ?? person]
      .map(({ name, email }) => ({ name, email, timestamp, timezoneOffset }));
    const commit = { tree, parent, message, author, committer };
    const { signer } = person;
    if (signer) await this.unflushed.flush();
    return await signer?.(commit) ?? git.writeCommit({ ...this.git, commit });
  }
}
