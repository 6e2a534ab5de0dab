/** Reads a text file however it was saved: UTF-8 or UTF-16, with any line ends. @module */
import { decoderFor } from "./decoder.ts";
import { readBytes, statOf } from "./files.ts";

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
