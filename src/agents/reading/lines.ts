/** Streams the JSON rows of a transcript of any size, holding one line at a time. @module */
import { decoderFor } from "../../system/decoder.ts";
import { bytesOf } from "./bytes.ts";
import { isRow, type Row } from "./json.ts";

/** A longer line is skipped with a warning. Parsing one takes several times its size in memory. */
export const MAX_LINE_BYTES = 32 * 2 ** 20;

/** The name of a file of JSON lines. Codex compresses those of its older sessions. */
export const LINES_FILE = /\.jsonl(?:\.zst|\.gz)?$/i;

const NEWLINE = 10;
const MAX_WARNINGS = 3;

/**
 * A file as UTF-8, in which a newline byte is always a line end. Each chunk is valid only until the
 * next is asked for.
 */
function* chunksOf(path: string): Generator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  for (const chunk of bytesOf(path)) {
    decoder ??= decoderFor(chunk);
    yield decoder.encoding === "utf-8"
      ? chunk
      : new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
  }
}

/** The lines that each chunk completes; `null` stands for one that is too long. */
function* linesOf(path: string): Generator<(string | null)[]> {
  const decoder = new TextDecoder();
  let held = new Uint8Array(0);
  let size = 0;
  const hold = (bytes: Uint8Array) => {
    const end = size + bytes.length;
    if (end <= MAX_LINE_BYTES) {
      if (end > held.length) {
        const grown = new Uint8Array(Math.min(end * 4, MAX_LINE_BYTES));
        grown.set(held.subarray(0, size));
        held = grown;
      }
      held.set(bytes, size);
    }
    size = end;
  };
  const finish = (bytes: Uint8Array) => {
    if (size === 0) return decoder.decode(bytes);
    hold(bytes);
    const line = size > MAX_LINE_BYTES ? null : decoder.decode(held.subarray(0, size));
    size = 0;
    return line;
  };
  for (const chunk of chunksOf(path)) {
    const lines = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      lines.push(finish(chunk.subarray(start, end)));
    }
    hold(chunk.subarray(start));
    yield lines;
  }
  yield [finish(new Uint8Array(0))];
}

function parseRow(text: string): Row | null {
  try {
    const value = JSON.parse(text);
    return isRow(value) ? value : null;
  } catch {
    return null;
  }
}

/** Where a row may begin inside a line. In valid JSON, `{"key":` follows only `:`, `,` or `[`. */
const ROW_START = /(?=\{"\w{1,40}":)(?<![:,[] ?)/;
const MAX_PIECES = 100_000;

/** Splits a line in which several rows ran together. `null` stands for a row that is cut short. */
function splitRows(line: string): (Row | null)[] {
  return line.split(ROW_START, MAX_PIECES)
    .map((piece) => piece.replaceAll("\0", "").trim())
    .filter((piece) => piece !== "")
    .map((piece) => piece.endsWith("}") ? parseRow(piece) : null);
}

/**
 * Every JSON object in a file of lines, in order. A bad line gets a warning that names it and never
 * quotes it, since it is not scrubbed.
 */
export async function* readRows(
  path: string,
  warn: (message: string) => void,
): AsyncGenerator<Row> {
  let number = 0;
  let skipped = 0;
  const skip = (why: string) => {
    if (++skipped <= MAX_WARNINGS) warn(`${path}:${number}: skipped a line that ${why}.`);
  };
  for (const lines of linesOf(path)) {
    for (const line of lines) {
      number++;
      if (line === null) skip(`is longer than ${MAX_LINE_BYTES / 2 ** 20} MB`);
      if (!line || line === "\r") continue;
      const whole = parseRow(line);
      const rows = whole ? [whole] : splitRows(line);
      if (rows.includes(null)) skip("is cut short or is not JSON");
      for (const row of rows) if (row) yield row;
    }
  }
  if (skipped > MAX_WARNINGS) warn(`${path}: skipped ${skipped - MAX_WARNINGS} more bad lines.`);
}
