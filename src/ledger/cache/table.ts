/**
 * Rows of JSON on disk, with an index of numbers that is searched without reading them.
 *
 * `rows` only grows, so a reader is safe beside a writer. `index` is replaced whole, and holds a
 * checksum of itself and of each row: a damaged table is no table, and never a wrong one.
 *
 * @module
 */
import { createHash } from "node:crypto";
import { removeIfThere, writeWhole } from "../../system/files.ts";
import { buildId, stampOf } from "../records/content_cache.ts";

/** The numbers that each row has in the index. */
export const NUMBERS = [
  "flags",
  "project",
  "minute",
  "ms",
  "order",
  "turns",
  "calls",
  "version",
  "group",
] as const;
/** The lists of numbers that it has there. */
const LISTS = ["ids", "links", "terms"] as const;

export type Numbers = Record<typeof NUMBERS[number], number>;
export type Lists = Record<typeof LISTS[number], readonly number[] | Int32Array>;
type ListName = keyof Lists;

const COLUMNS = [...NUMBERS, ...LISTS, "end", "offset", "bytes", "sum"] as const;
type Column = typeof COLUMNS[number];
const AT = Object.fromEntries(COLUMNS.map((name, at) => [name, at])) as Record<Column, number>;
const WIDTH = COLUMNS.length;
const SUM_BYTES = 20;
/** The checksum, and the sizes of the header, the columns and the lists. */
const OPENING_BYTES = SUM_BYTES + 12;

export class DamagedRow extends Error {}

function sumOf(bytes: Uint8Array): number {
  let sum = 0x811c9dc5 | 0;
  for (let at = 0; at < bytes.length; at++) sum = Math.imul(sum ^ bytes[at], 0x01000193);
  return sum;
}

function sealOf(index: Uint8Array): Uint8Array {
  return createHash("sha1").update(buildId()).update(index.subarray(SUM_BYTES)).digest();
}

/** Numbers that are added to at the end. */
class Growing {
  length: number;

  constructor(public values: Int32Array = new Int32Array()) {
    this.length = values.length;
  }

  push(more: ArrayLike<number>): void {
    if (this.length + more.length > this.values.length) {
      const larger = new Int32Array(Math.ceil((this.length + more.length) * 1.25) + 1024);
      larger.set(this.values);
      this.values = larger;
    }
    this.values.set(more, this.length);
    this.length += more.length;
  }
}

/** A command opens the ledger several times, and mostly finds the table as it left it. */
let kept: { stamp: string; table: Table<unknown, unknown> } | undefined;

export class Table<Header, Row> {
  #columns = new Growing();
  #lists = new Growing();
  readonly #read = new Map<number, Row>();
  /** How many rows are on disk. */
  #saved = 0;

  constructor(private readonly folder: string, public header: Header) {}

  /** Nothing when it is missing, damaged, or of another build. */
  static open<Header, Row>(folder: string): Table<Header, Row> | undefined {
    const stamp = `${folder} ${stampOf(`${folder}/index`)}`;
    if (kept?.stamp === stamp) return kept.table as Table<Header, Row>;
    kept = undefined;
    try {
      const index = Deno.readFileSync(`${folder}/index`);
      if (sealOf(index).some((byte, at) => byte !== index[at])) return undefined;
      const [header, columns, lists] = new Int32Array(index.buffer, SUM_BYTES, 3);
      const text = new TextDecoder().decode(index.subarray(OPENING_BYTES, OPENING_BYTES + header));
      const table = new Table<Header, Row>(folder, JSON.parse(text));
      const numbers = new Int32Array(index.buffer, OPENING_BYTES + header, columns + lists);
      table.#columns = new Growing(numbers.subarray(0, columns));
      table.#lists = new Growing(numbers.subarray(columns));
      table.#saved = table.length;
      kept = { stamp, table };
      return table;
    } catch {
      return undefined;
    }
  }

  /** Lets go of the table that was last used, and of the rows that were read from it. */
  static release(): void {
    kept = undefined;
  }

  /** Rows are numbered from 0. Those that were removed keep their numbers. */
  get length(): number {
    return this.#columns.length / WIDTH;
  }

  number(row: number, name: Column): number {
    return this.#columns.values[row * WIDTH + AT[name]];
  }

  /** The rows that have any of these flags. A row without flags is one that was removed. */
  flagged(flags = -1): number[] {
    const [columns, found] = [this.#columns.values, [] as number[]];
    for (let row = 0, rows = this.length; row < rows; row++) {
      if (columns[row * WIDTH] & flags) found.push(row);
    }
    return found;
  }

  list(row: number, name: ListName): Int32Array {
    const [columns, at] = [this.#columns.values, row * WIDTH + AT[name]];
    return this.#lists.values.subarray(columns[at], columns[at + 1]);
  }

  listsOf(row: number): Lists {
    const [ids, links, terms] = LISTS.map((name) => this.list(row, name).slice());
    return { ids, links, terms };
  }

  first(row: number, name: ListName): number {
    return this.#lists.values[this.number(row, name)];
  }

  /** For each key, the rows with any of these flags whose list has it. It pays for many look-ups. */
  byKey(name: ListName, flags = -1): Map<number, number[]> {
    const [lists, found] = [this.#lists.values, new Map<number, number[]>()];
    for (const row of this.flagged(flags)) {
      const column = row * WIDTH + AT[name];
      for (let at = this.#columns.values[column]; at < this.#columns.values[column + 1]; at++) {
        const rows = found.get(lists[at]);
        if (rows) rows.push(row);
        else found.set(lists[at], [row]);
      }
    }
    return found;
  }

  /** The rows with any of these flags whose list has one of the keys. */
  having(name: ListName, keys: ReadonlySet<number>, flags = -1): number[] {
    if (keys.size === 0) return [];
    const [columns, lists, column] = [this.#columns.values, this.#lists.values, AT[name]];
    // Most keys fail this test, which is much quicker than asking the set.
    const mayHave = new Uint8Array(1 << 18);
    for (const key of keys) mayHave[key >>> 14] = 1;
    const found: number[] = [];
    for (let start = 0, end = this.#columns.length; start < end; start += WIDTH) {
      if (!(columns[start] & flags)) continue;
      for (let at = columns[start + column]; at < columns[start + column + 1]; at++) {
        if (!mayHave[lists[at] >>> 14] || !keys.has(lists[at])) continue;
        found.push(start / WIDTH);
        break;
      }
    }
    return found;
  }

  /** Gives the same object each time for one row. Throws `DamagedRow`. */
  read(rows: readonly number[]): Row[] {
    const unread = rows.filter((row) => !this.#read.has(row));
    try {
      if (unread.length > 0) this.#fetch(unread);
    } catch (cause) {
      kept = undefined;
      throw new DamagedRow(`${this.folder}/rows is damaged`, { cause });
    }
    return rows.map((row) => this.#read.get(row)!);
  }

  #fetch(rows: readonly number[]): void {
    const [file, decoder] = [Deno.openSync(`${this.folder}/rows`), new TextDecoder()];
    let [block, from] = [new Uint8Array(), 0];
    try {
      for (const row of rows) {
        const [offset, size] = [this.number(row, "offset"), this.number(row, "bytes")];
        if (offset < from || offset + size > from + block.length) {
          [block, from] = [new Uint8Array(Math.max(size, 8192)), offset];
          file.seekSync(offset, Deno.SeekMode.Start);
          file.readSync(block);
        }
        const bytes = block.subarray(offset - from, offset - from + size);
        if (sumOf(bytes) !== this.number(row, "sum")) throw new Error(`Row ${row} has changed`);
        this.#read.set(row, JSON.parse(decoder.decode(bytes)));
      }
    } finally {
      file.close();
    }
  }

  add(value: Row, lists: Lists): number {
    const [row, columns] = [this.length, new Int32Array(WIDTH)];
    for (const name of LISTS) {
      columns[AT[name]] = this.#lists.length;
      this.#lists.push(lists[name]);
    }
    columns[AT.end] = this.#lists.length;
    this.#columns.push(columns);
    this.#read.set(row, value);
    return row;
  }

  set(row: number, numbers: Partial<Record<Column, number>>): void {
    for (const name in numbers) {
      this.#columns.values[row * WIDTH + AT[name as Column]] = numbers[name as Column]!;
    }
  }

  remove(row: number): void {
    this.set(row, { flags: 0 });
    if (row < this.#saved) this.#read.delete(row);
  }

  /** Lets `change` add, set and remove, and saves the result. Call it under the ledger's lock. */
  update<T>(change: () => T): T {
    kept = undefined;
    const result = change();
    if (this.#saved === 0) removeIfThere(this.folder);
    Deno.mkdirSync(this.folder, { recursive: true });
    this.#appendRows();
    this.#dropRemovedLists();
    writeWhole(`${this.folder}/index`, this.#indexBytes());
    kept = { stamp: `${this.folder} ${stampOf(`${this.folder}/index`)}`, table: this };
    return result;
  }

  #appendRows(): void {
    const last = this.#saved - 1;
    let offset = last < 0 ? 0 : this.number(last, "offset") + this.number(last, "bytes");
    const file = Deno.openSync(`${this.folder}/rows`, { create: true, append: true });
    try {
      // A writer that was killed may have left rows that no index lists.
      file.truncateSync(offset);
      for (const encoder = new TextEncoder(); this.#saved < this.length; this.#saved++) {
        const bytes = encoder.encode(`${JSON.stringify(this.#read.get(this.#saved))}\n`);
        for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
        this.set(this.#saved, { offset, bytes: bytes.length, sum: sumOf(bytes) });
        offset += bytes.length;
      }
    } finally {
      file.close();
    }
  }

  /** A large candidate's list is long, and each of its changes removes one. */
  #dropRemovedLists(): void {
    const [columns, lists] = [this.#columns.values, this.#lists];
    let end = 0;
    for (let at = 0; at < this.#columns.length; at += WIDTH) {
      const from = columns[at + AT.ids];
      const size = columns[at] ? columns[at + AT.end] - from : 0;
      if (from !== end) lists.values.copyWithin(end, from, from + size);
      for (let column = at + AT.ids; column <= at + AT.end; column++) {
        columns[column] = end + Math.min(size, columns[column] - from);
      }
      end += size;
    }
    lists.length = end;
  }

  #indexBytes(): Uint8Array {
    const text = new TextEncoder().encode(JSON.stringify(this.header));
    const [header, columns, lists] = [(text.length + 3) & ~3, this.#columns, this.#lists];
    const index = new Uint8Array(OPENING_BYTES + header + 4 * (columns.length + lists.length));
    new Int32Array(index.buffer, SUM_BYTES, 3).set([header, columns.length, lists.length]);
    index.fill(0x20, OPENING_BYTES, OPENING_BYTES + header).set(text, OPENING_BYTES);
    const numbers = new Int32Array(index.buffer, OPENING_BYTES + header);
    numbers.set(columns.values.subarray(0, columns.length));
    numbers.set(lists.values.subarray(0, lists.length), columns.length);
    index.set(sealOf(index));
    return index;
  }
}
