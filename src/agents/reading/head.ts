/** Reads the start of a transcript, which is enough to tell its format. @module */
import { messageOf, UserError } from "../../system/errors.ts";
import { decodeText } from "../../system/text_file.ts";
import { bytesOf } from "./bytes.ts";

/** The text of a transcript's first `size` bytes. */
export function headOf(path: string, size: number): string {
  try {
    if (!Deno.statSync(path).isFile) throw new Error("it is not a file");
    const bytes = new Uint8Array(size);
    let length = 0;
    for (const chunk of bytesOf(path, size)) {
      bytes.set(chunk.subarray(0, size - length), length);
      length = Math.min(size, length + chunk.length);
      if (length === size) break;
    }
    return decodeText(bytes.subarray(0, length));
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound
      ? "there is no such file"
      : messageOf(error);
    throw new UserError(`Cannot read ${path}: ${cause}; name a transcript that you can read.`);
  }
}

/** For a look at a file that is not being imported. Importing it says what is wrong with it. */
export function headOrNothing(path: string, size: number): string {
  try {
    return headOf(path, size);
  } catch {
    return "";
  }
}
