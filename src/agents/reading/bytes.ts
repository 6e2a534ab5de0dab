/** Streams a transcript's bytes, unpacked where the file is compressed. @module */
import { Gunzip } from "fflate";
import { Decompress } from "fzstd";

const CHUNK_BYTES = 2 ** 19;
/** Packed bytes go in a little at a time, since they may grow a thousandfold. */
const PACKED_BYTES = 2 ** 12;

/** By the bytes that a file begins with. */
const UNPACKERS = new Map<string, typeof Decompress | typeof Gunzip>([
  ["40,181,47", Decompress],
  ["31,139,8", Gunzip],
]);

/** Each chunk is valid only until the next is asked for. `size` is the most to read at once. */
export function* bytesOf(path: string, size = CHUNK_BYTES): Generator<Uint8Array> {
  const file = Deno.openSync(path);
  try {
    const buffer = new Uint8Array(Math.min(size, file.statSync().size || size));
    const next = () => buffer.subarray(0, file.readSync(buffer) ?? 0);
    let chunk = next();
    const Unpacker = UNPACKERS.get(chunk.subarray(0, 3).join());
    const unpacked: Uint8Array[] = [];
    const unpacker = Unpacker &&
      new Unpacker((bytes: Uint8Array) => void unpacked.push(bytes.slice()));
    for (; chunk.length > 0; chunk = next()) {
      if (!unpacker) yield chunk;
      for (let at = 0; unpacker && at < chunk.length; at += PACKED_BYTES) {
        unpacker.push(chunk.slice(at, at + PACKED_BYTES));
        yield* unpacked.splice(0).filter(({ length }) => length > 0);
      }
    }
    unpacker?.push(new Uint8Array(0), true);
    yield* unpacked.filter(({ length }) => length > 0);
  } finally {
    file.close();
  }
}
