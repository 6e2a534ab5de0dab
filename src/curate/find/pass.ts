/** One search for procedures in one project, and what it may change. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import { type Candidate, isTouched, judgementOf } from "../../ledger/derive/state.ts";
import type { Finder } from "../../ledger/records/decision.ts";

export interface Pass {
  finder: Finder;
  project: Project;
  /** Whether the finder looked at this turn. It changes nothing about the others. */
  examined(turn: string): boolean;
  /** The turns of runs that stay whole. See tasks.ts. */
  inTasks?: ReadonlySet<string>;
  /** The turns that called for this pass. A procedure without any changes only if much has. */
  fresh?: ReadonlySet<string>;
}

export function isByModel(candidate: Candidate): boolean {
  return (judgementOf(candidate)?.finder ?? "builtin") !== "builtin";
}

/** Whether a pass may take occurrences out of a candidate. It may always add some. */
export function mayRegroup(candidate: Candidate, { finder }: Pass): boolean {
  return !isTouched(candidate) && !isByModel(candidate) &&
    (finder !== "builtin" || candidate.members.every(({ calls }) => !calls));
}
