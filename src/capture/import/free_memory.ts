/** Lets go of what one stage of a long import has gathered, before the next begins. @module */
import { Table } from "../../ledger/cache/table.ts";
import { forgetResults } from "../../text/memo.ts";

export function freeMemory(): void {
  Table.release();
  forgetResults();
  // V8 lets its heap grow to several times what is in use. The build exposes `gc`; tests lack it.
  (globalThis as { gc?(): void }).gc?.();
}
