/** Where OpenCode keeps its history, plugins and skills. @module */
import { join } from "@std/path";
import type { AgentSetup } from "../setup.ts";
import { findProgram } from "../wiring/command.ts";
import { configFolder, DATABASE_NAME, DATABASE_START, LABEL, stores } from "./folders.ts";
import { PLUGIN } from "./plugin.ts";

/** An export, perhaps after the line that `opencode export` prints, or a stored session's file. */
const DOCUMENT =
  /^(?:Exporting session.{0,100})?\s*\{(?:\s*"info": ?\{[^]{0,2000}?|[^{}]{0,2000})"id": ?"ses_/;
/** An export whose keys were put in another order. */
const REORDERED = /^\s*\{\s*"messages": ?\[[^]*?"time": ?\{[^{}]{0,200}"created": ?\d/;
const SESSION_FILE = /\/storage\/session\/(?!share\/)[^/]+\/ses_[^/]+\.json$/;

export const OPENCODE_SETUP: AgentSetup = {
  agent: "opencode",
  label: LABEL,
  program: "opencode",
  folder: (host) => configFolder(host, null),
  history: {
    folders: stores,
    recognises: (head) =>
      head.startsWith(DATABASE_START) || DOCUMENT.test(head) || REORDERED.test(head),
    storeFile: new RegExp(`${DATABASE_NAME.source}|${SESSION_FILE.source}`),
    owns: (head) =>
      !head.startsWith(DATABASE_START) ||
      /CREATE TABLE \W?session(?:_v\d+)?\W[^)]*project_id/.test(head),
    call: /"type": ?"tool[^"]{0,20}"/,
    reader: () => import("./transcript.ts"),
  },
  // Version 2, which is also installed as `opencode2`, no longer falls back on Claude Code's file.
  instructions: (host, scope) => ({
    usual: "AGENTS.md",
    ...!findProgram(host, "opencode2") &&
      { fallback: join(scope ?? `${host.home}/.claude`, "CLAUDE.md") },
    hasImports: false,
  }),
  events: [{ name: "SessionStart" }, { name: "Stop" }, { name: "SessionEnd" }],
  unitsPerSecond: 1,
  plugin: PLUGIN,
  settingsFiles: (host, scope) => [join(configFolder(host, scope), "plugins", "skill-ledger.js")],
  skillsFolder: (host, scope) => join(configFolder(host, scope), "skills"),
  alsoLoads: (host, scope) =>
    [".agents", ".claude"].map((name) => join(scope ?? host.home, name, "skills")),
  serverFiles: (host, project) =>
    [configFolder(host, null), configFolder(host, project), project]
      .flatMap((folder) => [`${folder}/opencode.json`, `${folder}/opencode.jsonc`]),
  afterInstall: "Capture starts when you next start OpenCode.",
  whenSilent: "Restart OpenCode so that it loads the plugin",
};
