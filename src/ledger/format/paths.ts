/** Where each kind of file lives in the ledger. @module */

export type FileKind = "run" | "decision" | "candidate" | "readme" | "other";

export const README = "README.md";

/** The folders that grow with every run. */
export const SHARDED_FOLDERS: readonly string[] = ["runs", "decisions", "candidates"];

function sharded(folder: string, name: string): string {
  return `${folder}/${name.slice(0, 2)}/${name}.md`;
}

/** The best version of a run has the plain name; any other adds the start of its blob id. */
export function runPath(id: string, blob?: string): string {
  return sharded("runs", blob ? `${id}-${blob.slice(0, 8)}` : id);
}

export function decisionPath(id: string): string {
  return sharded("decisions", id);
}

export function candidatePath(id: string): string {
  return sharded("candidates", id);
}

export function draftPath(id: string): string {
  return `drafts/${id}/SKILL.md`;
}

export function kindOf(path: string): FileKind {
  if (path === README) return "readme";
  if (!path.endsWith(".md")) return "other";
  if (path.startsWith("runs/")) return "run";
  if (path.startsWith("decisions/")) return "decision";
  return path.startsWith("candidates/") ? "candidate" : "other";
}

export function isRecord(path: string): boolean {
  return kindOf(path) === "run" || kindOf(path) === "decision";
}

export function isDerived(path: string): boolean {
  return path === README || path === candidatePath(idIn(path));
}

/** The candidate whose draft folder holds the file. */
export function draftOwner(path: string): string | undefined {
  return /^drafts\/([0-9a-f]{16})\//.exec(path)?.[1];
}

/** The id in a record's or a candidate's file name. */
export function idIn(path: string): string {
  const start = path.lastIndexOf("/") + 1;
  return path.slice(start, start + 16);
}

/** How ids are shown to people. */
export function short(id: string): string {
  return id.slice(0, 8);
}
