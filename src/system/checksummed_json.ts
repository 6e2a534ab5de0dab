/**
 * Reads and writes JSON with a checksum, for caches. A damaged cache can still be valid JSON, and a
 * commit made from a wrong list of files would drop some.
 *
 * @module
 */
import { createHash } from "node:crypto";
import { writeWhole } from "./files.ts";

/** The file is `["<checksum>",<value>]`. */
function openingFor(rest: Uint8Array | string): string {
  return `["${createHash("sha1").update(rest).digest("hex")}",`;
}

const OPENING_BYTES = 44;

export function writeChecksummed(path: string, value: unknown): void {
  const rest = `${JSON.stringify(value)}]`;
  writeWhole(path, openingFor(rest) + rest);
}

/** `null` when the file is missing, or is not just as `writeChecksummed` left it. */
export function readChecksummed<T>(path: string): T | null {
  try {
    const bytes = Deno.readFileSync(path);
    const text = new TextDecoder().decode(bytes);
    return text.startsWith(openingFor(bytes.subarray(OPENING_BYTES))) ? JSON.parse(text)[1] : null;
  } catch {
    return null;
  }
}
