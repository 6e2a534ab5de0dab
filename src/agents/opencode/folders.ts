/** OpenCode's own folders, and the stores of sessions that its versions have kept in them. @module */
import { join, resolve } from "@std/path";
import { entriesOf, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { homeFolder, movedFolder, type Scope } from "../setup.ts";

export const LABEL = "OpenCode";
export const DATABASE_START = "SQLite format 3\0";
/** A build from another channel than the stable one has a database of its own. */
export const DATABASE_NAME = /(?:^|\/)opencode[^/]*\.db$/;

export function configFolder(host: Host, scope: Scope): string {
  if (scope !== null) return join(scope, ".opencode");
  const config = movedFolder(host, "XDG_CONFIG_HOME") ?? join(homeFolder(host, LABEL), ".config");
  return join(config, "opencode");
}

/** Databases, and the folders in which earlier versions have a file for each session. */
export function stores(host: Host): string[] {
  if (!host.home && !host.env.XDG_DATA_HOME) return [];
  const data = join(movedFolder(host, "XDG_DATA_HOME") ?? `${host.home}/.local/share`, "opencode");
  const others = [
    resolve(data, host.env.OPENCODE_DB || "opencode.db"),
    ...entriesOf(data).map(({ name }) => `${data}/${name}`).filter((path) =>
      DATABASE_NAME.test(path)
    ),
    `${data}/storage/session`,
    ...entriesOf(`${data}/project`).filter(({ isDirectory }) => isDirectory)
      .map(({ name }) => `${data}/project/${name}/storage/session/info`),
  ];
  return [...new Set([`${data}/opencode.db`, ...others.filter(statOf)])];
}
