/** Says when the evidence is such that code alone can only make a poor skill of it. @module */
import { handsIn } from "../../../detect/find/routine.ts";
import type { Facts } from "./facts.ts";
import { changesFile, doesTheJob, type DraftStep } from "./draft_step.ts";
import { ownUses } from "./uses.ts";

/** A run follows the draft when it has this share of the usual steps, and this share of runs must. */
const FOLLOWED = 0.6;
const FOLLOWING = 0.4;
/** Runs that all share so many telling steps are one job, in whatever words it was asked for. */
const MANY_STEPS = 3;

/** Where files are changed, a draft must score this much to say more than "make the change". */
const ENOUGH = 3;

/** A command or a call that an agent would not have turned to in any other task. */
function isTelling({ kind, purpose, verb }: DraftStep): boolean {
  return ["shell", "wrapped", "mcp", "skill"].includes(kind) &&
    (purpose === "change" || purpose === "query") && !handsIn(verb);
}

/** What leads to a change tells most, and so does where a new file goes. */
function worthOf(step: DraftStep, isBeforeChange: boolean): number {
  const { kind, text, when, verb } = step;
  if (kind === "write" && text.includes("<")) return 2;
  if (kind === "read") return Number(text.includes("/"));
  if (!isTelling(step)) return 0;
  return isBeforeChange && (when === "always" || /^git (?:merge|rebase)$/.test(verb)) ? 2 : 1;
}

/** How much a draft tells that an agent would not guess. */
function scoreOf({ steps, requests, rules, corrections }: Facts): number {
  const change = steps.findIndex(changesFile);
  const namesFile = steps.some(({ kind }) => kind === "edit" || kind === "write");
  const said = Math.min(2, requests.length + rules.length + corrections.length);
  return steps.reduce(
    (sum, step, at) => sum + worthOf(step, at < change),
    Number(namesFile) + said,
  );
}

/** The reason, completing "This makes a poor skill, since …"; `null` when there is none. */
export function whyPoor(facts: Facts): string | null {
  const { steps, runs, dictated, isAskedAlike } = facts;
  if (dictated) return null;
  const usual = steps.filter((step) => step.runs * 2 >= runs);
  if (usual.length === 0) return "the runs share no step that worked";
  if (steps.some(changesFile) ? scoreOf(facts) < ENOUGH : !usual.some(isTelling)) {
    return "the steps that the runs share are those of any task";
  }
  const isSearch = ({ kind, text }: DraftStep): boolean =>
    kind === "agent" || kind === "web" || (kind === "mcp" && /<quer(?:y|ies)>/.test(text));
  // Where runs only now and then act on what they read, nothing says when to.
  const isChoice = ({ when, purpose }: DraftStep): boolean =>
    when !== "always" && purpose === "change";
  const onlyReads = !steps.some((step) => step.when === "always" && step.purpose === "change");
  if (!steps.some(doesTheJob) && (usual.some(isSearch) || (onlyReads && steps.some(isChoice)))) {
    return "the work lies in judging what was found, which no step shows";
  }
  const said = facts.requests.length + facts.rules.length + facts.pitfalls.length;
  if (said === 0 && steps.length === 1 && steps[0].text === steps[0].verb) {
    return "one bare command is all that the runs share";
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
