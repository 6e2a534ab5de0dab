/**
 * Commits files to the ledger so that a kill or a power cut loses nothing. A commit flushes its
 * objects and a journal, moves the branch, then writes the files on disk and the index; the journal
 * lets the next command finish the last two.
 *
 * @module
 */
import { UserError } from "../../system/errors.ts";
import { readBytes, readCache, removeIfThere, statOf } from "../../system/files.ts";
import { ContentCache } from "../records/content_cache.ts";
import { NeedsMore } from "../cache/scope.ts";
import { checkFormat } from "../format/readme_file.ts";
import { README, SHARDED_FOLDERS } from "../format/paths.ts";
import { branchOf, moveBranch, storedTip, tipOf } from "./branch.ts";
import { indexBytes, isWholeIndex } from "./index_file.ts";
import { awaitGitLock, replaceLocked } from "./locks.ts";
import { pruneHistory } from "./prune.ts";
import { concludeRebase } from "./rebase.ts";
import { blobId, type Person, Repo } from "./repo.ts";
import { type Edits, type Entry, EXECUTABLE_MODE, isFile, Trees } from "./trees.ts";
import { Worktree } from "./worktree.ts";
import { decodeText } from "../../system/text_file.ts";

const GIT_OPERATION = ["MERGE_HEAD", "MERGE_MODE", "MERGE_MSG", "REVERT_HEAD", "AUTO_MERGE"];

interface Journal {
  /** The last commit whose derived files are known to be right. */
  settled?: string;
  /** A commit whose files may not all be on disk yet, with the blob that each path held before. */
  landing?: { commit: string; paths: [string, string | null][]; purge?: boolean };
  /** The size and time of the index as we wrote it. */
  index?: string;
}

export interface Authorship {
  message: string;
  person: Person;
  parents: string[];
  /** The commit starts a new history, and the old one is deleted. */
  purge?: boolean;
}

export class Store {
  readonly repo: Repo;
  readonly trees: Trees;
  readonly worktree: Worktree;
  /** It was opened without the lock, so nothing may be written, not even a cache. */
  isReadOnly = false;
  head: string | null = null;
  tree: string | null = null;
  /** Only some of the files are known, and most of those are taken to be as they were committed. */
  isPartial = false;
  /** The files of `head`. */
  files = new Map<string, Entry>();
  /** The blob id of each file on disk. */
  onDisk = new Map<string, string | null>();
  /** Files with an edit that cannot be committed. They are not overwritten either. */
  readonly leftAlone = new Set<string>();
  readonly #staged = new Map<string, Uint8Array>();
  #journal: Journal = {};

  constructor(private readonly root: string) {
    this.repo = new Repo(`${root}/ledger`);
    this.trees = new Trees(this.repo);
    this.worktree = new Worktree(this.repo);
  }

  /** Finds the branch's commit, under the lock. `loadAll` or `loadSome` comes next. */
  async open(warn: (text: string) => void): Promise<void> {
    checkFormat(decodeText(this.worktree.read(README) ?? new Uint8Array()), this.repo.dir);
    if (!this.repo.exists) return;
    this.repo.checkStorage();
    this.repo.sweep();
    await awaitGitLock(this.repo, "index");
    this.#journal = readCache<Journal>(this.repo.path("skill-ledger.json")) ?? {};
    await concludeRebase(this.repo, this.trees, this.worktree);
    this.head = await tipOf(this.repo, this.#journal.settled, warn);
    this.tree = this.head && (await this.repo.readCommit(this.head)).tree;
  }

  /** As `open`, without the lock, at the last commit that a writer finished. It writes nothing. */
  async openToRead(): Promise<void> {
    this.isReadOnly = true;
    if (!this.repo.exists) return;
    this.repo.checkStorage();
    const { settled, landing } = readCache<Journal>(this.repo.path("skill-ledger.json")) ?? {};
    this.head = settled ?? (landing ? null : storedTip(this.repo, branchOf(this.repo)) || null);
    this.#journal = { settled: this.head ?? undefined };
    this.tree = this.head && (await this.repo.readCommit(this.head)).tree;
  }

  /** Lists every file, in the commit and on disk, and finishes a commit that was cut short. */
  async loadAll(): Promise<void> {
    this.trees.cache = ContentCache.open(`${this.root}/cache/trees.json`);
    this.worktree.blobs = ContentCache.open(`${this.root}/cache/files.json`);
    this.files = await this.trees.files(this.tree);
    this.onDisk = this.worktree.scan();
    checkFormat(await this.text(README) ?? "", this.repo.dir);
    if (this.#journal.landing?.commit === this.head) await this.#finishCommit();
  }

  /** Takes the given files for those of `head`, and looks only at what is outside their folders. */
  loadSome(files: Map<string, Entry>): void {
    this.isPartial = true;
    this.files = files;
    this.onDisk = this.worktree.scan(SHARDED_FOLDERS);
    for (const [path, { oid }] of files) {
      if (SHARDED_FOLDERS.includes(path.split("/", 1)[0])) this.onDisk.set(path, oid);
    }
  }

  /** Whether the last writer finished, and git has done nothing since. */
  get isAtRest(): boolean {
    const { settled, landing, index } = this.#journal;
    return settled === this.head && !landing && (this.isReadOnly ||
      (index === this.#indexStamp() &&
        !GIT_OPERATION.some((name) => statOf(this.repo.path(name)))));
  }

  /** The last commit that this program checked or made. */
  get settled(): string | undefined {
    return this.#journal.settled;
  }

  /** Keeps content for a coming commit, and gives its blob id. */
  stage(content: string | Uint8Array): string {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const oid = blobId(bytes);
    this.#staged.set(oid, bytes);
    return oid;
  }

  /** A blob without asking git: `null` unless it is staged, or on disk at `path`. */
  peek(oid: string, path: string): Uint8Array | null {
    if (this.#staged.has(oid)) return this.#staged.get(oid)!;
    const bytes = this.onDisk.get(path) === oid ? this.worktree.read(path) : null;
    return bytes && blobId(bytes) === oid ? bytes : null;
  }

  /** Reads a blob, and keeps it for `peek`. */
  async read(oid: string, path: string): Promise<Uint8Array> {
    const bytes = this.peek(oid, path);
    if (bytes) return bytes;
    const stored = await this.repo.readBlob(oid);
    this.#staged.set(oid, stored);
    return stored;
  }

  /** A committed file's text. */
  async text(path: string): Promise<string | null> {
    const entry = this.files.get(path);
    return entry && isFile(entry) ? decodeText(await this.read(entry.oid, path)) : null;
  }

  /** Commits the edits, whose blobs are staged or already stored. */
  async commit(
    edits: Edits,
    { message, person, parents, purge }: Authorship,
  ): Promise<string> {
    if (this.isReadOnly) throw new Error("A ledger that was opened for reading cannot commit");
    if (!this.repo.exists) await this.repo.create();
    for (const [path, entry] of edits) {
      if (!this.leftAlone.has(path)) this.worktree.check(path);
      const bytes = entry && this.#staged.get(entry.oid);
      if (bytes) await this.repo.writeBlob(bytes, entry.oid);
    }
    const tree = (await this.trees.edit(this.tree, edits))!;
    const all = this.head && !purge ? [this.head, ...parents] : parents;
    const commit = await this.repo.writeCommit(tree, all, message, person);
    await this.advance(commit, edits, person, message.split("\n", 1)[0], purge);
    return commit;
  }

  /** Moves to a stored commit that differs from `head` by the edits. */
  async advance(
    commit: string,
    edits: Edits,
    person: Person,
    subject: string,
    purge?: boolean,
  ): Promise<void> {
    const index = this.isPartial ? this.#indexAfter(edits) : undefined;
    const paths = [...edits.keys()].filter((path) => !this.leftAlone.has(path))
      .map((path): [string, string | null] => [path, this.onDisk.get(path) ?? null]);
    this.#journal = { settled: this.settled, landing: { commit, paths, purge } };
    this.repo.unflushed.add(this.repo.path("skill-ledger.json"), JSON.stringify(this.#journal));
    await moveBranch(this.repo, { from: this.head, to: commit, person, subject });
    this.head = commit;
    this.tree = (await this.repo.readCommit(commit)).tree;
    for (const [path, entry] of edits) {
      if (entry && entry.oid === this.onDisk.get(path)) {
        this.worktree.setMode(path, entry.mode === EXECUTABLE_MODE);
      }
      if (entry) this.files.set(path, entry);
      else this.files.delete(path);
    }
    await this.#finishCommit(index);
  }

  /** Throws `NeedsMore` if the edits would overwrite a person's, or git's index is not as we left it. */
  #indexAfter(edits: Edits): Uint8Array {
    const isUnedited = [...edits.keys()].every((path) =>
      this.worktree.holds(path, this.files.get(path)?.oid)
    );
    const old = this.#journal.index === this.#indexStamp() && readBytes(this.repo.path("index"));
    if (!isUnedited || !old || !isWholeIndex(old)) throw new NeedsMore();
    return indexBytes(edits, old);
  }

  /** Writes the journalled commit's files to disk, except any that the user has changed since. */
  async #finishCommit(index?: Uint8Array): Promise<void> {
    for (const [path, before] of this.#journal.landing!.paths) {
      if ((this.onDisk.get(path) ?? null) === before) await this.restore(path);
    }
    this.endGitOperation();
    if (this.#journal.landing!.purge) await pruneHistory(this.repo, this.head!);
    this.#journal = {};
    await this.settle(index);
  }

  /** Tells git that the merge or revert which it began is over. */
  endGitOperation(): void {
    for (const name of GIT_OPERATION) {
      removeIfThere(this.repo.path(name));
    }
  }

  /** Makes the file on disk what `head` has. */
  async restore(path: string): Promise<void> {
    const entry = this.files.get(path);
    if (!entry) {
      if (this.onDisk.delete(path)) this.worktree.remove(path);
    } else if (isFile(entry) && this.onDisk.get(path) !== entry.oid) {
      this.worktree.write(path, await this.read(entry.oid, path), entry.mode === EXECUTABLE_MODE);
      this.onDisk.set(path, entry.oid);
    }
  }

  /** The paths in `head`, and those that are only on disk. */
  get paths(): string[] {
    return [...new Set([...this.files.keys(), ...this.onDisk.keys()])];
  }

  /** Notes that `head` has been checked, and writes the index again if anything else touched it. */
  async settle(index?: Uint8Array): Promise<void> {
    if (this.head === null) return;
    if (this.settled === this.head && this.#journal.index === this.#indexStamp()) return;
    try {
      await replaceLocked(this.repo, "index", index ?? indexBytes(this.files));
      this.#saveJournal({ settled: this.head, index: this.#indexStamp() });
    } catch (error) {
      // Any `git status` touches the index, and a full disk must not then stop a read-only command.
      if (error instanceof UserError || this.settled !== this.head) throw error;
    }
  }

  #indexStamp(): string {
    const index = statOf(this.repo.path("index"));
    return `${index?.size} ${index?.mtime?.getTime()}`;
  }

  #saveJournal(journal: Journal): void {
    this.repo.write(this.repo.path("skill-ledger.json"), JSON.stringify(journal));
    this.#journal = journal;
  }

  saveCaches(): void {
    this.trees.cache.save();
    this.worktree.blobs.save();
  }
}
