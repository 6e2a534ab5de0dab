/** Writes the plugin for an agent that takes one in place of hooks, and recognises it later. @module */
import { UserError } from "../../system/errors.ts";
import { parsedRow } from "../reading/json.ts";
import type { AgentSetup } from "../setup.ts";
import { type OwnHook, parseOwnHook } from "./command.ts";

const HOOK_LINE = /^const HOOK = (\{.*\});\r?$/m;

/** The plugin's hook, once for each event that it sends. None for a file that is not ours. */
export function pluginHooks(text: string, setup: AgentSetup): (OwnHook & { event: string })[] {
  const own = parseOwnHook(parsedRow(HOOK_LINE.exec(text)?.[1]));
  return own ? setup.events.map(({ name }) => ({ ...own, event: name })) : [];
}

/** What the file should hold, given what it does. `null` stands for no file. */
export function pluginText(
  before: string | null,
  path: string,
  setup: AgentSetup,
  hook?: { command: string; timeout: number },
): string | null {
  const isOthers = before !== null && pluginHooks(before, setup).length === 0;
  if (!hook) return isOthers ? before : null;
  if (isOthers) {
    throw new UserError(`Cannot use ${path}: it is not our plugin; move it away and try again.`);
  }
  const { command, timeout } = hook;
  return `// Tells skill-ledger when a session has something to read. \`skill-ledger install\` writes this
// file anew, and \`skill-ledger install --remove\` deletes it.
import { spawnSync } from "node:child_process";

const HOOK = ${JSON.stringify({ command, timeout })};

function tell(hook_event_name, session_id, cwd, transcript_path) {
  spawnSync("/bin/sh", ["-c", HOOK.command], {
    input: JSON.stringify({ hook_event_name, session_id, cwd, transcript_path }),
    stdio: ["pipe", "ignore", "ignore"],
    timeout: HOOK.timeout * 1000,
  });
}

${setup.plugin}`;
}
