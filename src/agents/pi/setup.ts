/** Where pi keeps its history, extensions and skills. @module */
import { join } from "@std/path";
import { readCache } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { firstRows, type Row, rowOf, stringOf } from "../reading/json.ts";
import { type AgentSetup, homeFolder, movedFolder, type Scope } from "../setup.ts";

const LABEL = "pi";

function piFolder(host: Host, scope: Scope): string {
  if (scope !== null) return join(scope, ".pi");
  return movedFolder(host, "PI_CODING_AGENT_DIR") ?? join(homeFolder(host, LABEL), ".pi", "agent");
}

/** A relative `sessionDir` is another folder in each project, which only the extension can name. */
function folders(host: Host): string[] {
  if (!host.home && !host.env.PI_CODING_AGENT_DIR) return [];
  const own = piFolder(host, null);
  const set = stringOf(rowOf(readCache(`${own}/settings.json`)).sessionDir)
    .replace(/^~(?=\/)/, () => host.home);
  const moved = movedFolder(host, "PI_CODING_AGENT_SESSION_DIR");
  return [`${own}/sessions`, ...moved ? [moved] : [], ...set.startsWith("/") ? [set] : []];
}

/** Where the page that `/export` writes holds the session. */
const EXPORTED = /<script id="session-data" type="application\/json">\s*(?=eyJoZWFkZXIi)/;

function isOwnRow({ type, id, cwd, version, parentId, message }: Row): boolean {
  if (type === "session") return typeof id === "string" && !!(cwd ?? version);
  const { role, timestamp } = rowOf(message);
  return type === "message" && parentId !== undefined && !!role && typeof timestamp === "number";
}

const EXTENSION = `export default function (pi) {
  const on = (event, name) =>
    pi.on(event, (_event, { cwd, sessionManager }) => {
      const file = sessionManager.getSessionFile();
      if (file) tell(name, sessionManager.getSessionId(), cwd, file);
    });
  on("session_start", "SessionStart");
  on("agent_end", "Stop");
  on("session_shutdown", "SessionEnd");
}
`;

export const PI_SETUP: AgentSetup = {
  agent: "pi",
  label: LABEL,
  program: "pi",
  folder: (host) => piFolder(host, null),
  history: {
    folders,
    recognises: (head) => /^\s*</.test(head) ? EXPORTED.test(head) : firstRows(head).some(isOwnRow),
    call: /"(?:type|role)": ?"tool_?(?:call|result|use)"/i,
    reader: () => import("./transcript.ts"),
  },
  instructions: () => ({
    usual: "AGENTS.md",
    override: "AGENTS.override.md",
    fallback: "CLAUDE.md",
    hasImports: false,
  }),
  events: [{ name: "SessionStart" }, { name: "Stop" }, { name: "SessionEnd" }],
  unitsPerSecond: 1,
  plugin: EXTENSION,
  settingsFiles: (host, scope) => [join(piFolder(host, scope), "extensions", "skill-ledger.js")],
  skillsFolder: (host, scope) => join(piFolder(host, scope), "skills"),
  alsoLoads: (host, scope) => [join(scope ?? host.home, ".agents", "skills")],
  serverFiles: (host, project) =>
    [null, project].map((scope) => `${piFolder(host, scope)}/mcp.json`),
  afterInstall: "Capture starts with your next pi session; in a project, once you trust it.",
  whenSilent: "Restart pi so that it loads the extension",
};
