/** Shows what a dry run would change, as a unified diff. @module */
import { structuredPatch } from "diff";
import type { Style, Terminal } from "./terminal.ts";

const STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

/** A `null` text is a file that does not exist. Equal texts give no lines. */
export function diffLines(path: string, before: string | null, after: string | null): string[] {
  const { hunks } = structuredPatch(path, path, before ?? "", after ?? "", "", "", { context: 3 });
  if (hunks.length === 0) return [];
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  return [
    `--- ${before === null ? "/dev/null" : path}`,
    `+++ ${after === null ? "/dev/null" : path}`,
    ...hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines.map((line) => line.replace(/\r$/, "")),
    ]),
  ];
}

export function paintedDiff(
  term: Terminal,
  path: string,
  before: string | null,
  after: string | null,
): string[] {
  return diffLines(path, before, after).map((line, index) => {
    const style = index < 2 ? "bold" : STYLES[line[0]];
    return style ? term.paint(style, line) : line;
  });
}

export function printDiff(
  term: Terminal,
  path: string,
  before: string | null,
  after: string | null,
): void {
  for (const line of paintedDiff(term, path, before, after)) term.print(line);
}
