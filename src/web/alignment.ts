/**
 * Lays runs side by side. Each step of their template is a row, and whatever else a run did or was
 * told stands between the rows, in its place.
 *
 * @module
 */
import type { Template } from "../detect/generalise/template.ts";
import { effectsOf } from "../session/effects/effects.ts";
import { promptsOf, type Run, stepsOf } from "../session/run.ts";
import type { Step } from "../session/types.ts";

export interface Deed extends Pick<Step, "kind" | "tool" | "text" | "outcome" | "refused"> {
  destructive: string | null;
  /** What a failed step printed. */
  error?: string;
  /** It spells its row's step in another way. */
  variant?: boolean;
}

export type Aside = Deed | { prompt: string };

export interface Lane extends Pick<Run, "id" | "at" | "agent" | "why"> {
  /** The first prompt. The later ones are asides. */
  asked: string;
  steps: number;
  failures: number;
  /** The value of each parameter. */
  values: Record<string, string>;
  /** One for each step of the template; `null` where the run does without it. */
  cells: (Deed | null)[];
  /** What came before each step of the template, and then what came after the last. */
  asides: Aside[][];
}

function deedOf(step: Step, text: string, destructive: string | null): Deed {
  const { kind, tool, outcome, refused, output } = step;
  const error = outcome === "failed" ? output : undefined;
  return { kind, tool, text, outcome, refused, destructive, error };
}

/** `place` is the run's among those that the template was made from. */
export function laneOf(template: Template, run: Run, place: number): Lane {
  const uses = template.steps.map(({ uses }) => uses.find((use) => use.run === place));
  const asides: Aside[][] = [...uses.map(() => []), []];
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
      if (!isShown) asides[gap].push(deedOf(step, step.text, destructive));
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
    values: Object.fromEntries(template.bindings[place]),
    cells: uses.map((use) =>
      use
        ? { ...deedOf(use.step, use.action.text, use.action.destructive), variant: use.variant }
        : null
    ),
    asides,
  };
}
