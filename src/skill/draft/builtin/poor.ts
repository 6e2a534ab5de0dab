/** Says when the evidence is such that code alone can only make a poor skill of it. @module */
import { handsIn } from "../../../detect/find/routine.ts";
import type { Facts } from "./facts.ts";
import type { DraftStep } from "./draft_step.ts";
import { ownUses } from "./uses.ts";

/** A run follows the draft when it has this share of the usual steps, and this share of runs must. */
const FOLLOWED = 0.6;
const FOLLOWING = 0.4;
/** Runs that all share so many telling steps are one job, in whatever words it was asked for. */
const MANY_STEPS = 3;

/** A file, a command or a call that an agent would not have turned to in any other task. */
function isTelling({ kind, purpose, text, verb }: DraftStep): boolean {
  if (kind === "read" || kind === "edit" || kind === "write") return text !== "";
  return ["shell", "wrapped", "mcp", "skill"].includes(kind) &&
    (purpose === "change" || purpose === "query") && !handsIn(verb);
}

/** The reason, completing "This makes a poor skill, since …"; `null` when there is none. */
export function whyPoor(facts: Facts): string | null {
  const { steps, runs, dictated, rules, corrections, requests, isAskedAlike } = facts;
  if (dictated) return null;
  const usual = steps.filter((step) => step.runs * 2 >= runs);
  if (usual.length === 0) return "the runs share no step that worked";
  const isLasting = (text: string): boolean => facts.timesSaid(text) * 2 > Math.max(runs, 2);
  const said = [...requests, ...[...rules, ...corrections].map(({ lead }) => lead.text)];
  const telling = steps.filter(isTelling);
  // One file to edit, or one build after an edit, says nothing of how to do the job.
  const fewest = usual.some(({ kind }) => ["code", "edit", "write"].includes(kind)) ? 2 : 1;
  if (telling.length + said.filter(isLasting).length < fewest) {
    return "the steps that the runs share are those of any task";
  }
  const unwritten = usual.filter(({ kind }) => kind === "program");
  if (
    unwritten.some(({ purpose }) => purpose === "change") || unwritten.length * 4 > usual.length
  ) {
    return "a command differs too much from run to run to be written down";
  }
  const following = Array.from(
    { length: runs },
    (_, run) => usual.filter(({ uses }) => ownUses(uses).some((use) => use.run === run)).length,
  ).filter((had) => had >= usual.length * FOLLOWED);
  if (following.length < runs * FOLLOWING) return "most runs did without many of its steps";
  const isPlainlyOneJob = following.length === runs && usual.filter(isTelling).length >= MANY_STEPS;
  return isAskedAlike || isPlainlyOneJob
    ? null
    : "the requests have too few words in common to say when it applies";
}
