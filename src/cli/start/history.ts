/** The first step of the guided path: reads whatever history is new. It asks no model. @module */
import { resolve } from "@std/path";
import {
  findImportable,
  type FullReport,
  importEverything,
} from "../../capture/import/everything.ts";
import { AFTER_NEW_RUNS } from "../../curate/find/automatic.ts";
import { BUILTIN } from "../../detect/builtin.ts";
import type { Engine } from "../../detect/engine.ts";
import { settleEngine } from "../../guide/engine.ts";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";

const MOST_WARNINGS = 3;

export function givenPaths({ args, host }: Context): string[] {
  const paths = args.words.map((path) => resolve(host.cwd, path));
  const missing = paths.find((path) => !statOf(path));
  if (missing) throw new UserError(`${missing} does not exist; check the path.`);
  return paths;
}

/** `null` when there is no history. */
export async function readHistory(
  { host, term }: Context,
  paths: string[],
  warn: (text: string) => void,
  engine: Engine = BUILTIN,
): Promise<FullReport | null> {
  let warnings = 0;
  const warnOfFirst = (text: string): void => void (++warnings <= MOST_WARNINGS && warn(text));
  const found = findImportable(host, paths, warnOfFirst);
  if (found.isEmpty && paths.length > 0) {
    throw new UserError(`Found no transcript in ${paths.join(", ")}; name a folder that has some.`);
  }
  if (found.isEmpty) return null;
  const report = await importEverything(host, found, {
    engine,
    settings: settleEngine(host),
    followUps: AFTER_NEW_RUNS,
    warn: warnOfFirst,
    progress: (done, total) =>
      done + 1 < total
        ? term.progress(`Reading your history: ${done} of ${total} files`)
        : term.progress("Looking for what repeats…", { atOnce: true }),
  });
  if (warnings > MOST_WARNINGS) {
    warn(`${counted(warnings - MOST_WARNINGS, "more warning")} like those.`);
  }
  return report;
}

export function historyText(report: FullReport | null): string {
  if (!report) return "Found no history. If yours is kept elsewhere: skill-ledger start PATH";
  const { sessions, held, skill_plus_plus: entries } = report;
  const taken = entries.reduce((sum, { candidates }) => sum + candidates, 0);
  return [
    sessions > 0 ? `Read ${counted(sessions, "new session")}.` : "No new session to read.",
    taken > 0 && `Took ${counted(taken, "candidate")} from skill-plus-plus.`,
    held > 0 && `${counted(held, "session")} held; \`skill-ledger doctor\` says why.`,
  ].filter(Boolean).join(" ");
}
