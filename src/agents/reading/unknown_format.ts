/** What is said of a transcript in a format, or a version of one, that is not known. @module */
import { UserError } from "../../system/errors.ts";

/** An import names such a file once, and again when it changes. */
export class UnknownFormat extends UserError {
  constructor(path: string, cause: string) {
    super(`Cannot read ${path}: ${cause}.`);
  }
}

export function newerFormat(path: string, label: string): UnknownFormat {
  return new UnknownFormat(
    path,
    `it is in a form of ${label}'s that is not understood; update skill-ledger`,
  );
}

export function partlyRead(path: string, label: string): string {
  return `${path} is from a newer version of ${label}, and may be read only in part; ` +
    "update skill-ledger.";
}
