/** Finds the files of a session's subagents, where each names its parent near its start. @module */
import { entriesOf, statOf } from "../../system/files.ts";
import { groupBy } from "../../text/collections.ts";

export interface Thread {
  path: string;
  id: string;
  /** Empty for a session of its own. */
  parent: string;
}

/** Gives a function that lists a session's subagents in some folders, and those that they started. */
export function descendantFinder(
  names: RegExp,
  threadOf: (path: string) => Thread,
): (id: string, folders: string[]) => string[] {
  /** Each folder's threads by their parent, cached because every session near it needs them. */
  const listed = new Map<string, { stamp?: number; threads: Map<string, Thread[]> }>();
  const threadsIn = (folder: string): Map<string, Thread[]> => {
    const stamp = statOf(folder)?.mtime?.getTime();
    if (!listed.has(folder) || listed.get(folder)!.stamp !== stamp) {
      const threads = entriesOf(folder).filter(({ name }) => names.test(name))
        .map(({ name }) => threadOf(`${folder}/${name}`));
      listed.set(folder, { stamp, threads: groupBy(threads, ({ parent }) => parent) });
    }
    return listed.get(folder)!.threads;
  };
  return (id, folders) => {
    const nearby = folders.map(threadsIn);
    const files = new Set<string>();
    const family = new Set([id]);
    for (const member of family) {
      for (const child of nearby.flatMap((threads) => threads.get(member) ?? [])) {
        files.add(child.path);
        if (child.id) family.add(child.id);
      }
    }
    return [...files].sort();
  };
}
