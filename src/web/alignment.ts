/**
 * Lays runs side by side. Each step of their template is a row, and whatever else a run did or was
 * told stands between the rows, in order.
 *
 * @module
 */
import type { Template } from "../detect/generalise/template.ts";
import { effectsOf } from "../session/effects/effects.ts";
import { promptsOf, type Run, stepsOf } from "../session/run.ts";
import type { Step } from "../session/types.ts";

/** One step of one run, as a cell of the table shows it. */
export interface AlignedStep extends Pick<Step, "kind" | "tool" | "text" | "outcome" | "refused"> {
  destructive: string | null;
  /** What a failed step printed. */
  error?: string;
  /** It spells its row's step in another way. */
  variant?: boolean;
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

function alignedStep(step: Step, text: string, destructive: string | null): AlignedStep {
  const { kind, tool, outcome, refused, output } = step;
  const error = outcome === "failed" ? output : undefined;
  return { kind, tool, text, outcome, refused, destructive, error };
}

/** `index` is the run's position among those that the template was made from. */
export function columnOf(template: Template, run: Run, index: number): RunColumn {
  const uses = template.steps.map(({ uses }) => uses.find((use) => use.run === index));
  const asides: Unshared[][] = [...uses.map(() => []), []];
  const opening = run.turns.find(({ prompt }) => prompt !== "");
  // Straight after the last shared step, so that runs which skip steps still share a gap.
  let gap = 0;
  for (const turn of run.turns) {
    if (turn.prompt !== "" && turn !== opening) asides[gap].push({ prompt: turn.prompt });
    for (const step of turn.steps) {
      const row = uses.findLastIndex((use) => use?.step === step);
      const { destructive } = effectsOf(step);
      // A row may hold just one command of a line, and the destructive one must not go unseen.
      const isShown = row >= 0 &&
        (!destructive || uses.some((use) => use?.step === step && use.action.destructive));
      if (!isShown) asides[gap].push(alignedStep(step, step.text, destructive));
      if (row >= 0) gap = row + 1;
    }
  }
  const [{ id, at, agent, why }, steps] = [run, stepsOf(run)];
  return {
    id,
    at,
    agent,
    why,
    asked: promptsOf(run)[0] ?? "",
    steps: steps.length,
    failures: steps.filter(({ outcome }) => outcome === "failed").length,
    values: Object.fromEntries(template.bindings[index]),
    cells: uses.map((use) =>
      use
        ? {
          ...alignedStep(use.step, use.action.text, use.action.destructive),
          variant: use.variant,
        }
        : null
    ),
    asides,
  };
}
