/**
 * Keeps the ledger open for reading. Opening takes its lock and loads every record, so that is done
 * only when a few cheap looks at the disk say that something has changed.
 *
 * @module
 */
import { storedTip } from "../ledger/git/branch.ts";
import { blobId, Repo } from "../ledger/git/repo.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { withLedger } from "../ledger/open.ts";
import { UserError } from "../system/errors.ts";
import { entriesOf, statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { readText } from "../system/text_file.ts";

export function changedAt(path: string): number {
  try {
    return statOf(path)?.mtime?.getTime() ?? 0;
  } catch {
    return 0;
  }
}

/** Works a value out once for each opening of the ledger. */
export function perLedger<T>(make: (ledger: Ledger) => T): (ledger: Ledger) => T {
  const made = new WeakMap<Ledger, T>();
  return (ledger) => {
    if (!made.has(ledger)) made.set(ledger, make(ledger));
    return made.get(ledger)!;
  };
}

/** The second code is isomorphic-git's, for an object that it cannot find. */
function isMissingFile(error: unknown): boolean {
  const code = (error as { code?: string } | null)?.code;
  return error instanceof Deno.errors.NotFound || code === "ENOENT" || code === "NotFoundError";
}

/** Whether a run's file was deleted or overwritten since the ledger was opened. */
function hasLostRun({ state, store }: Ledger): boolean {
  return state.runs.some(({ blob, path }) => {
    const bytes = store.peek(blob, path);
    return !bytes || blobId(bytes) !== blob;
  });
}

export class LedgerReader {
  #open?: { ledger: Ledger; stamp: string };
  #opening?: Promise<Ledger>;

  constructor(readonly host: Host, readonly warn: (text: string) => void) {}

  /** Changes with the branch, the settings, and a draft that is being edited by hand. */
  stamp(): string {
    const repo = new Repo(`${this.host.root}/ledger`);
    const head = readText(repo.path("HEAD"))?.trim() ?? "";
    const tip = head.startsWith("ref: ") ? storedTip(repo, head.slice("ref: ".length)) : head;
    const drafts = entriesOf(`${repo.dir}/drafts`)
      .map(({ name }) => changedAt(`${repo.dir}/drafts/${name}/SKILL.md`));
    return [tip, changedAt(`${this.host.root}/config.json`), ...drafts].join(" ");
  }

  /** Works under the lock, as a command does. What it leaves is what the next reader sees. */
  change<T>(work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
    return withLedger(this.host, this.warn, async (ledger) => {
      const result = await work(ledger);
      this.#open = { ledger, stamp: this.stamp() };
      return result;
    });
  }

  #reopen(): Promise<Ledger> {
    return this.#opening ??= this.change((ledger) => ledger)
      .finally(() => this.#opening = undefined);
  }

  /** `work` must change nothing: it holds no lock, and runs again if a file vanished under it. */
  async read<T>(work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
    const ledger = this.#open?.stamp === this.stamp() ? this.#open.ledger : await this.#reopen();
    try {
      return await work(ledger);
    } catch (error) {
      if (error instanceof UserError || !(isMissingFile(error) || hasLostRun(ledger))) throw error;
      // Opening the ledger again finds what `git gc` moved, and restores what was lost by hand.
      return await this.change(work);
    }
  }
}
