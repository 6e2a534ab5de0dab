/** One file that installing or removing would change. @module */

/** A `null` text is a file that does not exist. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
  /** For a file beside the SKILL.md: its blob in the ledger, which is what gets written. */
  blob?: { oid: string; mode: number };
}
