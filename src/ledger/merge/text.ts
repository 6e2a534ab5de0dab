/** Merges two edits of one text by lines. It never writes a conflict marker. @module */
import { diff3Merge } from "node-diff3";
import { FIXED_FILES } from "../format/readme_file.ts";

/** Comparing lines takes time that grows with the square of their number. */
const MOST_LINES = 5000;

function linesOf(bytes: Uint8Array): string[] | null {
  const text = new TextDecoder().decode(bytes);
  const lines = text.split("\n");
  return /[\0\ufffd]/.test(text) || lines.length > MOST_LINES ? null : lines;
}

/** `null` when the edits touch the same lines, have no common start, or are not text. */
export function mergeText(
  path: string,
  versions: { ours: Uint8Array; base: Uint8Array | null; theirs: Uint8Array },
): string | null {
  const [ours, theirs] = [linesOf(versions.ours), linesOf(versions.theirs)];
  if (!ours || !theirs) return null;
  const base = versions.base && linesOf(versions.base);
  const regions = base && diff3Merge(ours, base, theirs);
  if (regions?.every((region) => region.ok)) return regions.flatMap(({ ok }) => ok).join("\n");
  // Git's own lists of patterns can simply be added up.
  if (!Object.hasOwn(FIXED_FILES, path)) return null;
  return `${[...new Set([...theirs, ...ours])].filter(Boolean).join("\n")}\n`;
}
