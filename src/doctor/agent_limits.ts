/** Names the set-ups in which an agent's hooks run, and yet some of its work is not recorded. @module */
import { parse } from "jsonc-parser";
import { rowOf } from "../agents/reading/json.ts";
import { readSettingsFile } from "../agents/wiring/file.ts";
import type { Host } from "../system/host.ts";
import { type Finding, note, problem } from "./finding.ts";

function textOf(path: string): string {
  try {
    return readSettingsFile(path).text;
  } catch {
    // The check of the hooks reports a file that cannot be read.
    return "";
  }
}

/** Gemini CLI starts itself again inside its sandbox, and its hooks with it. */
function geminiSandbox(host: Host, files: readonly string[]): Finding[] {
  const setting = files.map((path) => rowOf(rowOf(parse(textOf(path))).tools).sandbox)
    .findLast((value) => value !== undefined);
  const { enabled, allowedPaths } = rowOf(setting);
  const chosen = host.env.GEMINI_SANDBOX?.trim().toLowerCase() ||
    (typeof setting === "object" ? enabled : setting);
  if (!chosen || chosen === "0" || chosen === "false") return [];
  const allowed = Array.isArray(allowedPaths) ? allowedPaths : [];
  if (allowed.some((path) => `${host.root}/`.startsWith(`${path}/`.replace(/\/+$/, "/")))) {
    return [];
  }
  return [problem(
    `Gemini CLI's sandbox is on, and its hooks cannot write to ${host.root} from there.`,
    "Run `skill-ledger import` after such sessions. Or, on macOS, add that folder to " +
      "tools.sandbox.allowedPaths, which lets the agent write there too.",
  )];
}

/** Cursor maps only some of the events in Claude Code's settings to its own. */
function cursorEvents({ home }: Host): Finding[] {
  const path = `${home}/.cursor/hooks.json`;
  if (textOf(path).includes("skill-ledger")) return [];
  return [note(
    "Through Claude Code's settings, Cursor sends neither failed tool calls nor the agent's replies.",
    `In ${path}, run \`skill-ledger hook --agent cursor\` on postToolUseFailure and ` +
      "afterAgentResponse.",
  )];
}

/** `files` are the agents' settings, the user's before a project's. */
export function agentLimits(
  host: Host,
  files: readonly { agent: string; path: string; hooks: readonly unknown[] }[],
  lastHeard: Readonly<Record<string, string | null>>,
): Finding[] {
  const gemini = files.filter(({ agent }) => agent === "gemini");
  const isWired = gemini.some(({ hooks }) => hooks.length > 0);
  return [
    ...isWired ? geminiSandbox(host, gemini.map(({ path }) => path)) : [],
    ...lastHeard.cursor ? cursorEvents(host) : [],
  ];
}
