/** Tells which candidates a found procedure already is, so that none is listed twice. @module */
import type { FoundProcedure } from "../../detect/find/finding.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import {
  type Candidate,
  isTouched,
  judgementOf,
  READY_AT,
  type State,
} from "../../ledger/derive/state.ts";
import { groupBy } from "../../text/collections.ts";
import { isOneJob, tellingTurns, turnIdsOf } from "../../ledger/derive/member.ts";
import { mayRegroup, type Pass } from "./pass.ts";
import { ofKind } from "../../ledger/records/decision.ts";
import { isBuried } from "../../ledger/views/mined.ts";
import { likeness } from "../../text/likeness.ts";

const SAME_TURNS = 0.8;

interface Overlap {
  candidate: Candidate;
  /** How many of its occurrences the procedure has. */
  shared: number;
}

/**
 * The candidates that a pass may find again. A run that nothing matched and nobody decided on is no
 * procedure yet. Buried steps say nothing of their turns, and the halves of a split follow the whole.
 */
export function proceduresOf(state: State, project: Project): Candidate[] {
  const halves = new Set(
    ofKind(state.decisions, "split").flatMap(({ runs, into }) => runs ? [] : into),
  );
  return [...state.candidates.values()].filter((candidate) =>
    candidate.project === project && candidate.status !== "merged" && !halves.has(candidate.id) &&
    (candidate.members.length > 1 || candidate.decisions.length > 0) && !isBuried(candidate)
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

/** A part of a candidate is that candidate only when this pass may not take the part out of it. */
function isSame({ candidate, shared }: Overlap, procedure: FoundProcedure, pass: Pass): boolean {
  const size = procedure.occurrences.length;
  const examined = candidate.members.filter((member) => pass.examined(turnIdsOf(member)[0]));
  const isSettled = !mayRegroup(candidate, pass) || judgementOf(candidate) !== undefined ||
    (pass.finder === "builtin" && examined.every(isOneJob));
  // One run that a person parked or dismissed does not speak for a procedure that merely has it.
  return (shared > 1 || size <= READY_AT) &&
    shared * 2 >= (isSettled ? Math.min(examined.length, size) : examined.length);
}

/** A model may give one group twice, under two titles. */
function withoutRepeats(procedures: readonly FoundProcedure[]): FoundProcedure[] {
  const requests = procedures.map(({ occurrences }) => occurrences.map(([turn]) => turn));
  return procedures.filter((_, at) =>
    !requests.slice(0, at).some((earlier) => likeness(earlier, requests[at]) >= SAME_TURNS)
  );
}

export interface Targets {
  /** The candidates that were found again. */
  known: Map<Candidate, FoundProcedure>;
  /** The procedures that no candidate is. */
  fresh: FoundProcedure[];
  /** The candidates that are the same as one in `known`. */
  absorbed: Set<Candidate>;
}

export function targetsOf(
  candidates: readonly Candidate[],
  procedures: readonly FoundProcedure[],
  pass: Pass,
): Targets {
  const overlapsOf = overlapsAmong(candidates);
  const { known, fresh, absorbed }: Targets = { known: new Map(), fresh: [], absorbed: new Set() };
  for (
    const procedure of withoutRepeats(procedures).toSorted((a, b) =>
      b.occurrences.length - a.occurrences.length
    )
  ) {
    // A candidate that may not be parted takes every procedure that is a part of it.
    const [target, ...others] = overlapsOf(procedure).filter((one) => isSame(one, procedure, pass))
      .map(({ candidate }) => candidate)
      .filter((one) => !absorbed.has(one) && (!known.has(one) || !mayRegroup(one, pass)));
    if (!target) {
      fresh.push(procedure);
      continue;
    }
    const earlier = known.get(target);
    const occurrences = [...earlier?.occurrences ?? [], ...procedure.occurrences];
    known.set(target, { ...earlier ?? procedure, occurrences });
    for (const other of others) if (mayRegroup(other, pass)) absorbed.add(other);
  }
  return { known, fresh, absorbed };
}
