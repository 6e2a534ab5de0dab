/** Joins the candidates that two machines, unaware of each other, found for one procedure. @module */
import { turnIdsOf } from "../../ledger/derive/member.ts";
import { type Candidate, isListed, judgementOf, type State } from "../../ledger/derive/state.ts";
import type { FollowUp } from "../../ledger/ledger.ts";
import { type Intent, ofKind } from "../../ledger/records/decision.ts";
import { overlapsAmong, proceduresOf } from "./targets.ts";

function isByModel(candidate: Candidate): boolean {
  return judgementOf(candidate)?.finder !== "builtin";
}

/** The machines where a model judged it, else the one where the builtin finder first did. */
function foundOn({ decisions }: Candidate): string[] {
  const judged = ofKind(decisions, "occurrences").filter(({ worth }) => worth);
  const byModel = judged.filter(({ finder }) => finder !== "builtin");
  return (byModel.length > 0 ? byModel : judged.slice(0, 1)).map(({ machine }) => machine);
}

/** One finder may give a turn to two procedures on purpose, so those of one machine are never twins. */
function mayJoin(state: State, one: Candidate, other: Candidate, shared: number): boolean {
  const sizes = [one, other].map(({ members }) => members.length);
  // The builtin finder's group may hold several jobs, which must not all join a model's one.
  const size = isByModel(one) === isByModel(other) ? Math.min(...sizes) : Math.max(...sizes);
  const statuses = new Set([one.status, other.status].filter((status) => status !== "candidate"));
  return shared > 1 && shared * 2 >= size && statuses.size < 2 &&
    !foundOn(one).some((machine) => foundOn(other).includes(machine)) &&
    !state.groups.keptApart(one.id, other.id);
}

function twinsAmong(state: State, found: readonly Candidate[]): Intent[] {
  const overlapsOf = overlapsAmong(found);
  const pairs = found.flatMap((one) =>
    overlapsOf({ occurrences: one.members.map(turnIdsOf) })
      .filter(({ candidate, shared }) =>
        one.id < candidate.id && mayJoin(state, one, candidate, shared)
      )
      .map(({ candidate, shared }) => ({
        ids: [one.id, candidate.id],
        likeness: shared / (one.members.length + candidate.members.length),
      }))
  ).sort((a, b) => b.likeness - a.likeness);
  // Each joins only its nearest, so that no chain leads from a promoted one to a dismissed one.
  const taken = new Set<string>();
  return pairs.flatMap(({ ids }): Intent[] => {
    if (ids.some((id) => taken.has(id))) return [];
    for (const id of ids) taken.add(id);
    const note = "Two machines found them in the same turns.";
    return [{ kind: "merge", by: "auto", candidates: ids, note }];
  });
}

export const uniteTwins: FollowUp = (state) =>
  state.projects.all.flatMap((project) =>
    twinsAmong(
      state,
      proceduresOf(state, project).filter((one) => isListed(one) && judgementOf(one)),
    )
  );
