/** Keeps what was worked out from some of a project's runs, until it is asked of others. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { ContentCache } from "../../ledger/records/content_cache.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { hashOf } from "../../text/hash.ts";

export function keptFor<T>(
  { host, store }: Ledger,
  name: string,
  { project, runs }: { project: Project; runs: readonly RunHead[] },
  compute: () => T,
): T {
  const cache = ContentCache.open<T>(`${host.root}/cache/${name}/${project.id}.json`);
  const key = hashOf(runs.map(({ blob }) => blob).join());
  const value = cache.get(key) ?? cache.set(key, compute());
  if (!store.isReadOnly) cache.save();
  return value;
}
