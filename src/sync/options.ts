/** What a caller tells a sync. @module */
import type { FollowUp } from "../ledger/ledger.ts";

export interface SyncOptions {
  /** The remote, which is remembered. The default is the remembered one. */
  url?: string;
  dryRun?: boolean;
  /** Adds decisions to a merge of work from both sides, which neither has seen together. */
  followUps: readonly FollowUp[];
  tell(text: string): void;
  warn(text: string): void;
}
