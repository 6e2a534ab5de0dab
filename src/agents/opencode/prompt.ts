/** Separates the person's words from what OpenCode makes of them. @module */
import { withoutAttachedFiles } from "../reading/attached_files.ts";
import { stringOf } from "../reading/json.ts";

/** How the texts begin that the client stores in place of its own commands. */
const COMMANDS: readonly [command: string, start: RegExp][] = [
  [
    "/init",
    /^(?:Create or update `AGENTS\.md` for|Please analyze this codebase and create an AGENTS)/,
  ],
  ["/review", /^You are a code reviewer\. Your job is to review code changes/],
];
/** A skill that is called as a command is stored as its text, then this, then the request. */
const SKILL =
  /\nBase directory for this skill: .{0,1000}[\\/]([^\\/\n]{1,100})\nRelative paths in this skill .*\s*([^]*)/;
/** `opencode run` puts an argument that has a space in quotes. */
const QUOTED = /^"((?:[^"]|(?<=\\)"){1,10000})"(?=\s*$|\n\n@)/;

export function requestIn(text: unknown): string {
  const stored = stringOf(text).trim();
  const command = COMMANDS.find(([, start]) => start.test(stored))?.[0];
  const skill = SKILL.exec(stored);
  if (command || skill) return command ?? `/${skill![1]} ${skill![2]}`;
  return withoutAttachedFiles(stored).replace(QUOTED, (_, words) => words.replaceAll('\\"', '"'));
}
