/**
 * Keeps the ledger open for reading. Opening loads every record, so that is done only
 * when a few cheap looks at the disk say that something has changed.
 *
 * @module
 */
import { storedTip } from "../ledger/git/branch.ts";
import { blobId, Repo } from "../ledger/git/repo.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { readLedger, withLedger } from "../ledger/open.ts";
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

/** The branch's tip, and the times of the settings and of each draft, which people edit by hand. */
interface Stamp {
  tip: string | null;
  edits: string;
}

export class LedgerReader {
  #open?: Stamp & { ledger: Ledger };
  #opening?: Promise<Ledger>;

  constructor(readonly host: Host, readonly warn: (text: string) => void) {}

  #stamp(): Stamp {
    const repo = new Repo(`${this.host.root}/ledger`);
    const head = readText(repo.path("HEAD"))?.trim() ?? null;
    const tip = head?.startsWith("ref: ") ? storedTip(repo, head.slice("ref: ".length)) : head;
    const drafts = entriesOf(`${repo.dir}/drafts`)
      .map(({ name }) => changedAt(`${repo.dir}/drafts/${name}/SKILL.md`));
    return { tip, edits: [changedAt(`${this.host.root}/config.json`), ...drafts].join() };
  }

  #isAt({ tip, edits }: Stamp): boolean {
    return this.#open?.tip === tip && this.#open.edits === edits;
  }

  /** Changes with the ledger, and keeps changing while a writer holds back what a read would give. */
  version(): string {
    const stamp = this.#stamp();
    const isBehind = this.#open?.ledger.store.isReadOnly && !this.#isAt(stamp);
    return [stamp.tip, stamp.edits, isBehind ? Date.now() : ""].join(" ");
  }

  /** Beside a writer, the ledger is that of the last finished commit, without any later edit. */
  #keep(ledger: Ledger): Ledger {
    const { isReadOnly, head } = ledger.store;
    const { tip, edits } = this.#stamp();
    this.#open = isReadOnly
      ? { ledger, tip: head, edits: this.#open?.edits ?? edits }
      : { ledger, tip, edits };
    return ledger;
  }

  /** Works under the lock, as a command does. What it leaves is what the next reader sees. */
  change<T>(work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
    return withLedger(this.host, this.warn, async (ledger) => {
      const result = await work(ledger);
      this.#keep(ledger);
      return result;
    });
  }

  #reopen(): Promise<Ledger> {
    return this.#opening ??= readLedger(this.host, this.warn, (ledger) => this.#keep(ledger))
      .finally(() => this.#opening = undefined);
  }

  /** `work` must change nothing: it holds no lock, and runs again if a file vanished under it. */
  async read<T>(work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
    const ledger = this.#isAt(this.#stamp()) ? this.#open!.ledger : await this.#reopen();
    try {
      return await work(ledger);
    } catch (error) {
      if (error instanceof UserError || !(isMissingFile(error) || hasLostRun(ledger))) throw error;
      // Opening the ledger again finds what `git gc` moved, and restores what was lost by hand.
      return await this.change(work);
    }
  }
}
