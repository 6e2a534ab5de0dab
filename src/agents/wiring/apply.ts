/** Makes the file changes that `install` planned, and records them for `--remove`. @module */
import { dirname } from "@std/path";
import { hashOf } from "../../text/hash.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { entriesOf, statOf, writeWhole } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { SETUPS } from "../setups.ts";
import { replaceSettingsFile } from "./file.ts";
import type { Change, Request } from "./plan.ts";
import { readReceipt, type Receipt, saveReceipt } from "./receipt.ts";

/** The path and the folders above it, as far as they do not exist. */
function missingParts(path: string): string[] {
  return statOf(path) ? [] : [path, ...missingParts(dirname(path))];
}

/** Gives the backup's path, if one was made. */
function write({ path, after, hooks }: Change): string | null {
  if (hooks && after !== null) return replaceSettingsFile(hooks.file, after);
  try {
    if (after === null) Deno.removeSync(path);
    else writeWhole(path, after);
    return null;
  } catch (error) {
    throw new UserError(
      `Cannot change ${path}: ${messageOf(error)}; check its folder's permissions.`,
    );
  }
}

/** Removes the folders that were made for the files now gone, if they are empty. */
function removeEmptyFolders(receipt: Receipt, gone: Change[]): void {
  for (const { path } of gone) {
    for (let folder = dirname(path); receipt.made.includes(folder); folder = dirname(folder)) {
      if (statOf(folder) && entriesOf(folder).length === 0) Deno.removeSync(folder);
    }
  }
  receipt.made = receipt.made.filter((path) => statOf(path));
}

/** Gives each change's backup, or `null` where it needed none. */
export function applyChanges(host: Host, request: Request, changes: Change[]): (string | null)[] {
  const { where, remove } = request;
  if (typeof where === "string") return changes.map(write);
  const receipt = readReceipt(host);
  const projects = remove ? [] : where.filter((scope) => scope !== null);
  receipt.projects = [...new Set([...receipt.projects, ...projects])];
  try {
    return changes.map((change) => {
      const made = missingParts(change.path);
      const backup = write(change);
      receipt.made = [...new Set([...receipt.made, ...made])];
      if (change.after === null) delete receipt.commands[change.path];
      else if (!change.hooks) receipt.commands[change.path] = hashOf(change.after);
      return backup;
    });
  } finally {
    removeEmptyFolders(receipt, changes.filter(({ after }) => after === null));
    if (remove && request.setups.length === SETUPS.length) {
      receipt.projects = receipt.projects.filter((project) => !where.includes(project));
    }
    saveReceipt(host, receipt);
  }
}
