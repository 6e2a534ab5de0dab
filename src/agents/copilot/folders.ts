/** Copilot CLI's own folder, and those that hold its sessions. @module */
import { join } from "@std/path";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { homeFolder, movedFolder } from "../setup.ts";

export const LABEL = "Copilot CLI";

export function copilotFolder(host: Host): string {
  return movedFolder(host, "COPILOT_HOME") ?? join(homeFolder(host, LABEL), ".copilot");
}

/** Older versions followed XDG_STATE_HOME, and the first had a folder of another name. */
export function sessionFolders(host: Host): string[] {
  if (!host.home && !host.env.COPILOT_HOME) return [];
  const state = movedFolder(host, "XDG_STATE_HOME");
  const [usual, ...older] = [copilotFolder(host), ...state ? [`${state}/.copilot`] : []]
    .flatMap((folder) => [`${folder}/session-state`, `${folder}/history-session-state`]);
  return [usual, ...older.filter(statOf)];
}
