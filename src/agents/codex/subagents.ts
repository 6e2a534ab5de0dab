/** Finds the files of a Codex session's subagents, which name their parent in their first row. @module */
import { dirname } from "@std/path";
import { entriesOf, statOf } from "../../system/files.ts";
import { groupBy } from "../../text/collections.ts";
import { headOf } from "../reading/head.ts";
import { LINES_FILE } from "../reading/lines.ts";

const HEAD_BYTES = 4096;
const DAY_FOLDER = /^(.*)\/(\d{4})\/(\d\d)\/(\d\d)$/;
const DAY_MS = 86_400_000;

interface Thread {
  path: string;
  id: string;
  /** Empty for a session of its own. */
  parent: string;
}

function threadOf(path: string): Thread {
  let header = "";
  try {
    header = headOf(path, HEAD_BYTES).split("\n", 1)[0];
  } catch {
    // Importing the file itself says what is wrong with it.
  }
  const field = (name: string) => new RegExp(`"${name}": ?"([^"]{1,200})"`).exec(header)?.[1] ?? "";
  // A guardian only judges whether the parent's calls may run.
  const works = /"subagent": ?(?!\{ ?"other")["{]/.test(header);
  return { path, id: field("id"), parent: works ? field("parent_thread_id") : "" };
}

/** Each folder's threads by their parent, cached because every session near it needs them. */
const listed = new Map<string, { stamp?: number; threads: Map<string, Thread[]> }>();

function threadsIn(folder: string): Map<string, Thread[]> {
  const stamp = statOf(folder)?.mtime?.getTime();
  if (!listed.has(folder) || listed.get(folder)!.stamp !== stamp) {
    const threads = entriesOf(folder).filter(({ name }) => LINES_FILE.test(name))
      .map(({ name }) => threadOf(`${folder}/${name}`));
    listed.set(folder, { stamp, threads: groupBy(threads, ({ parent }) => parent) });
  }
  return listed.get(folder)!.threads;
}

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
  const nearby = foldersNear(transcript).map(threadsIn);
  const files: string[] = [];
  const family = new Set([id]);
  for (const member of family) {
    for (const child of nearby.flatMap((threads) => threads.get(member) ?? [])) {
      files.push(child.path);
      if (child.id) family.add(child.id);
    }
  }
  return files.sort();
}
