/**
 * Keeps the list of runs that a plain `git pull` brought in. Matching them needs an engine, which
 * most commands do not have, so they wait for the next fold or sync.
 *
 * @module
 */
import { readCache, removeIfThere } from "../../system/files.ts";
import { isId } from "../format/front_matter.ts";
import { idIn, kindOf } from "../format/paths.ts";
import type { Repo } from "../git/repo.ts";
import type { Ledger } from "../ledger.ts";

const FILE = "skill-ledger-unmet.json";

export function unmatchedRuns(repo: Repo): string[] {
  const ids = readCache<string[]>(repo.path(FILE));
  return Array.isArray(ids) ? ids.filter(isId) : [];
}

export function clearUnmatched(repo: Repo): void {
  removeIfThere(repo.path(FILE));
}

/** Lists the runs that came since the last command, and those at the paths that are `merging`. */
export async function noteUnmatched({ store }: Ledger, merging: Iterable<string>): Promise<void> {
  const { repo, trees, settled, tree } = store;
  const known = settled && await repo.readCommit(settled).catch(() => null);
  const changes = known ? await trees.diff(known.tree, tree) : [];
  const ids = [...changes.filter(({ after }) => after).map(({ path }) => path), ...merging]
    .filter((path) => kindOf(path) === "run").map(idIn);
  if (ids.length === 0) return;
  repo.write(repo.path(FILE), JSON.stringify([...new Set([...unmatchedRuns(repo), ...ids])]));
}
