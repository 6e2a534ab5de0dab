/**
 * Lays occurrences side by side. Each step of their template is a row, and whatever else one did or
 * was told stands between the rows, in order.
 *
 * @module
 */
import { type Action, actionsOf } from "../detect/action/action.ts";
import { strictKeyOf } from "../detect/action/same_step.ts";
import type { Template } from "../detect/generalise/template.ts";
import { effectsOf } from "../session/effects/effects.ts";
import { promptsOf, type Run, stepsOf } from "../session/run.ts";
import type { Step } from "../session/types.ts";

/** One step of one run, as a cell of the table shows it. */
export interface AlignedStep extends Pick<Step, "kind" | "tool" | "text" | "outcome" | "refused"> {
  destructive: string | null;
  /** What a failed step printed. */
  error?: string;
  /** No other run has a step like it. */
  alone: boolean;
  /** The run took its row's step at another point, where it is shown too. */
  moved?: boolean;
}

/** A step that is not one of the shared ones, or a later prompt. */
export type Unshared = AlignedStep | { prompt: string };

/** One run, as a column of the table. */
export interface RunColumn extends Pick<Run, "id" | "at" | "agent" | "why"> {
  /** The first prompt. The later ones are in `asides`. */
  asked: string;
  steps: number;
  failures: number;
  /** The value of each parameter. */
  values: Record<string, string>;
  /** One for each step of the template; `null` where the run does without it. */
  cells: (AlignedStep | null)[];
  /** What came before each step of the template, and then what came after the last. */
  asides: Unshared[][];
}

/** The action that fills a row, and the place in its run of the step that it is part of. */
interface Match {
  action: Action;
  place: number;
  moved?: boolean;
}

/** Whether one of the actions is of a kind that only one of the runs has. */
function aloneIn(runs: readonly Run[]): (actions: readonly Action[]) => boolean {
  const counts = new Map<string, number>();
  for (const run of runs) {
    for (const key of new Set(stepsOf(run).flatMap(actionsOf).map(strictKeyOf))) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return (actions) => runs.length > 1 && actions.some((one) => counts.get(strictKeyOf(one)) === 1);
}

/**
 * The template leaves out a step that failed, came out of order or was not mined. The run has it
 * all the same, so such a row is filled from the steps that no row took.
 */
function matchesOf(template: Template, index: number, steps: Step[]): (Match | undefined)[] {
  const places = new Map(steps.map(({ id }, place) => [id, place]));
  const matches = template.steps.map(({ uses }): Match | undefined => {
    const use = uses.find(({ run }) => run === index);
    return use && { action: use.action, place: places.get(use.step.id)! };
  });
  const isTaken = ({ action, place }: Match): boolean =>
    matches.some((one) => one?.place === place && strictKeyOf(one.action) === strictKeyOf(action));
  const all = steps.flatMap((step, place) => actionsOf(step).map((action) => ({ action, place })));
  for (const [row, { uses }] of template.steps.entries()) {
    if (matches[row]) continue;
    const keys = new Set(uses.map(({ action }) => strictKeyOf(action)));
    const spare = all.filter((one) => keys.has(strictKeyOf(one.action)) && !isTaken(one));
    const isFixed = (one?: Match): boolean => !!one && !one.moved;
    const from = matches.slice(0, row).findLast(isFixed)?.place ?? 0;
    const to = matches.slice(row).find(isFixed)?.place ?? Infinity;
    matches[row] = spare.findLast(({ place }) => place >= from && place <= to) ??
      (spare[0] && { ...spare[0], moved: true });
  }
  return matches;
}

function alignedStep(step: Step, text: string, destructive: string | null) {
  const { kind, tool, outcome, refused, output } = step;
  const error = outcome === "failed" ? output : undefined;
  return { kind, tool, text, outcome, refused, destructive, error };
}

/**
 * `runs` are in the order of those that the template was made from, and may hold more steps than
 * those did. Gives the column of the run at an index.
 */
export function aligned(template: Template, runs: readonly Run[]): (index: number) => RunColumn {
  const isAlone = aloneIn(runs);
  return (index) => {
    const run = runs[index];
    const steps = stepsOf(run);
    const matches = matchesOf(template, index, steps);
    const asides: Unshared[][] = [...matches.map(() => []), []];
    const opening = run.turns.find(({ prompt }) => prompt !== "");
    // Straight after the last shared step, so that runs which skip steps still share a gap.
    let gap = 0;
    for (const turn of run.turns) {
      if (turn.prompt !== "" && turn !== opening) asides[gap].push({ prompt: turn.prompt });
      for (const step of turn.steps) {
        const isHere = (one?: Match): boolean => !!one && !one.moved && steps[one.place] === step;
        const row = matches.findLastIndex(isHere);
        const { destructive } = effectsOf(step);
        // A row may hold just one command of a line, and the destructive one must not go unseen.
        const isShown = row >= 0 &&
          (!destructive || matches.some((one) => isHere(one) && one!.action.destructive));
        if (!isShown) {
          const alone = isAlone(actionsOf(step));
          asides[gap].push({ ...alignedStep(step, step.text, destructive), alone });
        }
        if (row >= 0) gap = row + 1;
      }
    }
    const cellOf = ({ action, place, moved }: Match): AlignedStep => ({
      ...alignedStep(steps[place], action.text, action.destructive),
      alone: isAlone([action]),
      moved,
    });
    const { id, at, agent, why } = run;
    return {
      id,
      at,
      agent,
      why,
      asked: promptsOf(run)[0] ?? "",
      steps: steps.length,
      failures: steps.filter(({ outcome }) => outcome === "failed").length,
      values: Object.fromEntries(template.bindings[index]),
      cells: matches.map((match) => match ? cellOf(match) : null),
      asides,
    };
  };
}
