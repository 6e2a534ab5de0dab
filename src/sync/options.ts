/** What a caller tells a sync. @module */

export interface SyncOptions {
  /** The remote, which is remembered. The default is the remembered one. */
  url?: string;
  dryRun?: boolean;
  tell(text: string): void;
  warn(text: string): void;
}
