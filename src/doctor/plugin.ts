/** Checks the Claude Code plugin, whose hooks are in no settings file. @module */
import type { Facts, WiredFile } from "./facts.ts";
import { type Finding, note, ok, problem } from "./finding.ts";

/** The file that enables it here. A project's settings outrank the user's. */
export function pluginFile(files: WiredFile[]): WiredFile | undefined {
  const deciding = files.filter(({ plugin }) => plugin !== undefined);
  const file = deciding.find(({ scope }) => scope !== "user") ?? deciding[0];
  return file?.plugin ? file : undefined;
}

export function judgePlugin({ files, onPath }: Facts): Finding[] {
  const file = pluginFile(files);
  if (!file) return [];
  const isTwice = files.some(({ agent, hooks }) => agent === file.agent && hooks.length > 0);
  if (onPath) return [ok(`Claude Code: the plugin is enabled in ${file.path}`)];
  return [(isTwice ? note : problem)(
    `The plugin is enabled in ${file.path}, but finds no skill-ledger on PATH.`,
    "Put the binary's folder on PATH, and restart Claude Code.",
  )];
}
