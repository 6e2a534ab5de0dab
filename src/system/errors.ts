/** The errors that are shown to the user as a message, with no stack trace. @module */

/** A failure that the user can fix. The message is one sentence with cause and fix. Exit 1. */
export class UserError extends Error {}

/** A command line that makes no sense. Exit 2. */
export class UsageError extends UserError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
