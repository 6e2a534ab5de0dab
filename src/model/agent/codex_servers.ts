/** The MCP servers that Codex is configured with. @module */
import { statOf } from "../../system/files.ts";
import { readText } from "../../system/text_file.ts";

/** The servers in the config.toml of one of Codex's folders. */
export function codexServers(folder: string): string[] {
  const tables = /^ {0,8}\[mcp_servers\.(?:"([^"\n]+)"|([\w-]+))/gm;
  const path = `${folder}/config.toml`;
  const found = [...(statOf(path)?.isFile && readText(path) || "").matchAll(tables)];
  return [...new Set(found.map(([, quoted, bare]) => quoted ?? bare))];
}
