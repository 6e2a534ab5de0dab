/** Opens the ledger for one command: to write under its lock, or to read without waiting. @module */
import { UserError } from "../system/errors.ts";
import { removeIfThere, statOf, writeWhole } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { readSettings, type Settings } from "../system/settings.ts";
import { ofKind } from "./records/decision.ts";
import { dropCatalog } from "./cache/catalog.ts";
import { type Opened, saveCatalog } from "./cache/save.ts";
import { NeedsMore, type Scope, united } from "./cache/scope.ts";
import { DamagedRow } from "./cache/table.ts";
import { loadPart, loadWhole } from "./load.ts";
import type { State } from "./derive/state.ts";
import { Damaged } from "./git/repo.ts";
import { ifLedgerIsFree, withLedgerLock } from "./lock.ts";
import { Ledger } from "./ledger.ts";
import { recover } from "./recover/recover.ts";
import { readText } from "../system/text_file.ts";

const READ_TRIES = 5;
const PART_TRIES = 4;

type Warn = (text: string) => void;
type Work<T> = (ledger: Ledger) => T | Promise<T>;

/** Any cache may quote what was forgotten, here or on another machine, so all of them go. */
function clearCacheAfterForget(host: Host, state: State): boolean {
  const forgets = ofKind(state.decisions, "forget").map(({ id }) => id).join("\n");
  const stamp = `${host.root}/cache/forgets`;
  if (forgets === "" || readText(stamp) === forgets) return false;
  removeIfThere(`${host.root}/cache`);
  writeWhole(stamp, forgets);
  return true;
}

function savedCatalog(ledger: Ledger, opened?: Opened): Opened | undefined {
  const { head, settled } = ledger.store;
  try {
    return head !== null && settled === head ? saveCatalog(ledger, opened) : undefined;
  } catch (error) {
    // A full disk must not fail a command whose work can be done.
    const isOfFiles = error instanceof Deno.errors.NotFound || "code" in (error as Error);
    if (!isOfFiles) throw error;
  }
}

/** One command's use of the ledger. The work may be begun several times, and commits only once. */
class Opening<T> {
  readonly #settings: Settings;
  readonly #warned = new Set<string>();

  constructor(private host: Host, private tell: Warn, private work: Work<T>) {
    this.#settings = readSettings(host);
    if (statOf(host.root)?.isDirectory === false) {
      throw new UserError(`${host.root} is not a folder; set SKILL_LEDGER_ROOT to one.`);
    }
  }

  readonly #warn = (text: string): void => {
    if (!this.#warned.has(text)) this.tell(text);
    this.#warned.add(text);
  };

  async #finish(ledger: Ledger, opened?: Opened): Promise<T> {
    for (const problem of ledger.problems.values()) this.#warn(problem);
    if (ledger.store.isReadOnly) return await this.work(ledger);
    // Saved before the work as well, for those who read meanwhile.
    const wasCleared = clearCacheAfterForget(this.host, ledger.state);
    if (wasCleared) ledger.needWhole();
    const current = wasCleared ? undefined : savedCatalog(ledger, opened);
    ledger.catalog = current?.catalog;
    const result = await this.work(ledger);
    if (clearCacheAfterForget(this.host, ledger.state) || wasCleared) return result;
    ledger.records.save();
    ledger.store.saveCaches();
    savedCatalog(ledger, current);
    return result;
  }

  /** Works in the scope's part, then in as much more as the work asks for. */
  async run(isLocked: boolean, scope: Scope | undefined, tries = PART_TRIES): Promise<T> {
    const ledger = new Ledger(this.host, this.#settings);
    const { store } = ledger;
    await (isLocked ? store.open(this.#warn) : store.openToRead());
    if (!scope || tries === 0) {
      const opened = await loadWhole(ledger);
      if (isLocked) await recover(ledger);
      return await this.#finish(ledger, opened);
    }
    const { head } = store;
    try {
      return await this.#finish(ledger, await loadPart(ledger, scope));
    } catch (error) {
      // A run's file that is not as it was committed is a hand edit, or another writer's work.
      const mayRetry = [NeedsMore, DamagedRow, Deno.errors.NotFound].some((k) =>
        error instanceof k
      );
      if (!mayRetry || store.head !== head) throw error;
      if (error instanceof DamagedRow && isLocked) dropCatalog(this.host.root);
      const more = error instanceof NeedsMore && error.scope;
      return await this.run(isLocked, more ? united(scope, more) : undefined, tries - 1);
    }
  }
}

/**
 * Opens the ledger under its lock, records whatever people did to it by hand or with git, and runs
 * `work`. Keep slow things, such as a model's answer, outside `work`: other writers wait for it.
 *
 * With a `scope`, a large ledger is opened only in part. `work` then starts again if it needs more,
 * so it must do nothing before its one commit that it cannot do twice.
 */
export function withLedger<T>(host: Host, warn: Warn, work: Work<T>, scope?: Scope): Promise<T> {
  const opening = new Opening(host, warn, work);
  return withLedgerLock(host, warn, () => opening.run(true, scope));
}

/**
 * As `withLedger` while the lock is free. Otherwise it does not wait, but reads the last finished
 * commit. `work` must change nothing, and runs again if the writer took a file from under it.
 */
export function readLedger<T>(host: Host, warn: Warn, work: Work<T>, scope?: Scope): Promise<T> {
  const opening = new Opening(host, warn, work);
  const beside = (tries: number): Promise<T> =>
    opening.run(false, scope).catch((error) => {
      if (!(error instanceof Deno.errors.NotFound || error instanceof Damaged)) throw error;
      // What stays unreadable needs mending, and that needs the lock.
      return tries > 1 ? beside(tries - 1) : withLedger(host, warn, work);
    });
  return ifLedgerIsFree(host, () => opening.run(true, scope), () => beside(READ_TRIES));
}
