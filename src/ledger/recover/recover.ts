/**
 * Runs before every command: commits the user's hand edits and git operations as decisions, and
 * restores missing files, so that `git status` is clean.
 *
 * @module
 */
import { counted } from "../../system/plural.ts";
import { kindOf } from "../format/paths.ts";
import { purgeWarnings } from "../git/prune.ts";
import { isFile } from "../git/trees.ts";
import type { Change, Ledger } from "../ledger.ts";
import { tellLosses } from "../merge/tell_losses.ts";
import { diskChanges } from "./disk_changes.ts";
import { type GitWork, gitWork } from "./git_work.ts";
import { handEdit } from "./hand_edits.ts";
import { pulledLosses } from "./pulled_losses.ts";
import { noteUnmatched } from "./unmatched_runs.ts";
import { upgradeOf } from "./upgrade.ts";

function messageFor(git: GitWork, edited: string[]): Change {
  const [undo, ...more] = git.undos;
  if (undo) {
    const body = ["Reverted with git.", ...more.map(({ subject }) => subject)].join("\n");
    return { subject: undo.subject, body, candidates: git.undos.flatMap((u) => u.candidates) };
  }
  if (git.merged) return { subject: "sync: conclude the merge that git began" };
  // `undo` skips commits with this prefix, in every release that may share the ledger.
  if (edited.length === 0) return { subject: "mend: derive the candidates again" };
  const subject = `edit ${edited.length === 1 ? edited[0] : `${edited.length} files`} by hand`;
  return { subject, body: edited.length > 1 ? edited.slice(0, 50).join("\n") : "" };
}

function restoredWarning([first, ...more]: string[], dir: string): string {
  const others = more.length > 0 ? ` and ${counted(more.length, "other file")} were` : " was";
  return `${dir}/${first}${others} empty or missing, and came back from the last commit; ` +
    "to delete work for good, use `skill-ledger forget`.";
}

export async function recover(ledger: Ledger): Promise<void> {
  const { store } = ledger;
  const upgrade = await upgradeOf(ledger);
  const { accepted, stale, lost } = await diskChanges(ledger);
  const git = await gitWork(ledger);
  const unsettled = store.head !== null && store.head !== store.settled;

  // Edits are read first, because the next commit writes the candidates' files anew.
  const edits: Change[] = [];
  for (const [path, entry] of new Map([...(unsettled ? store.files : []), ...accepted])) {
    if (kindOf(path) !== "candidate" || !isFile(entry)) continue;
    const edit = await handEdit(ledger, path, entry.oid);
    if (edit) edits.push(edit);
  }

  const dropped = git.merged?.dropped.map(({ path }) => path) ?? [];
  for (const path of dropped) accepted.delete(path);
  await ledger.discard(dropped);

  // What git put on disk for a merge is no edit, and may be something that was forgotten here.
  const own = [...accepted].filter(([path, { oid }]) =>
    kindOf(path) !== "candidate" && git.merged?.all.get(path)?.oid !== oid &&
    git.merged?.files.get(path) !== null
  );
  const fromGit = git.files.size + git.undos.length > 0 || git.merged;
  const readmeEdited = own.some(([path]) => kindOf(path) === "readme");
  const base = {
    files: [...git.merged?.files ?? [], ...own, ...git.files],
    decisions: [...upgrade?.decisions ?? [], ...git.undos.map(({ intent }) => intent)],
    upgrade: upgrade !== undefined,
    parents: git.parents,
    purge: git.merged?.purge,
  };
  if (unsettled || git.merged) await noteUnmatched(ledger, git.merged?.files.keys() ?? []);
  const plan = unsettled || git.merged ? await ledger.plan(base) : undefined;
  if (plan) tellLosses(ledger.host, await pulledLosses(ledger, git, plan));
  const byPerson = fromGit || own.length > Number(readmeEdited);
  if (upgrade && !byPerson) await ledger.commit(upgrade);
  else if (byPerson || (unsettled && edits.length === 0)) {
    await ledger.commit({ ...messageFor(git, own.map(([path]) => path)), ...base }, plan);
  }
  for (const edit of edits) await ledger.commit(edit);
  for (const path of [...stale, ...lost, ...accepted.keys()]) await store.restore(path);
  // What a revert or an unfinished pull took out is not the person's doing.
  const restored = git.undos.length > 0 || git.merged
    ? []
    : lost.filter((path) => store.files.has(path));
  if (restored.length > 0) ledger.host.warn?.(restoredWarning(restored, ledger.dir));
  for (const text of base.purge ? purgeWarnings(store.repo) : []) ledger.host.warn?.(text);
  if (git.merged) store.endGitOperation();
  await store.settle();
}
