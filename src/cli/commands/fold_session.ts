/** The `fold-session` command: stores one buffered session now, ended or not. @module */
import { resolve } from "@std/path";
import { foldOne } from "../../capture/worker/fold_pending.ts";
import { UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import { logPath } from "../../system/log.ts";
import type { Context } from "../command.ts";
import { AFTER_NEW_RUNS } from "../../curate/find/automatic.ts";

export async function run({ args, host, term }: Context): Promise<number> {
  const given = args.text("transcript");
  const transcript = given ? resolve(host.cwd, given) : undefined;
  if (transcript && !statOf(transcript)?.isFile) {
    throw new UserError(`There is no transcript at ${transcript}; check the path.`);
  }
  const outcome = await foldOne(host, args.words[0], transcript, {
    followUps: AFTER_NEW_RUNS,
    tell: (text) => term.tell(text),
  });
  const { session, result, runs, reason } = outcome;
  if (args.has("json")) term.json(outcome);
  else if (result === "folded") term.print(`Folded ${session}. Runs: ${runs}.`);
  else if (result === "held") term.tell(`Held ${session}: ${reason}`);
  else term.print(`Skipped ${session}: it is empty, or its folder is not captured.`);
  if (args.has("verbose")) term.tell(`Warnings of earlier folds are in ${logPath(host)}.`);
  return result === "held" ? 1 : 0;
}
