/** The one line that says what just happened, and may offer to take it back. @module */
import { SharedValue } from "./shared_value.ts";

export interface Notice {
  text: string;
  /** A sentence of the program's own that follows it, and needs reading. */
  more?: string | null;
  failed?: boolean;
  undo?(): Promise<void>;
  next?: { label: string; href: string };
}

export const notice = new SharedValue<Notice | null>(null);
const PLAIN_MS = 6000;

/** One that needs reading or offers something stays until it is closed or replaced. */
export function notify(given: Notice): void {
  notice.set(given);
  if (given.failed || given.more || given.undo || given.next) return;
  setTimeout(() => notice.value === given && notice.set(null), PLAIN_MS);
}
