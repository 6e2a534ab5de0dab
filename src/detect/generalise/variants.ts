/**
 * Where the runs of a procedure disagree, chooses the steps and the form of each for its template.
 *
 * @module
 */
import { actionsOf } from "../action/action.ts";
import { areApart, type Column } from "./align.ts";

/** A change of habit is believed once this many runs in a row show it. */
const SETTLED = 2;
/** A step is in two of so few runs. Of more, it is in three and in this share. */
const FEW_RUNS = 5;
const LEAST_SHARE = 0.3;

/** The steps that enough runs have, less those that another step has replaced. */
export function leadingSteps(columns: readonly Column[], runs: number): Column[] {
  const most = columns.reduce((largest, column) => Math.max(largest, column.length), 0);
  const needed = Math.min(most, runs <= FEW_RUNS ? 2 : Math.max(3, Math.ceil(runs * LEAST_SHARE)));
  const isCurrent = (column: Column) => column[SETTLED - 1]?.run === runs - SETTLED;
  const common = columns.filter((column) => column.length >= needed);
  const kept = columns.filter((column) =>
    column.length >= needed ||
    (isCurrent(column) && common.some((old) => sameRole(column, old) && follows(column, old)))
  );
  return withoutReplaced(kept);
}

/** Of two steps that do one job and never meet in a run, the leading one stays. */
export function withoutReplaced(kept: readonly Column[]): Column[] {
  return kept.filter((column, place) =>
    !kept.some((rival, other) => {
      if (rival === column || !areApart(rival, column)) return false;
      const replaces = rival[0].action.verb === column[0].action.verb ||
        (Math.abs(other - place) <= 2 && sameRole(rival, column));
      return replaces && leader([rival, column]) === rival;
    })
  );
}

/** The cells that spell a step in its leading way. */
export function leadingForm(column: Column): Column {
  const forms = new Map<string, Column>();
  for (const cell of column) {
    const { options, values, step, text } = cell.action;
    // A line that could not be taken apart holds other steps too.
    const isAlone = step.kind !== "shell" || text !== step.text || actionsOf(step).length === 1;
    const form = `${options.join(" ")} ${values.length} ${isAlone}`;
    forms.set(form, [...forms.get(form) ?? [], cell]);
  }
  return leader([...forms.values()]);
}

/** The variant that came after all the others; else the commonest, then the most recent. */
function leader(variants: readonly Column[]): Column {
  return variants.find((one) => variants.every((other) => one === other || follows(one, other))) ??
    [...variants].sort((a, b) => b.length - a.length || b[0].run - a[0].run)[0];
}

function follows(later: Column, earlier: Column): boolean {
  return later.length >= SETTLED && later.at(-1)!.run > earlier[0].run;
}

/** As `npm test` and `pnpm test`: another program for the same job. */
function sameRole([{ action: one }]: Column, [{ action: other }]: Column): boolean {
  const job = (verb: string) => verb.split(" ").at(-1);
  return one.purpose === other.purpose && job(one.verb) === job(other.verb);
}
