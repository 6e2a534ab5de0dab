/**
 * For each occurrence of a mined pattern, finds its part of the run and the sentence that asked for
 * it.
 *
 * @module
 */
import { ownWords } from "../../session/prompt.ts";
import { stepsOf, type Work } from "../../session/run.ts";
import type { Step } from "../../session/types.ts";
import { type Action, actionsOf, isDistinctive } from "../action/action.ts";
import { isAskedFor } from "../request/asked.ts";
import type { Source } from "../generalise/template_steps.ts";
import { isBare, requestTerms } from "../request/terms.ts";
import { definingSteps, isDistinctiveStep } from "./judge.ts";
import { eventsOf, type Occurrence, type Pattern, runOf } from "./pattern.ts";
import { splitSentences } from "../../text/sentences.ts";
import { looseKeyOf } from "../action/same_step.ts";

/** How far before a step its failed tries are looked for. */
const TRIES_WITHIN = 6;
/** A request says what it wants early. A word deep in a pasted plan is about something else. */
const OPENING = 300;

/** The occurrence's steps and the failed tries of its own commands, in the turns that hold them. */
export function partOf(work: Work, occurrence: Occurrence): Source {
  const all = stepsOf(work);
  const steps = new Set<Step>();
  for (const { action } of eventsOf(occurrence)) {
    steps.add(action.step);
    if (!isDistinctive(action)) continue;
    const at = all.indexOf(action.step);
    for (const step of all.slice(Math.max(0, at - TRIES_WITHIN), at)) {
      const same = actionsOf(step).some((one) => looseKeyOf(one) === looseKeyOf(action));
      if (same && step.outcome === "failed") steps.add(step);
    }
  }
  const turns = work.turns
    .map((turn) => ({ ...turn, steps: turn.steps.filter((step) => steps.has(step)) }))
    .filter((turn) => turn.steps.length > 0);
  return { kind: work.kind, turns, picked: true };
}

/** For each occurrence, the sentence that asked for its most particular steps; else nothing. */
export function requestsFor(pattern: Pattern, works: readonly Work[]): string[] {
  const defining = definingSteps(pattern);
  const wanted = defining.some(isDistinctiveStep) ? defining.filter(isDistinctiveStep) : defining;
  return pattern.occurrences.map((occurrence) => {
    const actions = occurrence
      .flatMap((event, place) =>
        event && wanted.includes(pattern.steps[place]) ? [event.action] : []
      );
    const named = (sentence: string) => {
      const stems = new Set(requestTerms(sentence));
      return actions.filter((action) => isAskedFor(action, stems)).length;
    };
    return sentencesAround(works[runOf(occurrence)], actions)
      .map((sentence) => ({ sentence, count: named(sentence) })).filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count)[0]?.sentence ?? "";
  });
}

/** A bare reply such as "yes" goes on with the request before it. */
function sentencesAround({ turns }: Work, actions: readonly Action[]): string[] {
  const asking = actions.map(({ step }) => {
    const own = turns.findIndex((turn) => turn.steps.includes(step));
    return turns.findLast((turn, at) => at <= own && !isBare(turn.prompt)) ?? turns[own];
  });
  const doing = turns.filter((turn) => actions.some(({ step }) => turn.steps.includes(step)));
  return [...new Set([...doing, ...asking])]
    .flatMap((turn) => splitSentences(ownWords(turn.prompt).slice(0, OPENING)));
}
