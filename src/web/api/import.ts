/** API for importing, as `start` does with no path: the page never names a folder. @module */
import { chooseEngine } from "../../capture/choose_engine.ts";
import { findImportable, importEverything } from "../../capture/import/everything.ts";
import { AFTER_NEW_RUNS } from "../../curate/find/automatic.ts";
import { settleEngine } from "../../guide/engine.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Task } from "../call.ts";

export async function importHistory({ host, progress, warn }: Task): Promise<string> {
  progress("Looking for transcripts…");
  const found = findImportable(host, [], warn);
  if (found.isEmpty) {
    const searched = found.searched.join(", ");
    throw new UserError(
      `Found no transcript in ${searched}; name a folder with \`skill-ledger import PATH\`.`,
    );
  }
  const settings = settleEngine(host);
  const { sessions, runs, held, skill_plus_plus } = await importEverything(host, found, {
    followUps: AFTER_NEW_RUNS,
    engine: await chooseEngine(host, settings, warn),
    settings,
    warn,
    progress: (done, total) =>
      done + 1 < total
        ? progress(`${done} of ${counted(total, "file")} read`, done / total)
        : progress("Finding what repeats…"),
  });
  if (held > 0) warn(`${counted(held, "session")} held; History says why.`);
  const entries = skill_plus_plus.reduce((sum, { candidates }) => sum + candidates, 0);
  if (sessions + entries === 0) return "Nothing new to import.";
  const more = entries > 0 ? ` Took ${counted(entries, "candidate")} from skill-plus-plus.` : "";
  return `Imported ${counted(sessions, "session")}, with ${counted(runs, "run")}.${more}`;
}
