/** Opens the ledger for one command: takes its lock, loads it and records hand edits. @module */
import { UserError } from "../system/errors.ts";
import { removeIfThere, statOf, writeWhole } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { withLock } from "../system/lock.ts";
import { readSettings } from "../system/settings.ts";
import { ofKind } from "./records/decision.ts";
import { derive, type State } from "./derive/state.ts";
import { Ledger } from "./ledger.ts";
import { recover } from "./recover/recover.ts";
import { readText } from "../system/text_file.ts";

const LOCK_SECONDS = 600;

/** Any cache may quote what was forgotten, here or on another machine, so all of them go. */
function clearCacheAfterForget(host: Host, state: State): boolean {
  const forgets = ofKind(state.decisions, "forget").map(({ id }) => id).join("\n");
  const stamp = `${host.root}/cache/forgets`;
  if (forgets === "" || readText(stamp) === forgets) return false;
  removeIfThere(`${host.root}/cache`);
  writeWhole(stamp, forgets);
  return true;
}

/**
 * Opens the ledger under its lock, records whatever people did to it by hand or with git, and runs
 * `work`. Keep slow things, such as a model's answer, outside `work`: other commands wait for it.
 */
export function withLedger<T>(
  host: Host,
  warn: (text: string) => void,
  work: (ledger: Ledger) => T | Promise<T>,
): Promise<T> {
  const settings = readSettings(host);
  if (statOf(host.root)?.isDirectory === false) {
    throw new UserError(`${host.root} is not a folder; set SKILL_LEDGER_ROOT to one.`);
  }
  const onWait = (): void => warn("Waiting for another skill-ledger command to finish.");
  return withLock(
    `${dataFolder(host)}/ledger.lock`,
    { seconds: LOCK_SECONDS, onWait },
    async () => {
      const ledger = new Ledger(host, settings);
      await ledger.store.open(warn);
      const { runs, decisions, problems } = await ledger.records.load(ledger.store.files);
      ledger.state = derive(runs, decisions);
      for (const [path, problem] of problems) {
        const fix = "it is passed over until you fix it, or restore it with git";
        ledger.problems.set(path, `${ledger.dir}/${path} ${problem}; ${fix}.`);
      }
      await recover(ledger);
      for (const problem of ledger.problems.values()) warn(problem);
      const result = await work(ledger);
      if (!clearCacheAfterForget(host, ledger.state)) {
        ledger.records.save();
        ledger.store.saveCaches();
      }
      return result;
    },
  );
}
