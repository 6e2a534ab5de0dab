/** Tells which candidates a found procedure already is, so that none is listed twice. @module */
import type { FoundProcedure } from "../../detect/find/finding.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import { type Candidate, isTouched, type State } from "../../ledger/derive/state.ts";
import { groupBy } from "../../text/collections.ts";
import { tellingTurns } from "../../ledger/derive/member.ts";

export interface Overlap {
  candidate: Candidate;
  /** How many of its occurrences the procedure has. */
  shared: number;
}

/** A run that nothing matched and nobody decided on is no procedure yet. */
export function proceduresOf(state: State, project: Project): Candidate[] {
  return [...state.candidates.values()].filter((candidate) =>
    candidate.project === project && candidate.status !== "merged" &&
    (candidate.members.length > 1 || candidate.decisions.length > 0)
  );
}

/** Gives a function that lists what a procedure overlaps, with a person's candidates first. */
export function overlapsAmong(
  candidates: readonly Candidate[],
): (procedure: Pick<FoundProcedure, "occurrences">) => Overlap[] {
  const holders = groupBy(
    candidates.flatMap((candidate) =>
      candidate.members.flatMap((member) =>
        tellingTurns(member).map((id) => ({ id, candidate, member }))
      )
    ),
    ({ id }) => id,
  );
  return ({ occurrences }) =>
    [...groupBy(occurrences.flat().flatMap((id) => holders.get(id) ?? []), (one) => one.candidate)]
      .map(([candidate, held]) => ({ candidate, shared: new Set(held.map((h) => h.member)).size }))
      .sort((a, b) =>
        Number(isTouched(b.candidate)) - Number(isTouched(a.candidate)) || b.shared - a.shared ||
        (a.candidate.id < b.candidate.id ? -1 : 1)
      );
}
