/** Where Claude Code keeps its settings, and which of its events are safe to wire. @module */
import { join } from "@std/path";
import type { Host } from "../../system/host.ts";
import { type AgentSetup, homeFolder, movedFolder, type Scope } from "../setup.ts";

const LABEL = "Claude Code";

function configFolder(host: Host, scope: Scope): string {
  if (scope !== null) return join(scope, ".claude");
  return movedFolder(host, "CLAUDE_CONFIG_DIR") ?? join(homeFolder(host, LABEL), ".claude");
}

export const CLAUDE_CODE_SETUP: AgentSetup = {
  agent: "claude-code",
  label: LABEL,
  program: "claude",
  // On older versions, one event name that they don't know turns off every hook in the file.
  events: [
    { name: "SessionStart" },
    { name: "UserPromptSubmit" },
    { name: "PostToolUse", perTool: true },
    { name: "PostToolUseFailure", perTool: true },
    { name: "Stop" },
    { name: "SessionEnd" },
  ],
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
  afterInstall: "Capture starts with your next Claude Code session.",
  whenSilent: "Restart Claude Code so that it loads the hooks",
};
