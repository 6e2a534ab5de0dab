/** Works out what a remote's commit brings, and takes it in. @module */
import type { Intent } from "../ledger/records/decision.ts";
import { idIn, isDerived, kindOf, README } from "../ledger/format/paths.ts";
import { compareHistories, type Relation } from "../ledger/git/ancestry.ts";
import { type Edits, type FileChange, isFile } from "../ledger/git/trees.ts";
import { readMessage } from "../ledger/identity.ts";
import type { Ledger, Plan } from "../ledger/ledger.ts";
import { foreignWork } from "../ledger/recover/git_work.ts";
import { handEdit } from "../ledger/recover/hand_edits.ts";
import { checkRemote } from "../ledger/merge/check_incoming.ts";
import { type Merge, mergeFiles } from "../ledger/merge/files.ts";

export interface Incoming extends Merge {
  tip: string | null;
  relation: Relation;
  /** What people did on the remote with git or an editor, as decisions. */
  decisions: Intent[];
  /** How the ledger's files differ from the remote's. */
  differences: FileChange[];
}

async function editsByHand(ledger: Ledger, incoming: Incoming): Promise<Intent[]> {
  const { state } = await ledger.plan(incoming);
  const decisions: Intent[] = [];
  for (const { path, before } of incoming.differences) {
    if (kindOf(path) !== "candidate" || !before || !isFile(before)) continue;
    decisions.push(...(await handEdit(ledger, path, before.oid, state))?.decisions ?? []);
  }
  return decisions;
}

/** Writes nothing. The ledger's repository must be able to read the commit. */
export async function readIncoming(
  ledger: Ledger,
  tip: string | null,
  url: string,
): Promise<Incoming> {
  const { repo, trees, head, tree } = ledger.store;
  const relation = await compareHistories(repo, head, tip);
  const isNew = tip !== null && relation.theirs.size > 0;
  if (isNew) await checkRemote(ledger, tip, url);
  const theirs = tip ? await repo.readCommit(tip) : null;
  const differences = await trees.diff(theirs?.tree ?? null, tree);
  // Only what another machine's commands added to all that we have can be taken in by parts.
  if (isNew && (relation.ours.size > 0 || !readMessage(theirs!.message).machine)) {
    ledger.needWhole();
  }
  if (isNew) ledger.needFiles(differences.map(({ path }) => path));
  const merge: Merge = isNew
    ? await mergeFiles(ledger, relation.base, tip)
    : { files: new Map(), skipped: [], dropped: [], purged: { ours: false, theirs: false } };
  const incoming: Incoming = { ...merge, tip, relation, differences, decisions: [] };
  if (!isNew || readMessage(theirs!.message).machine) return incoming;

  const { files, undos } = await foreignWork(ledger, tip);
  for (const [path, entry] of files) incoming.files.set(path, entry);
  incoming.decisions.push(...undos.map(({ intent }) => intent));
  incoming.decisions.push(...await editsByHand(ledger, incoming));
  return incoming;
}

/** How the remote's files would differ from the ledger's after the plan. */
export function stillToSend(
  { store }: Ledger,
  { differences }: Incoming,
  plan: Plan,
): FileChange[] {
  const changes = new Map(differences.map((change) => [change.path, change]));
  for (const [path, entry] of plan.edits) {
    const before = changes.has(path) ? changes.get(path)!.before : store.files.get(path);
    changes.set(path, { path, before, after: entry ?? undefined });
  }
  return [...changes.values()].filter(({ before, after }) =>
    before?.oid !== after?.oid || before?.mode !== after?.mode
  );
}

/**
 * Whether the branch can simply move to the remote's commit. Another version of this program may
 * word the README differently, and the two must not take turns at rewriting it.
 */
export function canFastForward(ledger: Ledger, incoming: Incoming, plan: Plan): boolean {
  const { relation: { ours, theirs }, purged, tip } = incoming;
  if (theirs.size === 0 || purged.ours || (ours.size > 0 && !purged.theirs)) return false;
  const byUs = readMessage(theirs.get(tip!)!.message).machine !== undefined;
  return stillToSend(ledger, incoming, plan).every(({ path }) => byUs && path === README);
}

/** History from before a purge is never made a parent: only its files are taken. */
export async function commitIncoming(
  ledger: Ledger,
  incoming: Incoming,
  plan: Plan,
  subject: string,
): Promise<void> {
  const { store, identity } = ledger;
  const { tip, relation, purged, differences } = incoming;
  if (canFastForward(ledger, incoming, plan)) {
    const edits: Edits = new Map(differences.map(({ path, before }) => [path, before ?? null]));
    await store.advance(tip!, edits, identity, subject, purged.theirs);
    ledger.state = plan.state;
    return;
  }
  // A blob is copied into the ledger once it has been read.
  for (const [path, entry] of purged.ours ? plan.edits : []) {
    if (entry) await store.read(entry.oid, path);
  }
  const parents = relation.theirs.size > 0 && !purged.ours ? [tip!] : [];
  const candidates = [...plan.edits.keys()].filter((path) => path !== README && isDerived(path))
    .map(idIn);
  await ledger.commit({ subject, parents, candidates, purge: purged.theirs }, plan);
}
