/**
 * Finds the ledger files that were changed on disk, and decides for each whether to commit it,
 * restore it, or leave it with a warning.
 *
 * @module
 */
import git from "isomorphic-git";
import { statOf } from "../../system/files.ts";
import { CONFLICT_MARKER } from "../format/front_matter.ts";
import { isDerived, isRecord } from "../format/paths.ts";
import { type Entry, EXECUTABLE_MODE, FILE_MODE, isFile } from "../git/trees.ts";
import type { Ledger } from "../ledger.ts";
import { parseFile } from "../records/records.ts";
import { secretsIn } from "../format/secrets.ts";
import { decodeText, isUnicode } from "../../system/text_file.ts";

export interface DiskChanges {
  /** Changed and new files that are fit to commit. */
  accepted: Map<string, Entry>;
  /** Files to write again from the commit: in conflict and derived, or only re-encoded. */
  stale: string[];
  /** Files to write again too, and to tell of: those that are missing or were emptied. */
  lost: string[];
}

/** Why a changed file must stay uncommitted, if it must. */
function reasonToLeave(ledger: Ledger, path: string, text: string): string | undefined {
  const [secret] = secretsIn(path, text, ledger.settings.scrub);
  if (secret) return `holds what looks like a secret (${secret.kind}, line ${secret.line})`;
  if (CONFLICT_MARKER.test(text)) return "holds conflict markers";
  return parseFile(path, "", new TextEncoder().encode(text)).problem;
}

export async function diskChanges(ledger: Ledger): Promise<DiskChanges> {
  const { store } = ledger;
  const changes: DiskChanges = { accepted: new Map(), stale: [], lost: [] };
  const merging = statOf(store.repo.path("MERGE_HEAD")) !== null;
  const leave = (path: string, why: string): void => {
    const fix = store.files.has(path) ? `run \`git checkout HEAD -- ${path}\` there` : "remove it";
    store.leftAlone.add(path);
    ledger.problems.set(
      path,
      `${ledger.dir}/${path} ${why}, so it is left uncommitted; fix it, or ${fix}.`,
    );
  };
  for (const [path, entry] of store.files) {
    if (!store.onDisk.has(path) && isFile(entry)) changes.lost.push(path);
  }
  for (const [path, oid] of store.onDisk) {
    const committed = store.files.get(path);
    if (committed && (committed.oid === oid || !isFile(committed))) continue;
    if (!committed && await git.isIgnored({ ...store.repo.git, filepath: path })) continue;
    const bytes = oid && store.worktree.read(path);
    if (!bytes) {
      leave(path, "is not a plain file of at most 16 MiB");
      continue;
    }
    // What a power cut leaves of a file that was just written.
    if (committed && bytes.every((byte) => byte === 0)) {
      changes.lost.push(path);
      continue;
    }
    if (path.endsWith(".md") && !isUnicode(bytes)) {
      leave(path, "is not saved as UTF-8 or UTF-16");
      continue;
    }
    const text = decodeText(bytes);
    // While git merges, both versions of a record are safe in the two commits.
    const rewritable = isDerived(path) || (merging && isRecord(path));
    if (rewritable && (CONFLICT_MARKER.test(text) || text.trim() === "")) {
      changes[text.trim() === "" ? "lost" : "stale"].push(path);
      continue;
    }
    // Git, told by .gitattributes, stores any text with plain line ends.
    const isText = path.endsWith(".md") || (!bytes.includes(0) && !text.includes("\ufffd"));
    const staged = store.stage(isText ? text : bytes);
    const why = staged !== committed?.oid && reasonToLeave(ledger, path, text);
    if (why) leave(path, why);
    else if (staged === committed?.oid) changes.stale.push(path);
    else {
      const runs = !path.endsWith(".md") && Deno.statSync(`${ledger.dir}/${path}`).mode! & 0o100;
      const mode = committed?.mode ?? (runs ? EXECUTABLE_MODE : FILE_MODE);
      changes.accepted.set(path, { oid: staged, mode });
    }
  }
  return changes;
}
