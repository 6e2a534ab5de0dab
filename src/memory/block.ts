/** Writes the pinned block within its size, and says what did not fit. @module */
import { oneLine } from "../text/shorten.ts";
import { folded, holds, wordsOf } from "../text/exact.ts";
import { CATEGORIES, type Category, type Item, type Memory, perCategory } from "./types.ts";

/** Claude Code replaces a longer hook output with a preview. */
export const BLOCK_BYTES = 8000;

export const HEADINGS: Record<Category, string> = {
  constraints: "Standing constraints",
  corrections: "Corrections",
  rejected: "Rejected approaches",
  identifiers: "Exact strings",
  paths: "Paths",
};
/** The part of the room that each category is sure of. What one leaves goes to the others. */
const SHARES: Record<Category, number> = {
  constraints: 0.5,
  corrections: 0.2,
  rejected: 0.2,
  identifiers: 0.07,
  paths: 0.03,
};
const OPENING = "## Pinned\n\nQuoted from the session, word for word and oldest first. " +
  "The constraints still apply; the rest is a record, not a list of things to do.";
const LONGEST_CALL = 100;
/** The markup with which clients and chat templates speak in a voice other than the person's. */
const CLIENT_MARKUP =
  /<(?=\/?(?:system|local-command|command-|task-notification|teammate-|function_|summary|analysis)|\|)/gi;

export interface Block {
  markdown: string;
  pinned: Memory;
  leftOut: Record<Category, number>;
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Captured text on one line, where it can pass for neither markdown nor a client's own tag. */
export function inert(text: string): string {
  return oneLine(text, Infinity).replace(CLIENT_MARKUP, "‹");
}

/** No line of an entry begins with captured text, so none can close the fence. */
export function fenced(entries: string[]): string {
  return ["```text", ...entries, "```"].join("\n");
}

function entryOf({ text, reason, worked, refused, peer }: Item): string {
  return [
    `- ${inert(text)}`,
    reason && `  reason: ${inert(reason)}`,
    worked && `  worked: ${inert(worked)}`,
    refused && `  refused: ${inert(oneLine(refused, LONGEST_CALL))}`,
    peer && "  from: another agent",
  ].filter(Boolean).join("\n");
}

function markdownOf(pinned: Memory, leftOut: Block["leftOut"]): string {
  const sections = CATEGORIES.filter((category) => pinned[category].length > 0).map((category) =>
    `### ${HEADINGS[category]}\n\n${fenced(pinned[category].map(entryOf))}`
  );
  const lost = CATEGORIES.filter((category) => leftOut[category] > 0)
    .map((category) => `${HEADINGS[category].toLowerCase()} ${leftOut[category]}`);
  if (lost.length > 0) {
    sections.push(`Left out for room: ${lost.join(", ")}. \`skill-ledger pin --all\` has them.`);
  }
  if (sections.length === 0) return "## Pinned\n\nNothing in this session needs pinning.";
  return [OPENING, ...sections].join("\n\n");
}

/** Clear items before faint ones, each from both ends in turn, so that age alone loses nothing. */
function byClaim(items: Item[]): Item[] {
  const fromBothEnds = (list: Item[]): Item[] =>
    list.map((_, index) => list[index % 2 ? list.length - (index + 1) / 2 : index / 2]);
  return [false, true].flatMap((faint) =>
    fromBothEnds(items.filter((item) => !!item.faint === faint))
  );
}

/** With its final line end, the markdown takes at most `bytes`. */
export function blockOf(memory: Memory, bytes = BLOCK_BYTES): Block {
  const frame = markdownOf(perCategory(() => [{ text: "", turn: 0 }]), perCategory(() => 1e7));
  const room = bytes - bytesOf(frame) - 1;
  const taken = new Set<Item>();
  const covered = new Set<Item>();
  let used = 0;
  let said = "";
  const take = (category: Category, limit: number, faint: boolean): void => {
    const isString = category === "identifiers" || category === "paths";
    for (const item of byClaim(memory[category])) {
      if (taken.has(item) || (item.faint && !faint)) continue;
      const entry = entryOf(item);
      if (isString && holds(said, wordsOf(item.text))) covered.add(item);
      else if (used + bytesOf(entry) < limit) {
        taken.add(item);
        used += bytesOf(entry) + 1;
        said += `${folded(entry)}\n`;
      }
    }
  };
  for (const category of CATEGORIES) take(category, used + room * SHARES[category], false);
  for (const faint of [false, true]) for (const category of CATEGORIES) take(category, room, faint);
  const pinned = perCategory((category) => memory[category].filter((item) => taken.has(item)));
  const leftOut = perCategory((category) =>
    memory[category].filter((item) => !taken.has(item) && !covered.has(item)).length
  );
  return { markdown: markdownOf(pinned, leftOut), pinned, leftOut };
}
