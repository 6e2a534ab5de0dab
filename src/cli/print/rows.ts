/** Prints a list of candidates as a table. @module */
import { short } from "../../ledger/format/paths.ts";
import type { RankedRow, Row } from "../../ledger/views/rows.ts";
import { oneLine } from "../../text/shorten.ts";
import { columns } from "./columns.ts";
import type { Terminal } from "./terminal.ts";

function stateOf(row: Row & Partial<RankedRow>): string {
  if (row.status !== "candidate") return row.status === "one-off" ? "parked" : row.status;
  if (row.routine) return "routine";
  if (row.ready && row.aside) return "aside";
  return row.ready ? "ready" : row.hint === "one-off" ? "doubtful" : row.hint ?? "";
}

/** Candidates as a table. `below` gives an optional second line for each. */
export function printRows<T extends Row>(
  term: Terminal,
  rows: readonly T[],
  below: (row: T) => string = () => "",
): void {
  const table = [["ID", "RUNS", "STATE", "PROJECT", "TITLE"]];
  for (const row of rows) {
    const { id, occurrences, project, title } = row;
    table.push([
      short(id),
      String(occurrences).padStart(4),
      stateOf(row),
      oneLine(project, 24),
      title,
    ]);
    if (below(row)) table.push(["", "", "", "", `  ${below(row)}`]);
  }
  term.print(columns(table, (cell, column, line) => {
    if (line === 0 || table[line][0] === "") return term.paint("dim", cell);
    if (column === 0) return term.paint("cyan", cell);
    return column === 2 && cell.startsWith("ready") ? term.paint("green", cell) : cell;
  }));
}
