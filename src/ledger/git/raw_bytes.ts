/** Paths and object ids as git's trees and index hold them. @module */

export const OID_BYTES = 20;

/** Git sorts by UTF-8 bytes, so each path is compared as one character a byte. */
export function asBytes(path: string): string {
  return /^[ -~]*$/.test(path) ? path : String.fromCharCode(...new TextEncoder().encode(path));
}

function hexDigit(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code <= 57 ? code - 48 : code - 87;
}

export function byteOf(oid: string, place: number): number {
  return hexDigit(oid, place * 2) << 4 | hexDigit(oid, place * 2 + 1);
}
