/** Reads a transcript that is one document, and so cannot be streamed. @module */
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import { decodeText } from "../../system/text_file.ts";
import { bytesOf } from "./bytes.ts";
import { parsedRow, type Row } from "./json.ts";

const MOST_BYTES = 256 * 2 ** 20;

export function documentText(path: string): string {
  const tooLarge = () =>
    new UserError(
      `Cannot read ${path}: it is one JSON document of more than ${MOST_BYTES / 2 ** 20} MB; ` +
        "name a smaller session.",
    );
  if ((statOf(path)?.size ?? 0) > MOST_BYTES) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of bytesOf(path)) {
    if ((size += chunk.length) > MOST_BYTES) throw tooLarge();
    chunks.push(chunk.slice());
  }
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return decodeText(bytes);
}

/** The JSON object in a file, which must have `field`. A client may print a line before it. */
export function readDocument(path: string, field: string, label: string): Row {
  const text = documentText(path);
  const document = parsedRow(text.slice(text.indexOf("{")));
  if (document[field]) return document;
  throw new UserError(
    `Cannot read ${path}: it is cut short or is not JSON; name a whole session of ${label}.`,
  );
}
