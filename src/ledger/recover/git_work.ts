/**
 * Finds the reverts, deletions and unfinished merges that the user made with git since the last
 * command. A run or decision that a commit removed is put back; if the commit was a revert, an
 * `undo` decision records that.
 *
 * @module
 */
import { type Intent, ofKind } from "../records/decision.ts";
import { idIn, isRecord, kindOf, runPath } from "../format/paths.ts";
import { compareHistories } from "../git/ancestry.ts";
import { type Edits, type Entry, type FileChange, isFile } from "../git/trees.ts";
import { readMessage } from "../identity.ts";
import type { Ledger } from "../ledger.ts";
import { afterPull } from "../merge/after_pull.ts";
import { type Dropped, mergeFiles } from "../merge/files.ts";
import { readText } from "../../system/text_file.ts";

export interface GitWork {
  /** Records to put back or take in. */
  files: Map<string, Entry>;
  undos: { intent: Intent; subject: string; candidates: string[] }[];
  /** The other side of a merge that git could not finish. */
  parents: string[];
  merged?: {
    /** That side's commit, what it brings, and all its files. */
    tip?: string;
    files: Edits;
    all: Map<string, Entry>;
    /** Its history replaces ours. */
    purge: boolean;
    dropped: Dropped[];
  };
}

/** Adds a record unless the ledger has it. Another version of a run goes beside the present one. */
async function keepRecord(
  ledger: Ledger,
  files: Map<string, Entry>,
  path: string,
  entry: Entry,
): Promise<void> {
  const present = ledger.store.files.get(path);
  if (!isRecord(path) || !isFile(entry) || present?.oid === entry.oid) return;
  if ((await ledger.records.check(path, entry.oid)).problem) return;
  if (kindOf(path) === "run") files.set(runPath(idIn(path), entry.oid), entry);
  else if (!present) files.set(path, entry);
}

/** The files that a commit changed against its first parent. */
export async function changesOf(ledger: Ledger, oid: string): Promise<FileChange[]> {
  const { repo, trees } = ledger.store;
  const { tree, parent } = await repo.readCommit(oid);
  return trees.diff(parent[0] ? (await repo.readCommit(parent[0])).tree : null, tree);
}

/** The commits that this program did not make, back to those that it did; oldest first. */
async function foreignCommits(
  ledger: Ledger,
  tip: string,
): Promise<{ oid: string; message: string }[]> {
  const { settled, repo } = ledger.store;
  const found = [];
  const queue = new Set([tip]);
  for (const oid of queue) {
    if (oid === settled) continue;
    const { message, parent } = await repo.readCommit(oid);
    if (readMessage(message).machine) continue;
    for (const each of parent) queue.add(each);
    if (parent.length === 1) found.push({ oid, message });
  }
  return found.reverse();
}

/** `removed` are the records that the revert took out, and `reverted` is the commit that it names. */
async function undoFor(
  ledger: Ledger,
  removed: [string, Entry][],
  revert: { oid?: string; reverted?: string },
): Promise<GitWork["undos"]> {
  const undos = ofKind([...ledger.state.decisions, ...ledger.state.undone], "undo");
  if (revert.oid && undos.some((undo) => undo.commit === revert.oid)) return [];
  const pick = (kind: string): [string, Entry][] => removed.filter(([p]) => kindOf(p) === kind);
  const parsed = [];
  for (const [path, { oid }] of pick("decision")) {
    parsed.push(await ledger.records.parse(path, oid));
  }
  const taken = parsed.flatMap(({ decision }) => decision ? [decision] : []);
  // The commit that recorded a revert also restored its records. Reverting it must not undo those.
  const spared = new Set(
    ofKind(taken, "undo").flatMap((undo) => [...undo.decisions, ...undo.runs]),
  );
  const decisions = [...taken, ...undos.filter((u) => u.commit && u.commit === revert.reverted)]
    .map(({ id }) => id).filter((id) => !spared.has(id));
  const runs = pick("run").map(([, { oid }]) => oid).filter((oid) => !spared.has(oid));
  if (decisions.length + runs.length === 0) return [];
  const original = await ledger.store.repo.readCommit(revert.reverted ?? "").catch(() => null);
  const { subject, candidates } = readMessage(original?.message ?? "a commit");
  const intent: Intent = { kind: "undo", by: "person", decisions, runs, commit: revert.oid };
  return [{ intent, subject: `undo ${subject}`, candidates }];
}

function records(changes: FileChange[], side: "before" | "after"): [string, Entry][] {
  const other = side === "before" ? "after" : "before";
  const moved = new Set(changes.map((change) => change[other]?.oid));
  return changes.flatMap(({ path, [side]: entry }) =>
    entry && isRecord(path) && !moved.has(entry.oid) ? [[path, entry] as [string, Entry]] : []
  );
}

/** The removals and reverts in the commits that people made with git, from `tip` back. */
export async function foreignWork(ledger: Ledger, tip: string): Promise<GitWork> {
  const work: GitWork = { files: new Map(), undos: [], parents: [] };
  const revertedBy = (text: string): string | undefined =>
    /This reverts commit ([0-9a-f]{40})/.exec(text)?.[1];
  const cancelled = new Set<string | undefined>();
  for (const { oid, message } of (await foreignCommits(ledger, tip)).reverse()) {
    const changes = await changesOf(ledger, oid);
    const reverted = revertedBy(message);
    // A revert with a message of the user's own still shows itself by also changing a candidate.
    const isRevert = reverted !== undefined ||
      changes.some(({ path, before, after }) => kindOf(path) === "candidate" && before && after);
    const removed = records(changes.filter(({ after }) => reverted || !after), "before");
    for (const [path, entry] of removed) await keepRecord(ledger, work.files, path, entry);
    if (!isRevert || cancelled.has(oid)) continue;
    cancelled.add(reverted);
    work.undos.unshift(...await undoFor(ledger, removed, { oid, reverted }));
  }
  return work;
}

export async function gitWork(ledger: Ledger): Promise<GitWork> {
  const { repo, head } = ledger.store;
  if (head === null) return { files: new Map(), undos: [], parents: [] };
  const work = await foreignWork(ledger, head);
  const pending = (name: string): string | undefined => readText(repo.path(name))?.slice(0, 40);
  const reverted = pending("REVERT_HEAD");
  if (reverted) {
    const added = records(await changesOf(ledger, reverted), "after");
    work.undos.push(...await undoFor(ledger, added, { reverted }));
  }
  const merging = pending("MERGE_HEAD");
  if (merging) {
    const { base } = await compareHistories(repo, head, merging);
    const { files, purged, dropped, theirsOutdated } = await mergeFiles(ledger, base, merging);
    // History from before a purge is never merged back; only its files are.
    const all = await ledger.store.trees.files((await repo.readCommit(merging)).tree);
    // Git has put drafts on disk that were forgotten here, and they may have been edited or copied.
    for (const [path, oid] of ledger.store.onDisk) {
      const isNew = !ledger.store.files.has(path) && !files.has(path) && all.get(path)?.oid !== oid;
      if (isNew && theirsOutdated(path)) dropped.push({ path, commit: null });
    }
    work.merged = { tip: merging, files, all, purge: purged.theirs, dropped };
    if (!purged.ours) work.parents.push(merging);
    const theirs = await foreignWork(ledger, merging);
    for (const [path, entry] of theirs.files) work.files.set(path, entry);
    work.undos.push(...theirs.undos);
  }
  const pull = !merging && await afterPull(ledger);
  if (pull) {
    const { files, dropped, restartFrom } = pull;
    work.merged = { files, all: new Map(), purge: restartFrom !== undefined, dropped };
    work.parents.push(...restartFrom ?? []);
  }
  return work;
}
