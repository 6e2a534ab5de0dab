/**
 * Reads, lists and writes files, with no library, so the hook may call it. A missing file is
 * `null`, and a write is atomic. text_file.ts reads text that a person may have saved.
 *
 * @module
 */

function orMissing<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    const code = (error as { code?: string }).code;
    if (error instanceof Deno.errors.NotFound || code === "ENOTDIR") return null;
    throw error;
  }
}

export function readBytes(path: string): Uint8Array | null {
  return orMissing(() => Deno.readFileSync(path));
}

/** A file that git or this program wrote, which is always UTF-8. */
export function readUtf8(path: string): string | null {
  return orMissing(() => Deno.readTextFileSync(path));
}

export function statOf(path: string): Deno.FileInfo | null {
  return orMissing(() => Deno.statSync(path));
}

/** A folder's entries by name; none when it is missing. */
export function entriesOf(folder: string): Deno.DirEntry[] {
  const entries = orMissing(() => [...Deno.readDirSync(folder)]) ?? [];
  return entries.sort((a, b) => a.name < b.name ? -1 : 1);
}

export function removeIfThere(path: string): void {
  orMissing(() => Deno.removeSync(path, { recursive: true }));
}

export interface WriteOptions {
  mode?: number;
  /** Where the temporary file goes, on the same file system. The default is beside the target. */
  tempFolder?: string;
}

/** Writes a whole file and renames it into place, so that no reader ever sees half of it. */
export function writeWhole(
  path: string,
  content: string | Uint8Array,
  { mode, tempFolder }: WriteOptions = {},
): void {
  const folder = path.slice(0, path.lastIndexOf("/") + 1) || ".";
  const temp = `${tempFolder ?? folder}/.${crypto.randomUUID()}.tmp`;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  Deno.mkdirSync(folder, { recursive: true });
  try {
    Deno.writeFileSync(temp, bytes, { mode });
    Deno.renameSync(temp, path);
  } catch (error) {
    removeIfThere(temp);
    throw error;
  }
}

/** Removes the temporary files that killed writers left in a folder over an hour ago. */
export function sweepTemporary(folder: string): void {
  for (const { name } of entriesOf(folder)) {
    if (!/^\.[0-9a-f-]{36}\.tmp$/.test(name)) continue;
    const written = statOf(`${folder}/${name}`)?.mtime?.getTime() ?? 0;
    if (Date.now() - written > 3_600_000) removeIfThere(`${folder}/${name}`);
  }
}

/** A JSON file that can be rebuilt: `null` when it is missing or damaged. */
export function readCache<T>(path: string): T | null {
  try {
    return JSON.parse(Deno.readTextFileSync(path));
  } catch {
    return null;
  }
}
