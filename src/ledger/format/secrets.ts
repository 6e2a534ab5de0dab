/** Scans a ledger file or commit message for secrets, ignoring the format's own ids. @module */
import { findSecrets, markerOf } from "../../session/scrub/scrub.ts";
import { Malformed } from "./front_matter.ts";
import { isDerived, isRecord } from "./paths.ts";
import { rewriteTexts } from "./texts.ts";

type Finds = ReturnType<typeof findSecrets>;

const NAMES_AND_IDS = /^(?:calls|session|who|machine|Machine): .*|^### Step `[^`\n]*`$/gm;
const ESCAPE = /\\([\\`*_[\]<>&|~"])/g;
/** Half of a marker, or of `$TOKEN`, would pass for a value. */
const CUT_WORD = /(?<!\S)\S*…/g;

function inCutText(text: string, patterns: readonly string[]): Finds {
  return findSecrets(text.replace(CUT_WORD, markerOf("credential")), patterns);
}

/** For lines that were put together from several texts, which mean nothing to each other. */
function lineByLine(text: string, patterns: readonly string[]): Finds {
  return text.replace(NAMES_AND_IDS, "").replace(ESCAPE, "$1").split("\n").flatMap((line, at) =>
    inCutText(line.replace(/\\[nr]/g, " "), patterns).map(({ kind }) => ({ kind, line: at + 1 }))
  );
}

/** Each text is judged as the scrubber saw it, so what the scrubber let pass is never refused. */
function inRecord(file: string, patterns: readonly string[]): Finds {
  const finds: Finds = [];
  const hidden = rewriteTexts(file, (text) => {
    for (const { kind, line } of inCutText(text, patterns)) {
      const at = Math.max(0, file.indexOf(text.split("\n")[line - 1]));
      finds.push({ kind, line: file.slice(0, at).split("\n").length });
    }
    return text;
  });
  if (finds.length > 0 || hidden === file) return finds;
  // What is left is a value that only the name of its field shows to be a secret.
  const lines = new Set(hidden.split("\n"));
  return [{ kind: "credential", line: file.split("\n").findIndex((line) => !lines.has(line)) + 1 }];
}

/** `path` is empty for a commit message. */
export function secretsIn(path: string, text: string, patterns: readonly string[]): Finds {
  if (path === "") return inCutText(text.replace(NAMES_AND_IDS, ""), patterns);
  if (isDerived(path)) return lineByLine(text, patterns);
  if (!isRecord(path)) return findSecrets(text, patterns);
  try {
    return inRecord(text, patterns);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return lineByLine(text, patterns);
  }
}
