/** Gives the decoder for a file that may be saved as UTF-8 or UTF-16. @module */
import Encoding from "encoding-japanese";

const LABELS: Record<string, string> = { UTF16LE: "utf-16le", UTF16BE: "utf-16be", UTF8: "utf-8" };

/**
 * The decoder for a file that begins with `start`. It drops a byte-order mark.
 *
 * The library sees two bytes, the first pair that is not padding. Shown more, it would take a
 * UTF-8 file with a stray NUL, as a crash leaves in a transcript, for UTF-16.
 */
export function decoderFor(start: Uint8Array, options?: TextDecoderOptions): TextDecoder {
  const at = start.findIndex((byte) => byte !== 0) & ~1;
  const found = Encoding.detect(start.subarray(at, at + 2), ["UTF16LE", "UTF16BE"]);
  return new TextDecoder(LABELS[found || "UTF8"], options);
}
