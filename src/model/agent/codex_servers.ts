/** The MCP servers that Codex is configured with. @module */
import { parse, TomlError } from "smol-toml";
import { statOf } from "../../system/files.ts";
import { readText } from "../../system/text_file.ts";

/** The servers in the config.toml of one of Codex's folders. Codex itself refuses a broken file. */
export function codexServers(folder: string): string[] {
  const path = `${folder}/config.toml`;
  try {
    return Object.keys(parse(statOf(path)?.isFile && readText(path) || "").mcp_servers ?? {});
  } catch (error) {
    if (error instanceof TomlError) return [];
    throw error;
  }
}
