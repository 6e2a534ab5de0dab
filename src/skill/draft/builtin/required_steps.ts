/** Keeps the steps that the owner said are always needed, however few runs still have them. @module */
import { evidenceFor } from "../../check/evidence.ts";
import type { Source } from "../read_candidate.ts";
import { type Facts, factsOf } from "./facts.ts";
import type { DraftStep } from "./draft_step.ts";

/** A step that has dropped out goes back after the one that it followed in the runs that have it. */
function withStep(steps: DraftStep[], command: string, source: Source): DraftStep[] {
  if (steps.some(({ text }) => text === command)) return steps;
  const runs = source.runs.filter((run) => evidenceFor([command], [run])[0]?.ran > 0);
  const theirs = factsOf({ ...source, runs, nextTurns: [] }).steps;
  const at = theirs.findIndex(({ text }) => text === command);
  if (at < 0) return steps;
  const earlier = new Set(theirs.slice(0, at).map(({ text }) => text));
  return steps.toSpliced(steps.findLastIndex(({ text }) => earlier.has(text)) + 1, 0, theirs[at]);
}

export function withRequiredSteps({ steps, runs }: Facts, source: Source): DraftStep[] {
  const required = (source.answers ?? []).filter(({ answer }) => /^always\b/i.test(answer))
    .flatMap(({ commands }) => commands);
  return required.reduce((all, command) => withStep(all, command, source), steps)
    .map((step) => required.includes(step.text) ? { ...step, runs, when: "always" } : step);
}
