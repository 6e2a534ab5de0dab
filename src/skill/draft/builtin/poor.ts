/** Says when the evidence is such that code alone can only make a poor skill of it. @module */
import { handsIn } from "../../../detect/find/routine.ts";
import { changesCode } from "./relevance.ts";
import type { Facts } from "./facts.ts";
import { inputsIn, isProse } from "./inputs.ts";
import type { DraftStep } from "./steps.ts";

const MOST_INPUTS = 8;

/** A command or a call that an agent would not have made in any other task. */
function isTelling({ kind, purpose, text }: DraftStep): boolean {
  return ["shell", "mcp", "program"].includes(kind) && !handsIn(text) &&
    (purpose === "change" || purpose === "query");
}

/** The reason, completing "This makes a poor skill, since …"; `null` when there is none. */
export function whyPoor(facts: Facts): string | null {
  const { steps, template, runs, dictated, rules, corrections, requests } = facts;
  if (dictated) return null;
  const usual = steps.filter((step) => step.runs * 2 > runs);
  const telling = usual.filter(isTelling);
  const lasting = [...rules, ...corrections, ...changesCode(template) ? [] : requests.slice(1)]
    .some((theme) => theme.runs > 1 && theme.runs * 2 >= runs);
  // One command after an edit, such as a build, says nothing of how to make the edit.
  const fewest = usual.some(({ kind }) => ["code", "edit", "write"].includes(kind)) ? 2 : 1;
  if (usual.length === 0) return "the runs share no step that worked";
  if (telling.length < fewest && !lasting) {
    return "the steps that the runs share are those of any task";
  }
  if (telling.filter(({ kind }) => kind === "program").length * 3 > telling.length) {
    return "a command differs too much from run to run to be written down";
  }
  const inputs = steps.flatMap(({ text }) => inputsIn(text)).filter((name) => !isProse(name));
  if (new Set(inputs).size > MOST_INPUTS) return "too much varies from run to run";
  return usual.length * 3 < steps.length ? "most of its steps are missing from many runs" : null;
}
