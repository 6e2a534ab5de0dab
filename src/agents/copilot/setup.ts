/** Where Copilot CLI keeps its history, hooks and skills. @module */
import { join } from "@std/path";
import { firstRows, isRow, type Row, stringOf } from "../reading/json.ts";
import type { AgentSetup } from "../setup.ts";
import { copilotFolder, LABEL, sessionFolders } from "./folders.ts";

const EVENT = /^(?:session\.(?:start|resume|\w+_loaded)|user\.message|tool\.execution_start)$/;
/** The first versions kept a session as one document. */
const DOCUMENT = /^\s*\{[^{}]{0,500}"chatMessages": ?\[/;

function isOwnRow({ type, data }: Row): boolean {
  return EVENT.test(stringOf(type)) && isRow(data);
}

export const COPILOT_SETUP: AgentSetup = {
  agent: "copilot",
  label: LABEL,
  program: "copilot",
  folder: copilotFolder,
  history: {
    folders: sessionFolders,
    recognises: (head) => DOCUMENT.test(head) || firstRows(head).some(isOwnRow),
    call: /"(?:toolCallId|tool_call_id)": ?"|"type": ?"tool\./,
    reader: () => import("./transcript.ts"),
  },
  instructions: (_host, scope) => ({
    usual: scope ? "AGENTS.md" : "copilot-instructions.md",
    others: scope ? [".github/copilot-instructions.md", "CLAUDE.md"] : [],
    hasImports: true,
  }),
  events: [{ name: "SessionStart" }, { name: "Stop" }, { name: "SessionEnd" }],
  unitsPerSecond: 1,
  // A project's .github/hooks is shared with the team, and the hook names a path on this machine.
  settingsFiles: (host, scope) => [
    scope === null
      ? join(copilotFolder(host), "hooks", "skill-ledger.json")
      : join(scope, ".github", "copilot", "settings.local.json"),
  ],
  skillsFolder: (host, scope) =>
    join(scope === null ? copilotFolder(host) : join(scope, ".github"), "skills"),
  alsoLoads: (host, scope) => [
    join(scope ?? host.home, ".agents", "skills"),
    ...scope ? [join(scope, ".claude", "skills")] : [],
  ],
  offSwitch: { path: "disableAllHooks", value: true },
  serverFiles: (
    host,
    project,
  ) => [`${copilotFolder(host)}/mcp-config.json`, `${project}/.github/mcp.json`],
  afterInstall: "Capture starts with your next Copilot CLI session in a trusted folder.",
  whenSilent: "Restart Copilot CLI in a folder that it trusts",
};
