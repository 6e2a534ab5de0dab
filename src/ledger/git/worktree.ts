/** Scans, reads and writes the ledger's files on disk. It never follows a link. @module */
import { UserError } from "../../system/errors.ts";
import { entriesOf, readBytes, removeIfThere, statOf } from "../../system/files.ts";
import { ContentCache } from "../records/content_cache.ts";
import { blobId, type Repo } from "./repo.ts";

/** No ledger file comes near this; a larger one is neither read nor committed. */
export const MOST_FILE_BYTES = 16 * 1024 * 1024;

/** The blob that a file held when it had this size and time. */
export type Seen = [oid: string, size: number, time: number];

function isLink(path: string): boolean {
  try {
    return Deno.lstatSync(path).isSymlink;
  } catch {
    return false;
  }
}

export class Worktree {
  readonly #safeFolders = new Set<string>();
  blobs: ContentCache<Seen> = ContentCache.inMemory();

  constructor(private readonly repo: Repo) {}

  /** The blob id of every file by path; `null` for a link, a special file or an oversized one. */
  scan(skipped: readonly string[] = []): Map<string, string | null> {
    const found = new Map<string, string | null>();
    const walk = (prefix: string): void => {
      for (const { name, isDirectory, isFile } of Deno.readDirSync(`${this.repo.dir}/${prefix}`)) {
        if (name.length === 4 && name.toLowerCase() === ".git") continue;
        if (isDirectory && skipped.includes(prefix + name)) continue;
        if (isDirectory) walk(`${prefix}${name}/`);
        else found.set(prefix + name, isFile ? this.#blobAt(prefix + name) : null);
      }
    };
    if (statOf(this.repo.dir)) walk("");
    return found;
  }

  #blobAt(path: string): string | null {
    const { size, mtime } = Deno.lstatSync(`${this.repo.dir}/${path}`);
    if (size > MOST_FILE_BYTES) return null;
    const time = mtime?.getTime() ?? 0;
    const known = this.blobs.get(path);
    if (known?.[1] === size && known[2] === time) return known[0];
    const oid = blobId(this.read(path) ?? new Uint8Array());
    // A file that changes again within one tick of the file system's clock would look the same.
    const tick = time % 1000 === 0 ? 2000 : 20;
    if (Date.now() - time > tick) this.blobs.set(path, [oid, size, time]);
    return oid;
  }

  /** Whether the file is this blob, or with none, is not there. */
  holds(path: string, oid?: string): boolean {
    const info = statOf(`${this.repo.dir}/${path}`);
    return info ? info.isFile && this.#blobAt(path) === oid : oid === undefined;
  }

  read(path: string): Uint8Array | null {
    return readBytes(`${this.repo.dir}/${path}`);
  }

  /** Refuses a path that would lead out of the ledger or into `.git`. */
  check(path: string): void {
    const names = path.split("/");
    if (names.some((name) => /^(?:\.{0,2}|\.git)$/i.test(name))) {
      throw new UserError(`The path "${path}" leads outside the ledger's files; remove it.`);
    }
    for (let depth = 1; depth < names.length; depth++) {
      const folder = `${this.repo.dir}/${names.slice(0, depth).join("/")}`;
      if (this.#safeFolders.has(folder)) continue;
      if (isLink(folder)) throw new UserError(`${folder} is a link; make it a plain folder.`);
      this.#safeFolders.add(folder);
    }
  }

  write(path: string, bytes: Uint8Array, executable = false): void {
    this.check(path);
    this.repo.write(`${this.repo.dir}/${path}`, bytes, { mode: executable ? 0o755 : undefined });
  }

  setMode(path: string, executable: boolean): void {
    const file = `${this.repo.dir}/${path}`;
    const mode = Deno.lstatSync(file).mode! & 0o666;
    Deno.chmodSync(file, executable ? mode | 0o100 : mode);
  }

  remove(path: string): void {
    this.check(path);
    removeIfThere(`${this.repo.dir}/${path}`);
    const folder = `${this.repo.dir}/${path.slice(0, path.lastIndexOf("/") + 1)}`;
    if (entriesOf(folder).length === 0) removeIfThere(folder);
  }
}
