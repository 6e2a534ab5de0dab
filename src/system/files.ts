/** Reads, lists and writes files. A missing file is `null`, and a write is atomic. @module */
import { decoderFor } from "./decoder.ts";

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

/** Text as an editor saved it: any byte-order mark is dropped, and line ends become `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes).replace(/\r\n?/g, "\n");
}

/** A file's text, or `null` when there is no such file. */
export function readText(path: string): string | null {
  const bytes = readBytes(path);
  return bytes && decodeText(bytes);
}

/** Whether `decodeText` keeps every character. An older code page cannot be told from another. */
export function isUnicode(bytes: Uint8Array): boolean {
  try {
    decoderFor(bytes, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * A file that a person wrote, or `null` when there is none. One that is too large or would be
 * misread throws an error whose message follows "Cannot read the file:".
 */
export function readWritten(path: string, mostMebibytes: number): string | null {
  if ((statOf(path)?.size ?? 0) > mostMebibytes * 2 ** 20) {
    throw new Error(`it is larger than ${mostMebibytes} MiB`);
  }
  const bytes = readBytes(path);
  if (bytes && !isUnicode(bytes)) throw new Error("it is not saved as UTF-8 or UTF-16");
  return bytes && decodeText(bytes);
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
