/** Where Claude Code keeps its history and settings, and which of its events are safe to wire. @module */
import { join } from "@std/path";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { parsedRow, type Row, stringOf } from "../reading/json.ts";
import { type AgentSetup, homeFolder, movedFolder, type Scope } from "../setup.ts";

const LABEL = "Claude Code";

function configFolder(host: Host, scope: Scope): string {
  if (scope !== null) return join(scope, ".claude");
  return movedFolder(host, "CLAUDE_CONFIG_DIR") ?? join(homeFolder(host, LABEL), ".claude");
}

/** Other agents have these two keys as well, but further down or in another shape. */
function isOwnRow({ type, sessionId, projectHash }: Row): boolean {
  return /^[a-z-]+$/.test(stringOf(type)) && typeof sessionId === "string" && !projectHash;
}

/** Looks for a key that only Claude Code writes, or for two commoner keys in one row. */
function recognises(head: string): boolean {
  return head.split("\n").some((line) =>
    line.trimStart().startsWith("{") && (
      /"(?:parentUuid|leafUuid|isSnapshotUpdate)":|"type": ?"file-history-snapshot"/.test(line) ||
      /"type": ?"(?:user|assistant)", ?"message": ?\{/.test(line) ||
      isOwnRow(parsedRow(line))
    )
  );
}

/** Some versions kept their files in the XDG folder. */
function folders({ env, home }: Host): string[] {
  if (env.CLAUDE_CONFIG_DIR) return [`${env.CLAUDE_CONFIG_DIR}/projects`];
  const configs = new Set([env.XDG_CONFIG_HOME || `${home}/.config`, `${home}/.config`]);
  const older = [...configs].map((config) => `${config}/claude/projects`).filter(statOf);
  return [`${home}/.claude/projects`, ...older];
}

export const CLAUDE_CODE_SETUP: AgentSetup = {
  agent: "claude-code",
  label: LABEL,
  program: "claude",
  folder: (host) => configFolder(host, null),
  history: {
    folders,
    recognises,
    // It starts a subagent with the prompt "Warmup" only to fill a cache.
    call: /^(?![^]*"(?:content|text)": ?"Warmup")[^]*"type": ?"\w{0,20}(?:tool_use|_call)"/,
    subagentFile: /\/agent-[^/]*$/,
    reader: () => import("./transcript/read.ts"),
  },
  instructions: (_host, scope) => ({
    usual: "CLAUDE.md",
    others: scope ? [".claude/CLAUDE.md", "CLAUDE.local.md"] : [],
    hasImports: true,
  }),
  // On older versions, one event name that they don't know turns off every hook in the file.
  events: [
    { name: "SessionStart" },
    { name: "UserPromptSubmit" },
    { name: "PostToolUse", perTool: true },
    { name: "PostToolUseFailure", perTool: true },
    { name: "Stop" },
    { name: "SessionEnd" },
  ],
  hasBackgroundHooks: () => true,
  waitsAfterSignal: true,
  pinEvents: [{ name: "PreCompact" }, { name: "SessionStart", matcher: "compact" }],
  unitsPerSecond: 1,
  // A project's settings.json is shared with the team, and the hook names a path on this machine.
  settingsFiles: (host, scope) =>
    (scope === null ? ["settings.json"] : ["settings.local.json", "settings.json"])
      .map((name) => join(configFolder(host, scope), name)),
  skillsFolder: (host, scope) => join(configFolder(host, scope), "skills"),
  fillsArguments: true,
  commandsFolder: (host, scope) => join(configFolder(host, scope), "commands"),
  offSwitch: { path: "disableAllHooks", value: true },
  serverFiles: (host, project) => [
    `${host.env.CLAUDE_CONFIG_DIR || host.home}/.claude.json`,
    `${configFolder(host, null)}/settings.json`,
    ...[".mcp.json", ".claude/settings.json", ".claude/settings.local.json"].map((name) =>
      `${project}/${name}`
    ),
  ],
  afterInstall: "Capture starts with your next Claude Code session.",
  whenSilent: "Restart Claude Code so that it loads the hooks",
};
