/** Reads an earlier pinned block out of a summary or a pasted handover. @module */
import { oneLine } from "../text/shorten.ts";
import { LONGEST_ITEM } from "../text/sentences.ts";
import { type Category, type Item, type Memory, perCategory } from "./types.ts";

const HEADING = /^(?:(#{1,6}) (.{1,120})|\*\*([^*]{1,120})\*\*:?|([A-Z][\w ,-]{1,60}):)$/;
const OPENS = /^(?:tier (?:1|one)\W{1,5})?(?:also )?pinned\b/i;
const SECTIONS: [Category, RegExp][] = [
  ["rejected", /rejected|ruled[ -]out|dead ends/i],
  ["corrections", /corrections/i],
  ["constraints", /constraints|rules/i],
  ["identifiers", /exact|identifiers/i],
  ["paths", /paths/i],
];
const NOTE = /^ {2,6}(reason|worked|refused|from): (.+)/;
const FRAME = /^(?:```|Quoted from the session|Left out|Nothing in this session|$)/;

/** The items of each pinned block in a text, and the text without those blocks. */
export function carriedIn(text: string, turn: number): { memory: Memory; rest: string } {
  const memory = perCategory((): Item[] => []);
  if (!/pinned/i.test(text)) return { memory, rest: text };
  const rest: string[] = [];
  let inside = false;
  let items: Item[] | undefined;
  for (const line of text.split("\n")) {
    const heading = HEADING.exec(line.trim());
    const title = heading && (heading[2] ?? heading[3] ?? heading[4]);
    const bullet = /^ {0,3}(?:[-*]|\d{1,3}\.) (.+)/.exec(line)?.[1];
    const note = NOTE.exec(line);
    const last = items?.at(-1);
    if (title) {
      const section = SECTIONS.find(([, name]) => name.test(title))?.[0];
      inside = OPENS.test(title) || (inside && section !== undefined);
      items = inside && section ? memory[section] : undefined;
    } else if (items && bullet) {
      items.push({ text: oneLine(bullet, 2 * LONGEST_ITEM + 1), turn });
    } else if (last && note) {
      Object.assign(last, note[1] === "from" ? { peer: true } : { [note[1]]: note[2] });
    } else if (!FRAME.test(line.trim())) {
      rest.push(line);
      continue;
    }
    if (!inside) rest.push(line);
  }
  return { memory, rest: rest.join("\n") };
}
