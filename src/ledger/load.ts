/** Loads the state of an open ledger: a part of it from the catalog, or all of it. @module */
import { catalogFolder, FLAGS, isLarge, isMostlyRemoved, openCatalog } from "./cache/catalog.ts";
import { idKey } from "./cache/keys.ts";
import { Part } from "./cache/part.ts";
import type { Opened } from "./cache/save.ts";
import { NeedsMore, type Scope } from "./cache/scope.ts";
import { DamagedRow } from "./cache/table.ts";
import type { Ledger } from "./ledger.ts";
import { diskChanges } from "./recover/disk_changes.ts";

async function loadState(ledger: Ledger, opened?: Opened): Promise<void> {
  for (const { path, oid, parsed } of opened?.rows.values() ?? []) {
    // What is wrong with a file may be its name, and another may have the same content.
    if (parsed && !parsed.problem) ledger.records.know(path, oid, parsed);
  }
  const { runs, decisions, problems } = await ledger.records.load(ledger.store.files);
  ledger.state = ledger.derive(runs, decisions);
  for (const [path, problem] of problems) {
    const fix = "it is passed over until you fix it, or restore it with git";
    ledger.problems.set(path, `${ledger.dir}/${path} ${problem}; ${fix}.`);
  }
}

/** A catalog of any commit spares the parsing of the files that are still the same. */
function everyRow(root: string): Opened | undefined {
  const catalog = openCatalog(root);
  if (!catalog) return undefined;
  try {
    const numbers = catalog.flagged();
    return { catalog, rows: new Map(catalog.read(numbers).map((row, at) => [numbers[at], row])) };
  } catch (error) {
    if (!(error instanceof DamagedRow)) throw error;
  }
}

/** Gives the catalog to update, unless it is to be written anew. */
export async function loadWhole(ledger: Ledger): Promise<Opened | undefined> {
  await ledger.store.loadAll();
  const opened = everyRow(ledger.host.root);
  await loadState(ledger, opened);
  return opened && !isMostlyRemoved(opened.catalog) ? opened : undefined;
}

/** Has the work done again with the whole ledger, which records it, if one of these was edited. */
export function checkCandidateFiles({ part, store }: Ledger, ids: readonly string[]): void {
  if (!part || store.isReadOnly) return;
  const rows = part.catalog.having("ids", new Set(ids.map(idKey)), FLAGS.candidate);
  if (part.catalog.read(rows).some(({ path, oid }) => !store.worktree.holds(path, oid))) {
    throw new NeedsMore();
  }
}

/**
 * Throws `NeedsMore` when the ledger is small, the catalog is not of its commit, or there is a hand
 * edit. It looks for those in the drafts, the README and the candidates that the scope names. Any
 * other file is looked at when it is read, or is about to be overwritten.
 */
export async function loadPart(ledger: Ledger, scope: Scope): Promise<Opened> {
  const { host, store, settings } = ledger;
  const catalog = store.isAtRest ? openCatalog(host.root) : undefined;
  if (
    catalog?.header.commit !== store.head || !catalog.header.isClean || isMostlyRemoved(catalog) ||
    !isLarge(catalog, settings)
  ) throw new NeedsMore();
  const part = ledger.part = new Part(catalog, scope, catalogFolder(host.root));
  store.loadSome(
    new Map([...part.rows.values()].map(({ path, oid, mode }) => [path, { oid, mode }])),
  );
  await loadState(ledger, part);
  checkCandidateFiles(ledger, scope.ids ?? []);
  if (store.isReadOnly) return part;
  const { accepted, stale } = await diskChanges(ledger);
  if (accepted.size + stale.length + store.leftAlone.size > 0) throw new NeedsMore();
  return part;
}
