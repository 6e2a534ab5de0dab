/** Finds the files of a Codex session's subagents, which name their parent in their first row. @module */
import { dirname } from "@std/path";
import { statOf } from "../../system/files.ts";
import { headOrNothing } from "../reading/head.ts";
import { LINES_FILE } from "../reading/lines.ts";
import { descendantFinder, type Thread } from "../reading/threads.ts";

const HEAD_BYTES = 4096;
const DAY_FOLDER = /^(.*)\/(\d{4})\/(\d\d)\/(\d\d)$/;
const DAY_MS = 86_400_000;

function threadOf(path: string): Thread {
  const header = headOrNothing(path, HEAD_BYTES).split("\n", 1)[0];
  const field = (name: string) => new RegExp(`"${name}": ?"([^"]{1,200})"`).exec(header)?.[1] ?? "";
  // A guardian only judges whether the parent's calls may run.
  const works = /"subagent": ?(?!\{ ?"other")["{]/.test(header);
  return { path, id: field("id"), parent: works ? field("parent_thread_id") : "" };
}

const descendants = descendantFinder(LINES_FILE, threadOf);

/** A file is in the folder of the day it began, so a subagent's may be in a later one. */
function foldersNear(transcript: string): string[] {
  const folders = [dirname(transcript)];
  const [, top, year, month, day] = DAY_FOLDER.exec(folders[0]) ?? [];
  const end = (statOf(transcript)?.mtime?.getTime() ?? 0) + DAY_MS;
  for (let time = Date.parse(`${year}-${month}-${day}`) + DAY_MS; time <= end; time += DAY_MS) {
    folders.push(`${top}/${new Date(time).toISOString().slice(0, 10).replaceAll("-", "/")}`);
  }
  return folders;
}

/** Those that its subagents started are included. */
export function subagentFiles(transcript: string): string[] {
  const { id, parent } = threadOf(transcript);
  if (!id || parent) return [];
  return descendants(id, foldersNear(transcript));
}
