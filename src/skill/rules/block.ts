/**
 * The marked block that holds adopted rules in a file of instructions. Taking the last rule out
 * gives back the file as it was, byte for byte.
 *
 * @module
 */
import { inert } from "../../memory/block.ts";

const BEGIN = "<!-- skill-ledger rules: begin -->";
const END = "<!-- skill-ledger rules: end -->";
const BLOCK = new RegExp(`(?<=^\ufeff?)${BEGIN}[ \t]*\r?\n([^]*?)^${END}`, "m");
const MARKER = new RegExp(`^\ufeff?(?:${BEGIN}|${END})`, "gm");
const RULE_ID = / <!-- ([0-9a-f]{8}) -->\s*$/;

/** The person's code spans stay. Outside them, nothing may act as HTML, a link or an `@` import. */
export function asText(text: string): string {
  return inert(text).split(/(`[^`]{1,300}`)/)
    .map((part, index) => index % 2 ? part : part.replace(/[\\<[`]|^[#>]|(?<!\w)@/g, "\\$&"))
    .join("");
}

/** Whether the markers are anything but one pair, or none. */
export function isDamaged(file: string): boolean {
  return (file.match(MARKER)?.length ?? 0) !== (BLOCK.test(file) ? 2 : 0);
}

function linesIn(file: string): string[] {
  return BLOCK.exec(file)?.[1].split(/\r?\n/).slice(0, -1) ?? [];
}

function isLineOf(ids: readonly string[]): (line: string) => boolean {
  return (line) => ids.some((id) => id.slice(0, 8) === RULE_ID.exec(line)?.[1]);
}

export function hasRule(file: string, ids: readonly string[]): boolean {
  return linesIn(file).some(isLineOf(ids));
}

/** A `null` file does not exist. The line ends around a new block record how the file ended. */
function withLines(file: string | null, lines: readonly string[]): string | null {
  const eol = /\r?\n/.exec(file ?? "")?.[0] ?? "\n";
  const block = [BEGIN, ...lines, END].join(eol);
  if (file === null) return block + eol;
  const found = BLOCK.exec(file);
  if (!found) {
    return /(?:^\ufeff?|\n)$/.test(file) ? file + eol + block + eol : file + eol + eol + block;
  }
  const [before, after] = [file.slice(0, found.index), file.slice(found.index + found[0].length)];
  if (lines.length > 0) return before + block + after;
  if (before === "" && after.trim() === "") return null;
  if (after === "") return before.replace(/(?:\r?\n){1,2}$/, "");
  return before.replace(/(?<=^\ufeff?|\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

/** Adds the rule, or rewords it where it stands. The first id is the one written. */
export function withRule(file: string | null, ids: readonly string[], wording: string): string {
  const line = `- ${asText(wording)} <!-- ${ids[0].slice(0, 8)} -->`;
  const lines = linesIn(file ?? "");
  const place = lines.findIndex(isLineOf(ids));
  return withLines(file, place < 0 ? [...lines, line] : lines.with(place, line))!;
}

/** `null` when the file was made for the block, and holds nothing else. */
export function withoutRule(file: string, ids: readonly string[]): string | null {
  if (!hasRule(file, ids)) return file;
  return withLines(file, linesIn(file).filter((line) => !isLineOf(ids)(line)));
}
