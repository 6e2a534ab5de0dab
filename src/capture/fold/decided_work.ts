/**
 * Keeps a decision with the work that it was about, when a session grows and is cut anew. The run
 * may then hold another job as well, and the candidate keeps just the turns that it had.
 *
 * @module
 */
import { isWhole, turnIdsOf } from "../../ledger/derive/member.ts";
import type { Overlaps } from "../../ledger/derive/overlap.ts";
import { type Candidate, isTouched, type State } from "../../ledger/derive/state.ts";
import { titleDecision } from "../../ledger/derive/title.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { without } from "../../text/collections.ts";

/** One more kind of change is a further step of the same job. */
const FEWEST_CHANGES = 2;

/** Whether a new version of a run begins earlier, or has gone on to much that the old one lacks. */
function holdsOtherWork(old: RunHead, now: RunHead): boolean {
  if (now.turn < old.turn && now.session === old.session) return true;
  const added = without(now.profile.changes, old.profile.changes).length;
  return now.turnHeads.length > old.turnHeads.length &&
    added >= Math.max(FEWEST_CHANGES, old.profile.changes.length / 2);
}

/** The candidate that a person has decided on, if a new version of its run is still that work. */
export function decidedCandidateOf(state: State, run: RunHead): string | undefined {
  const old = state.counted.get(run.id)?.run;
  const candidate = old && state.candidates.get(state.groups.groupOf(run.id));
  return candidate && isTouched(candidate) && !holdsOtherWork(old, run) ? candidate.id : undefined;
}

/** `overlaps` has the new runs, and `candidateOf` says where one of them was filed. */
export function keepDecidedTurns(
  state: State,
  overlaps: Overlaps,
  candidateOf: (run: RunHead) => string | undefined,
): Intent[] {
  const isOvertaken = (old: RunHead, { id }: Candidate): boolean => {
    // A run outside the part that is open overlaps no new one.
    if (!state.counted.has(old.id)) return false;
    const now = (overlaps.counted.get(old.id) ?? overlaps.owners.get(old.calls[0]))?.run;
    const filed = now && candidateOf(now);
    return filed !== undefined && state.groups.leader(filed) !== id && holdsOtherWork(old, now!);
  };
  return [...state.candidates.values()].filter(isTouched).flatMap((candidate): Intent[] => {
    const { id, members, decisions, title } = candidate;
    const lost = members.filter((one) => isWhole(one) && isOvertaken(one.run, candidate))
      .map(turnIdsOf);
    if (lost.length === 0) return [];
    const needsTitle = lost.length === members.length && !titleDecision(decisions);
    return [{
      kind: "occurrences",
      by: "auto",
      candidate: id,
      add: lost.map((turns) => turns.join(" ")),
      ...needsTitle && { title, sources: lost.flat() },
    }];
  });
}
