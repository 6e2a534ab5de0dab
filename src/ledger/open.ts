/** Opens the ledger for one command: to write under its lock, or to read without waiting. @module */
import { UserError } from "../system/errors.ts";
import { removeIfThere, statOf, writeWhole } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { readSettings } from "../system/settings.ts";
import { ofKind } from "./records/decision.ts";
import { derive, type State } from "./derive/state.ts";
import { Damaged } from "./git/repo.ts";
import { ifLedgerIsFree, withLedgerLock } from "./lock.ts";
import { Ledger } from "./ledger.ts";
import { recover } from "./recover/recover.ts";
import { readText } from "../system/text_file.ts";

const READ_TRIES = 5;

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

async function load(ledger: Ledger): Promise<void> {
  const { runs, decisions, problems } = await ledger.records.load(ledger.store.files);
  ledger.state = derive(runs, decisions);
  for (const [path, problem] of problems) {
    const fix = "it is passed over until you fix it, or restore it with git";
    ledger.problems.set(path, `${ledger.dir}/${path} ${problem}; ${fix}.`);
  }
}

function opener(host: Host): () => Ledger {
  const settings = readSettings(host);
  if (statOf(host.root)?.isDirectory === false) {
    throw new UserError(`${host.root} is not a folder; set SKILL_LEDGER_ROOT to one.`);
  }
  return () => new Ledger(host, settings);
}

async function workLocked<T>(ledger: Ledger, warn: Warn, work: Work<T>): Promise<T> {
  await ledger.store.open(warn);
  await load(ledger);
  await recover(ledger);
  for (const problem of ledger.problems.values()) warn(problem);
  const result = await work(ledger);
  if (!clearCacheAfterForget(ledger.host, ledger.state)) {
    ledger.records.save();
    ledger.store.saveCaches();
  }
  return result;
}

/**
 * Opens the ledger under its lock, records whatever people did to it by hand or with git, and runs
 * `work`. Keep slow things, such as a model's answer, outside `work`: other writers wait for it.
 */
export function withLedger<T>(host: Host, warn: Warn, work: Work<T>): Promise<T> {
  const open = opener(host);
  return withLedgerLock(host, warn, () => workLocked(open(), warn, work));
}

/**
 * As `withLedger` while the lock is free. Otherwise it does not wait, but reads the last finished
 * commit. `work` must change nothing, and runs again if the writer took a file from under it.
 */
export function readLedger<T>(host: Host, warn: Warn, work: Work<T>): Promise<T> {
  const open = opener(host);
  const beside = async (tries: number): Promise<T> => {
    const ledger = open();
    try {
      await ledger.store.openToRead();
      await load(ledger);
      return await work(ledger);
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound || error instanceof Damaged)) throw error;
      // What stays unreadable needs mending, and that needs the lock.
      return tries > 1 ? beside(tries - 1) : withLedger(host, warn, work);
    }
  };
  return ifLedgerIsFree(host, () => workLocked(open(), warn, work), () => beside(READ_TRIES));
}
