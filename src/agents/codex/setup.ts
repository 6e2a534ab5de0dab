/** Where Codex CLI keeps its history, hooks and skills. @module */
import { join } from "@std/path";
import type { Host } from "../../system/host.ts";
import { entriesOf } from "../../system/files.ts";
import { headOrNothing } from "../reading/head.ts";
import { type AgentSetup, homeFolder, movedFolder } from "../setup.ts";
import { readText } from "../../system/text_file.ts";

const LABEL = "Codex CLI";

function codexFolder(host: Host): string {
  return movedFolder(host, "CODEX_HOME") ?? join(homeFolder(host, LABEL), ".codex");
}

function recognises(head: string): boolean {
  return head.split("\n").some((line) =>
    /^\s*\{[^{}]{0,300}"payload": ?\{/.test(line) &&
    /"type": ?"(?:session_meta|event_msg|response_item)"/.test(line)
  );
}

function folders(host: Host): string[] {
  if (!host.home && !host.env.CODEX_HOME) return [];
  return ["sessions", "archived_sessions"].map((name) => `${codexFolder(host)}/${name}`);
}

/** Sessions are filed by year, month and day, and named by their time. */
function latestFileIn(folder: string): string | undefined {
  for (const { name, isDirectory } of entriesOf(folder).reverse()) {
    const path = join(folder, name);
    const found = isDirectory ? latestFileIn(path) : name.startsWith("rollout-") && path;
    if (found) return found;
  }
}

/** Before 0.148, Codex drops such a hook altogether. The latest session says which version ran. */
function hasBackgroundHooks(host: Host): boolean {
  const latest = folders(host).slice(0, 1).map(latestFileIn)[0];
  const version = latest && /"cli_version": ?"(\d+)\.(\d+)/.exec(headOrNothing(latest, 8192));
  return !!version && (Number(version[1]) > 0 || Number(version[2]) >= 148);
}

const TRUST = "Start `codex` and trust the hooks on its review screen";

export const CODEX_SETUP: AgentSetup = {
  agent: "codex",
  label: LABEL,
  program: "codex",
  folder: codexFolder,
  history: {
    folders,
    recognises,
    call: /"type": ?"(?:\w{1,20}_call|CommandExecution)"/,
    reader: () => import("./transcript.ts"),
  },
  instructions: () => ({ usual: "AGENTS.md", override: "AGENTS.override.md", hasImports: false }),
  events: [
    { name: "SessionStart" },
    { name: "UserPromptSubmit" },
    { name: "PostToolUse", perTool: true },
    { name: "Stop" },
    // Codex warns of a longer timeout here, and shortens it.
    { name: "SessionEnd", mostSeconds: 3 },
  ],
  hasBackgroundHooks,
  unitsPerSecond: 1,
  settingsFiles: (host, scope) => [
    join(scope === null ? codexFolder(host) : join(scope, ".codex"), "hooks.json"),
  ],
  skillsFolder: (host, scope) => join(scope ?? homeFolder(host, LABEL), ".agents", "skills"),
  alsoLoads: (host, scope) => scope === null ? [join(codexFolder(host), "skills")] : [],
  // Trust is kept under keys of the form `<file>:<event>:<position>`.
  trusts: (host, file) => {
    const config = readText(join(codexFolder(host), "config.toml")) ?? "";
    return [file, Deno.realPathSync(file)].some((path) => config.includes(`${path}:`));
  },
  afterInstall: `Codex runs no new hook until it is trusted. ${TRUST}; ` +
    "until then `codex exec` skips them in silence.",
  whenSilent: TRUST,
};
