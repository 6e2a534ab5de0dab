/**
 * Keeps the losses of a merge that nobody watched, until the person has been told. Only ids are
 * stored. The words come from the ledger at the telling, so a forget or a purge has nothing to
 * delete here.
 *
 * @module
 */
import { isId } from "../ledger/format/front_matter.ts";
import { draftOwner } from "../ledger/format/paths.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Dropped, isSecondVersion } from "../ledger/merge/files.ts";
import { joinLosses, type Losses, opposedIn } from "../ledger/merge/losses.ts";
import { overriddenNow } from "../ledger/merge/overridden.ts";
import { readLedger } from "../ledger/open.ts";
import { readCache, removeIfThere, writeWhole } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { hashOf } from "../text/hash.ts";
import { untoldFiles } from "./untold_files.ts";

/** `id` is a candidate's, but for a wording its decision's, and for a second version its path's hash. */
interface Notice {
  kind: keyof Losses;
  id: string;
  what?: string;
  commit?: string | null;
}

export function keepUntold(host: Host, losses: Losses): void {
  const notices: Notice[] = [
    ...losses.opposed.map(({ id }): Notice => ({ kind: "opposed", id })),
    ...losses.overridden.map(({ lost, what }): Notice => (
      { kind: "overridden", id: lost.decision, what }
    )),
    ...losses.dropped.map(({ path, commit }): Notice => (
      { kind: "dropped", id: draftOwner(path)!, commit }
    )),
    ...losses.kept_both.map((path): Notice => ({ kind: "kept_both", id: hashOf(path) })),
  ];
  // A file each, named by its content: none is kept twice, and no writer needs a lock.
  for (const text of notices.map((notice) => JSON.stringify(notice))) {
    writeWhole(`${dataFolder(host, "logs")}/untold-${hashOf(text)}.json`, text, { mode: 0o600 });
  }
}

/** Where no commit has the draft, the names of its files are gone too, and its folder stands in. */
async function draftAt({ store }: Ledger, { id, commit = null }: Notice): Promise<Dropped[]> {
  const found = commit && await store.repo.readCommit(commit).catch(() => null);
  if (!found) return [{ path: `drafts/${id}/`, commit: null }];
  return [...(await store.trees.files(found.tree)).keys()]
    .filter((path) => draftOwner(path) === id).map((path) => ({ path, commit }));
}

async function lossOf(ledger: Ledger, notice: Notice): Promise<Partial<Losses>> {
  const { state, store } = ledger;
  const { kind, id, what } = notice;
  if (kind === "dropped") return { dropped: await draftAt(ledger, notice) };
  if (kind === "overridden") return { overridden: overriddenNow(state, id, what) };
  if (kind === "opposed") {
    return { opposed: opposedIn(state).filter((each) => each.id === state.groups.leader(id)) };
  }
  return {
    kept_both: [...store.files.keys()].filter((p) => isSecondVersion(p) && hashOf(p) === id),
  };
}

/** The whole ledger must be open. */
export async function readUntold(
  ledger: Ledger,
  files = untoldFiles(ledger.host),
): Promise<Losses> {
  const losses = [];
  for (const notice of files.map((path) => readCache<Notice>(path))) {
    if (notice && isId(notice.id)) losses.push(await lossOf(ledger, notice));
  }
  return joinLosses(losses);
}

/** Gives them once: the caller must tell them. */
export async function takeUntold(host: Host): Promise<Losses> {
  const files = untoldFiles(host);
  if (files.length === 0) return joinLosses([]);
  const losses = await readLedger(host, () => {}, (ledger) => readUntold(ledger, files));
  files.forEach(removeIfThere);
  return losses;
}
