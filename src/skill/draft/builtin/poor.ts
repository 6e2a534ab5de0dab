/** Says when the evidence is such that code alone can only make a poor skill of it. @module */
import { isSaidForGood } from "../../check/said.ts";
import { changesCode } from "./relevance.ts";
import type { Facts } from "./facts.ts";
import { inputsIn, unclearInputs } from "./inputs.ts";

const MOST_INPUTS = 8;
/** With less in common than this, no description covers the requests. */
const SHARED_REQUEST = 0.5;

/** The reason, completing "This makes a poor skill, since …"; `null` when there is none. */
export function whyPoor(facts: Facts): string | null {
  const { steps, template, runs, dictated, rules, corrections, requests, sharedRequest } = facts;
  if (dictated) return null;
  const usual = steps.filter((step) => step.runs * 2 > runs);
  const telling = usual.filter(({ kind, purpose }) =>
    kind !== "skill" && (purpose === "change" || purpose === "query")
  );
  const lasting = [...rules, ...corrections, ...changesCode(template) ? [] : requests.slice(1)]
    .some((theme) => theme.runs > 1 || isSaidForGood(theme.lead.text));
  if (usual.length === 0) return "the runs share no step that worked";
  if (telling.length === 0 && !lasting) {
    return "the steps that the runs share are those of any task";
  }
  if (
    steps.some((step) =>
      (step.isOneRuns && step.kind === "shell") || unclearInputs(step, template).length > 0
    )
  ) {
    return "a command differs too much from run to run to be written down";
  }
  if (new Set(steps.flatMap(({ text }) => inputsIn(text))).size > MOST_INPUTS) {
    return "too much varies from run to run";
  }
  const isFixed = steps.every((step) => step.runs === runs) && telling.length > 1;
  if (sharedRequest < SHARED_REQUEST && !isFixed) {
    return "it was asked for in words that differ too much";
  }
  return usual.length * 2 < steps.length ? "most of its steps are missing from many runs" : null;
}
