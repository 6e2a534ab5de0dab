/** Reads the start of a transcript, which is enough to tell its format. @module */
import { messageOf, UserError } from "../../system/errors.ts";
import { decodeText } from "../../system/text_file.ts";

/** The text of a transcript's first `size` bytes. */
export function headOf(path: string, size: number): string {
  let file: Deno.FsFile | undefined;
  try {
    if (!Deno.statSync(path).isFile) throw new Error("it is not a file");
    file = Deno.openSync(path);
    const bytes = new Uint8Array(size);
    return decodeText(bytes.subarray(0, file.readSync(bytes) ?? 0));
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound
      ? "there is no such file"
      : messageOf(error);
    throw new UserError(`Cannot read ${path}: ${cause}; name a transcript that you can read.`);
  } finally {
    file?.close();
  }
}
