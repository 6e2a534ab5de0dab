/** Where Gemini CLI keeps its history, settings and skills. @module */
import { join } from "@std/path";
import { entriesOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { type AgentSetup, homeFolder, movedFolder, type Scope } from "../setup.ts";

const LABEL = "Gemini CLI";

/** GEMINI_CLI_HOME stands in for the home folder, so `.gemini` is inside it. */
function geminiFolder(host: Host, scope: Scope): string {
  return join(scope ?? movedFolder(host, "GEMINI_CLI_HOME") ?? homeFolder(host, LABEL), ".gemini");
}

function recognises(head: string): boolean {
  return /^\s*\{[^{}]{0,2000}"projectHash": ?"/.test(head) ||
    (/^\s*\{[^{}]{0,2000}"messages": ?\[/.test(head) && /"type": ?"gemini"/.test(head)) ||
    /^\{"id": ?"[^"]{1,80}", ?"timestamp": ?"[^"]{1,40}", ?"type": ?"gemini"/m.test(head);
}

/** Beside `chats`, a project's folder holds logs and saved tool output. */
function folders(host: Host): string[] {
  if (!host.home && !host.env.GEMINI_CLI_HOME) return [];
  const projects = `${geminiFolder(host, null)}/tmp`;
  const chats = entriesOf(projects).map(({ name }) => `${projects}/${name}/chats`);
  return chats.length > 0 ? chats : [projects];
}

export const GEMINI_SETUP: AgentSetup = {
  agent: "gemini",
  label: LABEL,
  program: "gemini",
  folder: (host) => geminiFolder(host, null),
  history: {
    folders,
    recognises,
    call: /"toolCalls": ?\[\s*\{/,
    subagentFile: /\/chats\/[^/]*\//,
    reader: () => import("./transcript.ts"),
  },
  instructions: () => ({ usual: "GEMINI.md", hasImports: true }),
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
  serverFiles: (host, project) => {
    const extensions = `${geminiFolder(host, null)}/extensions`;
    return [
      ...[null, project].map((scope) => `${geminiFolder(host, scope)}/settings.json`),
      ...entriesOf(extensions).map(({ name }) => `${extensions}/${name}/gemini-extension.json`),
    ];
  },
  afterInstall: "Capture starts with your next Gemini CLI session in a trusted folder. In its " +
    "sandbox the hooks cannot record; run `skill-ledger import` after those sessions.",
  whenSilent: "Restart Gemini CLI in a folder that it trusts",
};
