/** Short, stable hashes of text. @module */
import { createHash } from "node:crypto";

/** The 16 hex digits that name runs, decisions and project keys. Part of the ledger's format. */
export function hashOf(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 16);
}
