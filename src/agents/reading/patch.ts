/** Makes steps of an `apply_patch` call, which several agents offer to OpenAI's models. @module */
import { CAPS, keepHead } from "../../session/scrub/excerpt.ts";
import type { Scrub, Step } from "../../session/types.ts";

type PatchedFile = [path: string, isNew: boolean];

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.{1,1000})$/gm;
const MOST_FILES = 200;

export function patchedFiles(patch: string, cwd: string): PatchedFile[] {
  return [...patch.matchAll(PATCHED_FILE)].map(([, verb, path]) => [
    path.startsWith("/") || !cwd ? path.trim() : `${cwd}/${path.trim().replace(/^\.\//, "")}`,
    verb === "Add",
  ]);
}

/** A step for each file, as other tools give, in an order that hooks and transcripts share. */
export function patchSteps(id: string, files: PatchedFile[], scrub: Scrub): Step[] {
  const sorted = [...new Map(files)].sort(([a], [b]) => a < b ? -1 : 1).slice(0, MOST_FILES);
  if (sorted.length === 0) sorted.push(["", false]);
  return sorted.map(([path, isNew], index) => ({
    id: index === 0 ? id : `${id}:${index + 1}`,
    tool: "apply_patch",
    kind: isNew ? "write" : "edit",
    text: keepHead(path.trim(), CAPS.label, scrub),
    outcome: "unknown",
  }));
}
