/**
 * Files that get their names only once they are on the disk, as git's objects and refs do, so that
 * a power cut leaves each whole or absent. They are flushed together, which costs about one flush.
 *
 * @module
 */

/** Well under the 256 open files that macOS allows by default. */
const AT_ONCE = 64;

async function flushFile(path: string): Promise<void> {
  const file = Deno.openSync(path, { write: true });
  try {
    await file.sync();
  } finally {
    file.close();
  }
}

export class Unflushed {
  /** The temporary file for each path, in the order in which they are to appear. */
  readonly #waiting = new Map<string, string>();

  constructor(private readonly tempFolder: string) {}

  add(path: string, content: string | Uint8Array): void {
    const temp = this.#waiting.get(path) ?? `${this.tempFolder}/${crypto.randomUUID()}`;
    this.#waiting.delete(path);
    if (typeof content === "string") Deno.writeTextFileSync(temp, content);
    else Deno.writeFileSync(temp, content);
    this.#waiting.set(path, temp);
  }

  /** Where a file can be read until it is flushed. */
  placeOf(path: string): string | undefined {
    return this.#waiting.get(path);
  }

  async flush(): Promise<void> {
    const temps = [...this.#waiting.values()];
    for (let start = 0; start < temps.length; start += AT_ONCE) {
      await Promise.all(temps.slice(start, start + AT_ONCE).map(flushFile));
    }
    for (const [path, temp] of this.#waiting) {
      Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
      Deno.renameSync(temp, path);
      this.#waiting.delete(path);
    }
  }
}
