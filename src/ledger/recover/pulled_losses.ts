/** Finds what a plain `git pull` did to a person's own work, as a sync would report it. @module */
import { decisionPath } from "../format/paths.ts";
import { compareHistories } from "../git/ancestry.ts";
import { Damaged } from "../git/repo.ts";
import type { Ledger, Plan } from "../ledger.ts";
import { isSecondVersion } from "../merge/files.ts";
import { joinLosses, type Losses, opposedIn } from "../merge/losses.ts";
import { overriddenBy } from "../merge/overridden.ts";
import type { GitWork } from "./git_work.ts";

/** Holds the planned state against the last commit that a command saw. */
async function decisionsLost(
  ledger: Ledger,
  { merged }: GitWork,
  { state }: Plan,
): Promise<Partial<Losses>> {
  const { repo, trees, settled, head } = ledger.store;
  const last = settled && await repo.readCommit(settled).catch(() => null);
  if (!last) return {};
  const files = await trees.files(last.tree);
  const known = state.decisions.filter(({ id }) => files.has(decisionPath(id)));
  if (known.length === state.decisions.length) return {};
  const before = ledger.derive(state.runs, known);
  const commits = [settled];
  for (const tip of merged?.tip ? [head, merged.tip] : [head]) {
    commits.push(...(await compareHistories(repo, settled, tip)).theirs.keys());
  }
  return {
    opposed: opposedIn(state, before),
    overridden: await overriddenBy(repo, commits, before, state),
  };
}

/** Call it before the plan is committed, since a purge deletes the commits that it reads. */
export async function pulledLosses(ledger: Ledger, git: GitWork, plan: Plan): Promise<Losses> {
  const decisions = await decisionsLost(ledger, git, plan).catch((error) => {
    // `doctor` and `log` name a damaged history; it must not stop every other command.
    if (error instanceof Damaged) return {};
    throw error;
  });
  const kept_both = [...git.merged?.files ?? []]
    .filter(([path, entry]) => entry && isSecondVersion(path) && !ledger.store.files.has(path))
    .map(([path]) => path);
  return joinLosses([decisions, { dropped: git.merged?.dropped, kept_both }]);
}
