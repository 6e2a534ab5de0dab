/**
 * Writes git's index, version 2, from a commit's files or its changes. It is only there
 * for the user's `git status`. isomorphic-git can only rewrite it once for each file.
 *
 * @module
 */
import { createHash } from "node:crypto";
import { asBytes, byteOf, OID_BYTES } from "./raw_bytes.ts";
import type { Entry } from "./trees.ts";

const SIGNATURE = 0x44495243;
const HEADER_BYTES = 12;
const FIXED_BYTES = 62;
/** The length that is written for any name of this length or more. */
const LONG_NAME = 0xfff;

function sizeOf(nameBytes: number): number {
  return (FIXED_BYTES + nameBytes + 8) & ~7;
}

function checksumOf(bytes: Uint8Array): Uint8Array {
  return createHash("sha1").update(bytes.subarray(0, -OID_BYTES)).digest();
}

export function isWholeIndex(bytes: Uint8Array): boolean {
  return checksumOf(bytes).every((byte, at) => byte === bytes[bytes.length - OID_BYTES + at]);
}

/** Negative when the entry at this place comes before the name. */
function compareAt(bytes: Uint8Array, entry: number, name: string): number {
  for (let at = 0; at < name.length; at++) {
    const difference = bytes[entry + FIXED_BYTES + at] - name.charCodeAt(at);
    if (difference !== 0) return difference;
  }
  return bytes[entry + FIXED_BYTES + name.length];
}

function endOf(bytes: Uint8Array, entry: number): number {
  const start = entry + FIXED_BYTES;
  const length = bytes[start - 2] << 8 | bytes[start - 1];
  return entry + sizeOf(length < LONG_NAME ? length : bytes.indexOf(0, start) - start);
}

/** File times and sizes are left at zero, which has git compare contents once and fill them in. */
function writeEntry(view: DataView, at: number, name: string, { oid, mode }: Entry): void {
  view.setUint32(at + 24, parseInt(mode, 8));
  for (let byte = 0; byte < OID_BYTES; byte++) {
    view.setUint8(at + 40 + byte, byteOf(oid, byte));
  }
  view.setUint16(at + 60, Math.min(name.length, LONG_NAME));
  for (let byte = 0; byte < name.length; byte++) {
    view.setUint8(at + FIXED_BYTES + byte, name.charCodeAt(byte));
  }
}

/** The index after the edits, where `null` deletes. `old` must be one that this function made. */
export function indexBytes(
  edits: ReadonlyMap<string, Entry | null>,
  old: Uint8Array = new Uint8Array(HEADER_BYTES + OID_BYTES),
): Uint8Array {
  const sorted = [...edits].map(([path, entry]) => ({ name: asBytes(path), entry }))
    .sort((a, b) => a.name < b.name ? -1 : 1);
  const bytes = new Uint8Array(
    sorted.reduce((sum, { name }) => sum + sizeOf(name.length), old.length),
  );
  const view = new DataView(bytes.buffer);
  const oldEnd = old.length - OID_BYTES;
  let count = new DataView(old.buffer, old.byteOffset).getUint32(8);
  let [from, to] = [HEADER_BYTES, HEADER_BYTES];
  const copyUntil = (end: number): void => {
    if (end > from) bytes.set(old.subarray(from, end), to);
    [from, to] = [end, to + end - from];
  };
  for (const { name, entry } of sorted) {
    let next = from;
    while (next < oldEnd && compareAt(old, next, name) < 0) next = endOf(old, next);
    copyUntil(next);
    if (from < oldEnd && compareAt(old, from, name) === 0) {
      from = endOf(old, from);
      count--;
    }
    if (!entry) continue;
    writeEntry(view, to, name, entry);
    to += sizeOf(name.length);
    count++;
  }
  copyUntil(oldEnd);
  [SIGNATURE, 2, count].forEach((word, index) => view.setUint32(index * 4, word));
  const index = bytes.subarray(0, to + OID_BYTES);
  index.set(checksumOf(index), to);
  return index;
}
