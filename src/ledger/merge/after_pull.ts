/**
 * Finishes a `git pull` that met a forget. Git knows nothing of forgets, so a pull that has no
 * conflict keeps the drafts that quote what was forgotten, and the commits from before a purge.
 *
 * @module
 */
import git from "isomorphic-git";
import { readUtf8 } from "../../system/files.ts";
import { decisionPath } from "../format/paths.ts";
import { compareHistories } from "../git/ancestry.ts";
import { storedTip } from "../git/branch.ts";
import type { Repo } from "../git/repo.ts";
import type { Edits, Entry } from "../git/trees.ts";
import type { Ledger } from "../ledger.ts";
import { outdatedBy } from "../quoting.ts";
import { type DecisionOf, ofKind } from "../records/decision.ts";
import { type Dropped, scrubAll } from "./files.ts";
import { isScrub, Rescrub } from "./rescrub.ts";

export interface Pull {
  files: Edits;
  dropped: Dropped[];
  /** After a purge, all that may stay in the history: the side that made it, unless both did. */
  restartFrom?: string[];
}

type Files = ReadonlyMap<string, Entry>;

/** FETCH_HEAD alone would not do: any later fetch replaces it, and one that fails empties it. */
async function fetchedCommits(repo: Repo): Promise<string[]> {
  const last = /^[0-9a-f]{40}/.exec(readUtf8(repo.path("FETCH_HEAD")) ?? "") ?? [];
  const branches = await git.listBranches({ ...repo.git, remote: "origin" });
  const tracked = branches.flatMap((name) => storedTip(repo, `refs/remotes/origin/${name}`) || []);
  return [...new Set([...last, ...tracked])];
}

/** The remote's commit that git has brought in since the last command, if it has. */
async function pulledCommit({ store: { repo, head, settled } }: Ledger): Promise<string | null> {
  if (!head || !settled || head === settled) return null;
  for (const fetched of await fetchedCommits(repo)) {
    const { base } = await compareHistories(repo, head, fetched);
    if ((await compareHistories(repo, settled, base)).theirs.size > 0) return base;
  }
  return null;
}

export async function afterPull(ledger: Ledger): Promise<Pull | undefined> {
  const { store, state } = ledger;
  const forgets = ofKind(state.decisions, "forget");
  // What `git gc` has pruned since leaves nothing to compare.
  const pulled = forgets.length > 0 && await pulledCommit(ledger).catch(() => null);
  if (!pulled) return;
  const filesAt = async (commit: string): Promise<Files> =>
    store.trees.files((await store.repo.readCommit(commit)).tree);
  const [ours, theirs] = [await filesAt(store.settled!), await filesAt(pulled)];
  const onlyIn = (one: Files, other: Files): DecisionOf<"forget">[] =>
    forgets.filter(({ id }) => one.has(decisionPath(id)) && !other.has(decisionPath(id)));
  const [ourForgets, theirForgets] = [onlyIn(ours, theirs), onlyIn(theirs, ours)];

  const files: Edits = new Map();
  // Only the version of the side that forgot was written in the knowledge of it.
  for (const [own, side] of [[ourForgets, ours], [theirForgets, theirs]] as const) {
    for (const path of store.paths.filter(outdatedBy(state, own))) {
      const kept = side.get(path);
      if (!kept || kept.oid !== store.files.get(path)?.oid) files.set(path, kept ?? null);
    }
  }
  const purgers = ([[ourForgets, store.settled!], [theirForgets, pulled]] as const)
    .flatMap(([own, commit]) => own.some(({ epoch }) => epoch) ? [commit] : []);
  // Where both have purged, each history holds what the other took out.
  const restartFrom = purgers.length === 0 ? undefined : purgers.length === 1 ? purgers : [];
  const dropped = [...files.keys()].map((path) => {
    const isKept = !restartFrom && store.files.get(path)?.oid === store.onDisk.get(path);
    return { path, commit: isKept ? store.head : null };
  });
  if ([...ourForgets, ...theirForgets].some(isScrub)) {
    await scrubAll(ledger, files, new Rescrub(ledger));
  }
  return files.size > 0 || restartFrom ? { files, dropped, restartFrom } : undefined;
}
