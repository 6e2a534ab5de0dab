/** What `install` has done on this machine, so that `--remove` can undo all of it and no more. @module */
import { readCache, removeIfThere, writeWhole } from "../../system/files.ts";
import { dataFolder, type Host } from "../../system/host.ts";
import { rowOf } from "../reading/json.ts";

export interface Receipt {
  /** The folders given to `--project`. */
  projects: string[];
  /** Files and folders that did not exist before. */
  made: string[];
  /** The hash of each slash command as it was written, by path. */
  commands: Record<string, unknown>;
}

function pathOf(host: Host): string {
  return `${host.root}/installed.json`;
}

export function readReceipt(host: Host): Receipt {
  const { projects, made, commands } = rowOf(readCache(pathOf(host)));
  const paths = (list: unknown) =>
    Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
  return { projects: paths(projects), made: paths(made), commands: rowOf(commands) };
}

export function saveReceipt(host: Host, receipt: Receipt): void {
  const { projects, made, commands } = receipt;
  if (projects.length + made.length + Object.keys(commands).length === 0) {
    return removeIfThere(pathOf(host));
  }
  dataFolder(host);
  writeWhole(pathOf(host), `${JSON.stringify(receipt, null, 2)}\n`, { mode: 0o600 });
}
