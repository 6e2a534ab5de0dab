/**
 * A cache on disk whose keys say what their values are made from. It can be behind but never
 * wrong, so it needs no care after a crash, and is saved only once enough is new.
 *
 * @module
 */
import { statOf } from "../../system/files.ts";
import { readChecksummed, writeChecksummed } from "../../system/checksummed_json.ts";
import { VERSION } from "../../system/version.ts";

/** A cache is saved once more entries than this are new, or more than this share of them. */
const SAVE_AFTER = 40;
const SAVE_SHARE = 1 / 50;
/** A command uses seven caches, and a process seldom opens more than one ledger. */
const MOST_KEPT = 7;

/** Another build may work out other values from the same content. */
export function buildId(): string {
  const program = statOf(Deno.execPath());
  return `${VERSION}:${program?.size}:${program?.mtime?.getTime()}`;
}

/** `round` is the last opening of the ledger that used the entry. */
type Slot<Value> = [key: string, value: Value, round: number];

export function stampOf(path: string): string {
  const info = statOf(path);
  return `${info?.ino} ${info?.size} ${info?.mtime?.getTime()}`;
}

function slotsIn<Value>(path: string): Slot<Value>[] {
  const file = readChecksummed<{ build: string; slots: Slot<Value>[] }>(path);
  return file?.build === buildId() ? file.slots : [];
}

const kept = new Map<string, ContentCache<unknown>>();

export class ContentCache<Value> {
  readonly #slots = new Map<string, Slot<Value>>();
  #stamp: string;
  #round = 0;
  #added = 0;

  private constructor(private readonly path: string) {
    this.#stamp = path && stampOf(path);
    for (const slot of path ? slotsIn<Value>(path) : []) this.#slots.set(slot[0], slot);
  }

  /** One that starts empty, and is never saved. */
  static inMemory<Value>(): ContentCache<Value> {
    return new ContentCache<Value>("");
  }

  /** A command that opens the ledger several times reads the file once, unless it is replaced. */
  static open<Value>(path: string): ContentCache<Value> {
    const old = kept.get(path) as ContentCache<Value> | undefined;
    const cache = old && old.#stamp === stampOf(path) ? old : new ContentCache<Value>(path);
    kept.delete(path);
    kept.set(path, cache);
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
    cache.#round++;
    return cache;
  }

  get(key: string): Value | undefined {
    const slot = this.#slots.get(key);
    if (slot) slot[2] = this.#round;
    return slot?.[1];
  }

  set(key: string, value: Value): Value {
    this.#slots.set(key, [key, value, this.#round]);
    this.#added++;
    return value;
  }

  delete(key: string): void {
    this.#slots.delete(key);
  }

  /** Leaves an entry out of the next save. */
  drop(key: string): void {
    const slot = this.#slots.get(key);
    if (slot) slot[2] = 0;
  }

  /** Keeps only what this opening used, which bounds the file. A failure costs only time. */
  save(): void {
    const enough = Math.min(SAVE_AFTER, this.#slots.size * SAVE_SHARE);
    if (this.#added <= enough || !this.path) return;
    this.#added = 0;
    const used: Slot<Value>[] = [];
    for (const [key, value, round] of this.#slots.values()) {
      if (round === this.#round) used.push([key, value, 0]);
      else this.#slots.delete(key);
    }
    try {
      writeChecksummed(this.path, { build: buildId(), slots: used });
      this.#stamp = stampOf(this.path);
    } catch { /* a full disk must not fail a command whose work is done */ }
  }
}
