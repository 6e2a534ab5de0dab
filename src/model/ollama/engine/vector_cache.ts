/** Embeddings on disk: a file of 32-bit floats for each, named by a hash of model and text. @module */
import { entriesOf, removeIfThere, statOf, writeWhole } from "../../../system/files.ts";
import { dataFolder, type Host } from "../../../system/host.ts";

const FOLDER = "cache/embeddings";
/** About 60 MB at 768 dimensions. */
const MOST_VECTORS = 20_000;

export class VectorCache {
  #count?: number;

  constructor(private readonly host: Host, private readonly most = MOST_VECTORS) {}

  /** Gives `null` for a file that is missing or damaged. */
  read(key: string): Float32Array | null {
    const path = `${this.host.root}/${FOLDER}/${key}`;
    try {
      const vector = new Float32Array(new Uint8Array(Deno.readFileSync(path)).buffer);
      // Vectors are stored at length 1, which a truncated or overwritten one no longer has.
      if (!(Math.abs(dot(vector, vector) - 1) < 1e-5)) return null;
      Deno.utimeSync(path, new Date(), new Date());
      return vector;
    } catch {
      return null;
    }
  }

  write(key: string, vector: Float32Array): void {
    const folder = dataFolder(this.host, FOLDER);
    this.#count ??= entriesOf(folder).length;
    writeWhole(`${folder}/${key}`, new Uint8Array(vector.buffer), { mode: 0o600 });
    if (++this.#count > this.most) this.#evict(folder);
  }

  /** Drops the least recently used tenth, so that the next writes need no sweep. */
  #evict(folder: string): void {
    const files = entriesOf(folder).map(({ name }) => `${folder}/${name}`)
      .map((path) => ({ path, used: statOf(path)?.mtime?.getTime() ?? 0 }))
      .sort((a, b) => b.used - a.used);
    this.#count = Math.min(files.length, Math.floor(this.most * 0.9));
    for (const { path } of files.slice(this.#count)) removeIfThere(path);
  }
}

/** The cosine, for vectors of length 1. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}
