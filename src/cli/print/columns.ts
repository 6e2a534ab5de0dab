/** Lines up text in columns for the terminal. @module */

/** Lines up rows of text. The last column is never padded. `paint` styles a padded cell. */
export function columns(
  rows: string[][],
  paint: (cell: string, column: number, row: number) => string = (cell) => cell,
): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, cell.length));
  }
  return rows.map((row, line) =>
    row.map((cell, at) => paint(at < row.length - 1 ? cell.padEnd(widths[at]) : cell, at, line))
      .join("  ").trimEnd()
  ).join("\n");
}
