/** Where Gemini CLI keeps its settings and skills. @module */
import { join } from "@std/path";
import type { Host } from "../../system/host.ts";
import { type AgentSetup, homeFolder, movedFolder, type Scope } from "../setup.ts";

const LABEL = "Gemini CLI";

/** GEMINI_CLI_HOME stands in for the home folder, so `.gemini` is inside it. */
export function geminiFolder(host: Host, scope: Scope): string {
  return join(scope ?? movedFolder(host, "GEMINI_CLI_HOME") ?? homeFolder(host, LABEL), ".gemini");
}

export const GEMINI_SETUP: AgentSetup = {
  agent: "gemini",
  label: LABEL,
  program: "gemini",
  events: [
    { name: "SessionStart" },
    { name: "BeforeAgent" },
    { name: "AfterTool", perTool: true },
    { name: "AfterAgent" },
    { name: "SessionEnd" },
  ],
  unitsPerSecond: 1000,
  settingsFiles: (host, scope) => [join(geminiFolder(host, scope), "settings.json")],
  skillsFolder: (host, scope) => join(geminiFolder(host, scope), "skills"),
  alsoLoads: (host, scope) => [join(scope ?? host.home, ".agents", "skills")],
  offSwitch: { path: "hooksConfig.enabled", value: false },
  takesComments: true,
  afterInstall: "Capture starts with your next Gemini CLI session in a trusted folder.",
  whenSilent: "Restart Gemini CLI in a folder that it trusts",
};
