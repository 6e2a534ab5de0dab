/** The programs and MCP servers that a skill relies on, and which of them this machine lacks. @module */
import { parse } from "jsonc-parser";
import { SETUPS } from "../../agents/setups.ts";
import { isFields } from "../../ledger/format/front_matter.ts";
import { isCmdlet } from "../../session/shell/powershell.ts";
import { setOf } from "../../session/shell/words.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { readSkill } from "../document/read.ts";
import { findProgram } from "../../system/programs.ts";
import { commandsIn } from "../document/commands.ts";
import { codexServers } from "../../model/agent/codex_servers.ts";
import { readText } from "../../system/text_file.ts";

export interface Needs {
  programs: string[];
  servers: string[];
}

/** The shell's own words, and what every Unix has. */
const ALWAYS_THERE = setOf(
  "alias awk basename break cat cd chmod chown cmp comm continue cp cut date declare df diff " +
    "dirname du echo env eval exit export false find grep head kill ln local ls mkdir mktemp mv " +
    "paste popd printf ps pushd pwd read readlink return rm rmdir sed seq set sh shift sleep sort " +
    "source stat tail tee test touch tr trap true type umask uname uniq unset wait wc which xargs " +
    "command",
);
/** Servers that come with an account or a plugin are in no file that can be read here. */
const UNLISTED_SERVER = /^(?:claude_ai_|plugin_|ide$|github-mcp-server$)/;

/** A script that is run by its path belongs to the project, and is no program. */
export function programsIn(commands: readonly string[]): string[] {
  const defined = [...commands.join("\n").matchAll(/^ {0,8}(?:function )?([\w-]{1,60}) ?\(\)/gm)];
  const programs = commands.flatMap(commandsIn).map(({ program }) => program).filter((program) =>
    /^[A-Za-z][\w.+-]*$/.test(program) && !ALWAYS_THERE.has(program) && !isCmdlet(program) &&
    !defined.some(([, name]) => name === program)
  );
  return [...new Set(programs)];
}

export function serversIn(text: string): string[] {
  return [...new Set([...text.matchAll(/\bmcp__([\w-]{1,80}?)__[\w*]/g)].map(([, name]) => name))];
}

/** What the skill's commands use, and what its metadata declares. */
export function needsOf(text: string): Needs {
  const { commands, body, metadata } = readSkill(text);
  const declared = (value: unknown): string[] =>
    [value ?? []].flat().join(" ").match(/[\w.+-]+/g) ?? [];
  const servers = declared(metadata.requires_mcp).map((name) => serversIn(name)[0] ?? name);
  return {
    programs: [...new Set([...programsIn(commands), ...declared(metadata.requires_cli)])],
    servers: [...new Set([...serversIn(body), ...servers])],
  };
}

function textOf(path: string): string {
  return statOf(path)?.isFile ? readText(path) ?? "" : "";
}

/** Claude Code also keeps a list for each project, under that project's folder. OpenCode's is `mcp`. */
function serversInJson(path: string, project: string): string[] {
  const settings = parse(textOf(path));
  const { mcpServers, projects, mcp } = settings ?? {};
  return [mcpServers, projects?.[project]?.mcpServers, mcp?.servers ?? mcp]
    .flatMap((servers) => isFields(servers) ? Object.keys(servers) : []);
}

function configuredServers(host: Host, project: string): string[] {
  const { env } = host;
  // With no HOME, the project's own files are still read.
  const home = host.home || project;
  const json = SETUPS.flatMap((setup) => setup.serverFiles?.({ ...host, home }, project) ?? []);
  const codex = [env.CODEX_HOME || `${home}/.codex`, `${project}/.codex`];
  return [...json.flatMap((path) => serversInJson(path, project)), ...codex.flatMap(codexServers)];
}

export function missingNeeds(host: Host, text: string, projectFolder = host.cwd): Needs {
  const { programs, servers } = needsOf(text);
  // Agents put a server's name into a tool's name with its punctuation replaced.
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "_");
  const known = new Set(
    servers.length > 0 ? configuredServers(host, projectFolder).map(plain) : [],
  );
  return {
    programs: programs.filter((program) => !findProgram(host, program)),
    servers: servers.filter((name) => !known.has(plain(name)) && !UNLISTED_SERVER.test(name)),
  };
}
