/** Finds the installed skills for a command, in the folders that its flags name. @module */
import { resolve } from "@std/path";
import type { Ledger } from "../ledger/ledger.ts";
import { withLedger } from "../ledger/open.ts";
import { type Survey, survey } from "../skill/installed/inventory.ts";
import { UserError } from "../system/errors.ts";
import { statOf } from "../system/files.ts";
import type { Context } from "./command.ts";

/** The folder that a flag names, which must exist; the working folder when it has no value. */
export function folderFlag({ args, host }: Context, flag: string): string | undefined {
  if (!args.has(flag)) return;
  const folder = resolve(host.cwd, args.text(flag)!);
  if (statOf(folder)?.isDirectory) return folder;
  throw new UserError(`There is no folder ${folder}; give --${flag} one that exists.`);
}

/** Opens the ledger and looks over this machine's skills, as the command's flags say where. */
export function withInstalledSkills<T>(
  context: Context,
  work: (ledger: Ledger, installed: Survey) => T | Promise<T>,
): Promise<T> {
  const cwd = folderFlag(context, "project-root") ?? folderFlag(context, "project");
  const only = folderFlag(context, "skills-dir");
  const host = { ...context.host, cwd: cwd ?? context.host.cwd };
  return withLedger(
    host,
    context.term.warn,
    async (ledger) => work(ledger, await survey(ledger, only)),
  );
}
