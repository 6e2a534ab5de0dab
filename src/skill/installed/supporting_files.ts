/** The files that go beside a draft's SKILL.md when it is installed: scripts, images, data. @module */
import { dirname, join } from "@std/path";
import type { Candidate } from "../../ledger/derive/state.ts";
import { blobId } from "../../ledger/git/repo.ts";
import { EXECUTABLE_MODE } from "../../ledger/git/trees.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { isSecondVersion } from "../../ledger/merge/files.ts";
import { readBytes } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import { decodeText } from "../../system/text_file.ts";
import { draftPathsOf } from "../draft/stored.ts";
import type { FileChange } from "./file_change.ts";

export interface SupportingFile {
  /** Its path inside the draft's folder. */
  name: string;
  blob: NonNullable<FileChange["blob"]>;
  /** What a diff shows of it. */
  shown: string;
}

/** Second versions from a sync conflict stay out. */
export async function supportingFiles(
  ledger: Ledger,
  candidate: Candidate,
): Promise<SupportingFile[]> {
  const [draft] = draftPathsOf(ledger, candidate);
  const folder = draft && `${dirname(draft)}/`;
  const files: SupportingFile[] = [];
  for (const [path, entry] of folder ? ledger.store.files : []) {
    const name = path.slice(folder.length);
    if (!path.startsWith(folder) || /^SKILL\b/.test(name) || isSecondVersion(path)) continue;
    const bytes = await ledger.store.read(entry.oid, path);
    const shown = bytes.includes(0)
      ? `(binary, ${counted(bytes.length, "byte")})\n`
      : decodeText(bytes);
    const runs = entry.mode === EXECUTABLE_MODE || shown.startsWith("#!");
    const mode = runs ? 0o755 : 0o644;
    files.push({ name, blob: { oid: entry.oid, mode }, shown });
  }
  return files;
}

/** A file is added when it is missing and removed when it is unchanged, nothing else. */
export function supportingChanges(
  files: readonly SupportingFile[],
  folder: string,
  action: "add" | "remove",
): FileChange[] {
  return files.flatMap(({ name, blob, shown }): FileChange[] => {
    const path = join(folder, name);
    const bytes = readBytes(path);
    if (action === "add") return bytes ? [] : [{ path, before: null, after: shown, blob }];
    return bytes && blobId(bytes) === blob.oid ? [{ path, before: shown, after: null }] : [];
  });
}
