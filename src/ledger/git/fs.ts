/**
 * The file system that isomorphic-git is given. With plain writes, a kill leaves empty objects and
 * refs behind; here the caller writes each file whole and renames it into place.
 *
 * @module
 */
import { promises, statSync } from "node:fs";
import type { PromiseFsClient } from "isomorphic-git";
import { entriesOf, readBytes } from "../../system/files.ts";

type Encoding = string | { encoding?: string } | undefined;

/** Runs at once, which is several times quicker than the thread pool for small files. */
function promised<Args extends unknown[], T>(
  work: (...args: Args) => T,
): (...args: Args) => Promise<T> {
  return (...args) => new Promise((resolve) => resolve(work(...args)));
}

/** Where else to look for a file or a folder, if anywhere. */
type Elsewhere = (path: string) => string | undefined;

function readFile(path: string, options: Encoding, other?: string): string | Uint8Array {
  const bytes = readBytes(path) ?? (other ? readBytes(other) : null);
  if (!bytes) throw Object.assign(new Error(`No such file: ${path}`), { code: "ENOENT" });
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? new TextDecoder().decode(bytes) : bytes;
}

export function wholeFileSystem(
  writeFile: (path: string, content: string | Uint8Array) => void,
  elsewhere?: Elsewhere,
): PromiseFsClient {
  const readdir = async (path: string): Promise<string[]> => {
    const other = elsewhere?.(path);
    if (!other) return await promises.readdir(path);
    return [...new Set([path, other].flatMap(entriesOf).map(({ name }) => name))];
  };
  const { unlink, mkdir, rmdir, lstat, readlink, symlink } = promises;
  const stat = promised((path: string) => statSync(path));
  return {
    promises: {
      readFile: promised((path: string, options: Encoding) =>
        readFile(path, options, elsewhere?.(path))
      ),
      writeFile: promised(writeFile),
      ...{ unlink, readdir, mkdir, rmdir, stat, lstat, readlink, symlink },
    },
  };
}
