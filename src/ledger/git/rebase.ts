/**
 * Rescues a `git pull --rebase` that stopped at a conflict in a derived file, by turning it into
 * the unfinished merge that a plain pull would have left. `recover` then concludes that merge.
 *
 * @module
 */
import { removeIfThere, statOf } from "../../system/files.ts";
import { CONFLICT_MARKER } from "../format/front_matter.ts";
import { isDerived, isRecord } from "../format/paths.ts";
import { gitIsWorkingIn } from "./locks.ts";
import type { Repo } from "./repo.ts";
import { type Entry, EXECUTABLE_MODE, isFile, type Trees } from "./trees.ts";
import type { Worktree } from "./worktree.ts";
import { decodeText, readText } from "../../system/text_file.ts";

/** Leaves alone any other rebase, and one in which a file holds something found in no commit. */
export async function concludeRebase(repo: Repo, trees: Trees, worktree: Worktree): Promise<void> {
  if (!statOf(repo.path("rebase-merge"))) return;
  const read = (name: string): string => readText(repo.path(name))?.trim() ?? "";
  const [branch, onto, original, stopped] = ["head-name", "onto", "orig-head", "stopped-sha"]
    .map((name) => read(`rebase-merge/${name}`));
  const steps = `${read("rebase-merge/done")}\n${read("rebase-merge/git-rebase-todo")}`;
  const isPull = onto !== "" && read("FETCH_HEAD").includes(onto) && !/^(?!pick |#|$)/m.test(steps);
  if (!isPull || !branch.startsWith("refs/heads/") || stopped.length !== 40) return;
  if (gitIsWorkingIn(repo.dir) !== false) return;

  const filesOf = async (oid: string): Promise<Map<string, Entry>> =>
    trees.files((await repo.readCommit(oid)).tree);
  const ours = await filesOf(original);
  const reached = /^[0-9a-f]{40}$/.test(read("HEAD")) ? read("HEAD") : onto;
  const passing = [await filesOf(reached), await filesOf(stopped)];
  const changed = [...worktree.scan()].filter(([path, oid]) => ours.get(path)?.oid !== oid)
    .filter(([path]) => [ours, ...passing].some((files) => files.has(path)));
  const isGitsDoing = ([path, oid]: [string, string | null]): boolean =>
    passing.some((files) => files.get(path)?.oid === oid) || path === "README.md" ||
    (oid !== null && (isDerived(path) || isRecord(path)) &&
      CONFLICT_MARKER.test(decodeText(worktree.read(path)!)));
  if (!changed.every(isGitsDoing)) return;

  for (const [path] of changed) {
    const entry = ours.get(path);
    if (!entry || !isFile(entry)) worktree.remove(path);
    else worktree.write(path, await repo.readBlob(entry.oid), entry.mode === EXECUTABLE_MODE);
  }
  repo.write(repo.path("MERGE_HEAD"), `${onto}\n`);
  repo.write(repo.path("HEAD"), `ref: ${branch}\n`);
  for (const name of ["REBASE_HEAD", "rebase-merge"]) removeIfThere(repo.path(name));
}
