/**
 * Claude Code puts a skill's arguments in place of `$0`, `$1` and `$ARGUMENTS` anywhere in its
 * body, which would break `awk '{print $1}'`. A backslash stops that, and is taken away.
 *
 * @module
 */

const PLACEHOLDER = String.raw`\$(?=\d+(?!\w)|ARGUMENTS)`;
/** Nothing is substituted in the front matter. */
const FRONT_MATTER = String.raw`^\ufeff?---[^]*?\n---`;
const BARE = new RegExp(String.raw`(${FRONT_MATTER})|(?<!\\)${PLACEHOLDER}`, "g");
const ESCAPED = new RegExp(String.raw`(${FRONT_MATTER})|(?<!\\)\\${PLACEHOLDER}`, "g");

export function escapeArguments(text: string): string {
  return text.replace(BARE, (_, head) => head ?? "\\$");
}

export function unescapeArguments(text: string): string {
  return text.replace(ESCAPED, (_, head) => head ?? "$");
}
