/** Scans a ledger file or commit message for secrets, ignoring the format's own ids. @module */
import { findSecrets, markerOf } from "../../session/scrub/scrub.ts";
import { isDerived, isRecord } from "./paths.ts";

const NAMES_AND_IDS = /^(?:calls|session|who|machine): .*|^### Step `[^`\n]*`$/gm;
const ESCAPE = /\\([\\`*_[\]<>&|~"])/g;
/** Half of a marker, or of `$TOKEN`, would pass for a value. */
const CUT_WORD = /(?<!\S)\S*…/g;

/** `path` is empty for a commit message. */
export function secretsIn(
  path: string,
  text: string,
  patterns: readonly string[],
): ReturnType<typeof findSecrets> {
  if (path !== "" && !isRecord(path) && !isDerived(path)) return findSecrets(text, patterns);
  const plain = text.replace(path ? NAMES_AND_IDS : /^Machine: .*/gm, "");
  const unescaped = plain.replace(ESCAPE, "$1").replaceAll("\r", " ").replaceAll("\n", " ");
  return findSecrets(unescaped.replace(CUT_WORD, markerOf("credential")), patterns);
}
