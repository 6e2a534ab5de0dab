/**
 * Merges the files of another machine's history into the ledger. Runs and decisions add up, drafts
 * merge by lines or are both kept, and derived files are left for `ledger.plan` to write again.
 *
 * @module
 */
import { shellQuote } from "../../text/shell_quote.ts";
import { type Decision, ofKind } from "../records/decision.ts";
import { decisionPath, isDerived, isRecord, runPath, short } from "../format/paths.ts";
import { type Edits, type Entry, type FileChange, isFile } from "../git/trees.ts";
import type { Ledger } from "../ledger.ts";
import { outdatedBy } from "../quoting.ts";
import { byStanding } from "../records/run_head.ts";
import { objectionTo } from "./check_incoming.ts";
import { isScrub, replacedBy, Rescrub } from "./rescrub.ts";
import { mergeText } from "./text.ts";

/** A draft's file that a forget took. `commit` still has it, unless it was purged or never committed. */
export interface Dropped {
  path: string;
  commit: string | null;
}

export function droppedWarning({ path, commit }: Dropped, dir: string): string {
  const back = commit
    ? `\`git -C ${shellQuote(dir)} show ${short(commit)}:${shellQuote(path)}\` prints it`
    : "no copy is kept";
  return `${path} may quote work that was forgotten, so it goes, with any edits by hand; ${back}.`;
}

export interface Merge {
  files: Edits;
  skipped: { path: string; why: string }[];
  /** Our drafts that their forgets take. */
  dropped: Dropped[];
  /** The sides that have purged their history without the other knowing. */
  purged: { ours: boolean; theirs: boolean };
}

/** Where a second version of a file goes, as in `SKILL.other-3fa91c07.md`. */
function besidePath(path: string, { oid }: Entry): string {
  return path.replace(/(?<=[^/])(\.[^./]+)?$/, `.other-${short(oid)}$1`);
}

export function isSecondVersion(path: string): boolean {
  return /\.other-[0-9a-f]{8}(?:\.[^./]+)?$/.test(path);
}

/**
 * Merges two versions of one record. If two versions of a run rank equally, one is a hand edit, and
 * `later` says which to keep. Otherwise both are stored, and deriving picks the one that counts.
 */
async function mergeRecord(
  { store, records }: Ledger,
  files: Edits,
  { path, after }: FileChange,
  later: "ours" | "theirs" | null,
): Promise<void> {
  const present = store.files.get(path);
  if (present?.oid === after?.oid) return;
  const ours = present && isFile(present) ? await records.check(path, present.oid) : undefined;
  if (!after) {
    if (ours?.problem && later === "theirs") files.set(path, null);
    return;
  }
  const { run } = await records.check(path, after.oid);
  const isEdit = later && (!run || (ours?.run && byStanding(ours.run, run) === 0));
  if (!ours || ours.problem || (isEdit && later === "theirs")) files.set(path, after);
  else if (run && !isEdit) files.set(runPath(run.id, after.oid), after);
}

/** Whether a file of ours stands where the path needs a folder, or the other way round. */
function clashes(paths: ReadonlyMap<string, Entry>, path: string): boolean {
  for (const other of paths.keys()) {
    if (other.startsWith(`${path}/`) || path.startsWith(`${other}/`)) return true;
  }
  return false;
}

/** Merges a draft or a user's own file. An edit wins over a deletion on the other side. */
async function mergeOther({ store }: Ledger, files: Edits, change: FileChange): Promise<void> {
  const { path, before, after } = change;
  const ours = files.has(path) ? files.get(path) : store.files.get(path);
  if (after && !ours && clashes(store.files, path)) {
    files.set(besidePath(path.replaceAll("/", "-").slice(-50), after), after);
  } else if (!ours || ours.oid === before?.oid || ours.oid === after?.oid) {
    files.set(path, after ?? null);
  } else if (after && after.oid !== before?.oid) {
    const text = await mergedLines(store, path, ours, change);
    if (text === null) files.set(besidePath(path, after), after);
    else files.set(path, { oid: store.stage(text), mode: ours.mode });
  }
}

async function mergedLines(
  store: Ledger["store"],
  path: string,
  ours: Entry,
  { before, after }: FileChange,
): Promise<string | null> {
  if (!isFile(ours)) return null;
  return mergeText(path, {
    ours: await store.read(ours.oid, path),
    base: before && isFile(before) ? await store.read(before.oid, path) : null,
    theirs: await store.read(after!.oid, path),
  });
}

/** Scrubs all three versions of a draft, so that the scrub itself is no edit to merge. */
async function mergeScrubbed(
  ledger: Ledger,
  files: Edits,
  { path, before, after }: FileChange,
  rescrub: Rescrub,
): Promise<void> {
  const scrubbed = async (entry?: Entry): Promise<Entry | undefined> =>
    entry && ((await rescrub.file(path, entry))?.after ?? entry);
  const ours = files.has(path) ? undefined : await scrubbed(ledger.store.files.get(path));
  if (ours) files.set(path, ours);
  await mergeOther(ledger, files, {
    path,
    before: await scrubbed(before),
    after: await scrubbed(after),
  });
}

/** Scrubs the merged files, since the other side may hold versions that the scrub never saw. */
export async function scrubAll({ store }: Ledger, files: Edits, rescrub: Rescrub): Promise<void> {
  const merged = [...new Map([...store.files, ...files])]
    .filter((file): file is [string, Entry] => file[1] !== null);
  for (const { path, after } of await rescrub.files(merged)) files.set(path, after);
}

/** `base` is the latest commit that the ledger shares with `tip`, if there is one. */
export async function mergeFiles(
  ledger: Ledger,
  base: string | null,
  tip: string,
): Promise<Merge & { theirsOutdated(path: string): boolean }> {
  const { store, records, state } = ledger;
  const baseTree = base && (await store.repo.readCommit(base)).tree;
  const { tree } = await store.repo.readCommit(tip);
  const files: Edits = new Map();
  const skipped: Merge["skipped"] = [];
  const changes: FileChange[] = [];
  const theirDecisions: Decision[] = [];
  const theirPaths = new Set<string>();
  for (const change of await store.trees.diff(baseTree, tree)) {
    const { path, after } = change;
    theirPaths.add(path);
    const why = after && await objectionTo(ledger, path, after);
    if (why) skipped.push({ path, why });
    else changes.push(change);
    if (why || !after || !path.startsWith("decisions/") || store.files.has(path)) continue;
    const { decision } = await records.parse(path, after.oid);
    if (decision) theirDecisions.push(decision);
  }
  const theirForgets = ofKind(theirDecisions, "forget");
  const ourPaths = new Set(
    (await store.trees.diff(baseTree, store.tree)).flatMap((c) => c.before ? [] : [c.path]),
  );
  const ourForgets = ofKind(state.decisions, "forget")
    .filter(({ id }) => ourPaths.has(decisionPath(id)) && !theirPaths.has(decisionPath(id)));
  const purged = {
    ours: ourForgets.some(({ epoch }) => epoch),
    theirs: theirForgets.some(({ epoch }) => epoch),
  };

  const [oursOutdated, theirsOutdated] = [theirForgets, ourForgets].map((forgets) =>
    outdatedBy(state, forgets, theirDecisions)
  );
  const outdated = theirForgets.length > 0 ? store.paths.filter(oursOutdated) : [];
  for (const path of outdated) files.set(path, null);
  // One side has scrubbed, perhaps with patterns that the other lacks, so its versions must stand.
  const rescrub = [...ourForgets, ...theirForgets].some(isScrub) && new Rescrub(ledger);
  const [weReplaced, theyReplaced] = [ourForgets, theirForgets].map(replacedBy);
  for (const change of changes) {
    const { path, before, after } = change;
    const ours = store.files.get(path);
    if (rescrub && ours && after && weReplaced(after)) await rescrub.link(path, after, ours);
    else if (rescrub && ours && after && theyReplaced(ours) && !theirsOutdated(path)) {
      await rescrub.link(path, ours, after);
      files.set(path, after);
    } else if (isRecord(path)) {
      // After a purge there is no shared commit, and the purged side's version must stand.
      const theirsIsLater = ours?.oid === before?.oid || purged.theirs;
      const later = purged.ours ? "ours" : theirsIsLater ? "theirs" : null;
      await mergeRecord(ledger, files, change, later);
    } else if (isDerived(path)) {
      if (after && ours?.oid === before?.oid && !purged.ours) files.set(path, after);
    } else if (theirsOutdated(path)) continue;
    else if (rescrub) await mergeScrubbed(ledger, files, change, rescrub);
    else await mergeOther(ledger, files, change);
  }
  if (rescrub) await scrubAll(ledger, files, rescrub);
  const dropped = outdated.flatMap((path): Dropped[] => {
    const [merged, committed] = [files.get(path)?.oid, store.files.get(path)?.oid];
    const isEdited = store.onDisk.has(path) &&
      ![merged, committed].includes(store.onDisk.get(path)!);
    if (!isEdited && (!committed || committed === merged)) return [];
    // What was left alone may be git's conflict markers around the committed text.
    const isKept = committed && !purged.theirs && (!isEdited || store.leftAlone.has(path));
    return [{ path, commit: isKept ? store.head : null }];
  });
  return { files, skipped, dropped, purged, theirsOutdated };
}
