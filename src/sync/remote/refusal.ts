/** The errors for a remote that answers and says no, in its own words. @module */
import { UserError } from "../../system/errors.ts";
import { oneLine } from "../../text/shorten.ts";

/** A host that has found a secret says where only after some twenty lines. */
const MOST_WORDS = 1500;

/** What git or a server printed, on one line, without its rules and frames. */
export function plainWords(output: string): string {
  const lines = output.split(/[\r\n]+/)
    .map((line) => line.replace(/^remote: ?/, "").replace(/([^\p{L}\p{N}\s])\1{3,}/gu, ""));
  return oneLine(lines.filter((line) => /[\p{L}\p{N}]/u.test(line)).join(" "), MOST_WORDS);
}

function fixFor(words: string): string {
  if (/checked out/.test(words)) return "use a bare repository, made by `git init --bare`";
  if (/\bsecrets?\b|\bcredentials?\b|\bleak/i.test(words)) {
    return "if that is a secret, add a pattern for it to the scrub setting and run " +
      "`skill-ledger scrub --purge --apply`";
  }
  return "let this account push straight to that branch, or use another repository";
}

export function refusedPush(url: string, output: string): UserError {
  const words = plainWords(output);
  return new UserError(`${url} refused the push (${words}); ${fixFor(words)}.`);
}

export function otherHash(url: string): UserError {
  return new UserError(
    `${url} is a SHA-256 repository, and a ledger is a SHA-1 one; make the remote with ` +
      "`git init --bare --object-format=sha1`, or choose SHA-1 on your git host.",
  );
}
