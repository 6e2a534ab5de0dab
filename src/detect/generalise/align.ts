/**
 * Lines up the steps of several runs in columns, so that each column is one step of a template.
 *
 * @module
 */
import type { Action } from "../action/action.ts";
import type { RunStep } from "./template_steps.ts";

export interface Cell extends RunStep {
  run: number;
}

/** The cells of one step, the most recent run first. */
export type Column = Cell[];

/** Beyond this, steps that only one run has are let go. */
const MOST_COLUMNS = 400;

/** Starts from the most recent run, so its order stands where the runs disagree evenly. */
export function align(runs: readonly RunStep[][]): Column[] {
  let columns: Column[] = [];
  for (let run = runs.length - 1; run >= 0; run--) {
    columns = withRun(columns, runs[run].map((runStep) => ({ ...runStep, run })));
    if (columns.length > MOST_COLUMNS) columns = columns.filter((column) => column.length > 1);
  }
  return joinMoved(columns);
}

function gainOf(column: Column, cell: Cell): number {
  if (column[0].key !== cell.key) return 0;
  const alike = column.slice(0, 3).map(({ action }) => resemblance(action, cell.action));
  return 1 + Math.max(...alike) + Math.log2(column.length) / 4;
}

function resemblance(one: Action, other: Action): number {
  const shared = one.values.filter(({ text }) => other.values.some((each) => each.text === text));
  const sameOptions = one.options.join() === other.options.join();
  return Number(sameOptions) / 2 + shared.length / Math.max(one.values.length, 1) / 2;
}

/** Adds a run by the heaviest common subsequence. What does not match gets a column of its own. */
function withRun(columns: readonly Column[], cells: readonly Cell[]): Column[] {
  const best = Array.from({ length: columns.length + 1 }, () => new Float64Array(cells.length + 1));
  for (let row = columns.length - 1; row >= 0; row--) {
    for (let at = cells.length - 1; at >= 0; at--) {
      const paired = gainOf(columns[row], cells[at]) + best[row + 1][at + 1];
      best[row][at] = Math.max(paired, best[row + 1][at], best[row][at + 1]);
    }
  }
  const aligned: Column[] = [];
  let [row, at] = [0, 0];
  while (row < columns.length && at < cells.length) {
    const gain = gainOf(columns[row], cells[at]);
    if (gain > 0 && best[row][at] === gain + best[row + 1][at + 1]) {
      aligned.push([...columns[row++], cells[at++]]);
    } else if (best[row][at] === best[row][at + 1]) aligned.push([cells[at++]]);
    else aligned.push(columns[row++]);
  }
  return [...aligned, ...columns.slice(row), ...cells.slice(at).map((cell) => [cell])];
}

/** A step that some runs did at another point is still one step, where most of them did it. */
function joinMoved(columns: readonly Column[]): Column[] {
  const recent = (a: Cell, b: Cell) => b.run - a.run;
  const homes: Column[] = [];
  for (const column of [...columns].sort((a, b) => b.length - a.length || recent(a[0], b[0]))) {
    const home = homes.find((other) => other[0].key === column[0].key && areApart(other, column));
    if (home) home.push(...column);
    else homes.push(column);
  }
  return columns.filter((column) => homes.includes(column)).map((column) => column.sort(recent));
}

/** Whether no run has both steps. */
export function areApart(one: Column, other: Column): boolean {
  const runs = new Set(one.map(({ run }) => run));
  return other.every(({ run }) => !runs.has(run));
}
