/** Joins the candidates that two machines, unaware of each other, found for one procedure. @module */
import { turnIdsOf } from "../../ledger/derive/member.ts";
import {
  type Candidate,
  isListed,
  isTouched,
  judgementOf,
  type State,
} from "../../ledger/derive/state.ts";
import type { FollowUp } from "../../ledger/ledger.ts";
import { type Intent, ofKind } from "../../ledger/records/decision.ts";
import { overlapsAmong, proceduresOf } from "./targets.ts";
import { isByModel } from "./pass.ts";
import { likeness } from "../../text/likeness.ts";
import { stemsOf } from "../../text/words.ts";

/** Titles that share this much name one job. */
const SAME_TITLE = 0.8;

/** The machines where a model judged it, else the one where the builtin finder first did. */
function foundOn({ decisions }: Candidate): string[] {
  const judged = ofKind(decisions, "occurrences").filter(({ worth }) => worth);
  const byModel = judged.filter(({ finder }) => finder !== "builtin");
  return (byModel.length > 0 ? byModel : judged.slice(0, 1)).map(({ machine }) => machine);
}

function areAlike(one: Candidate, other: Candidate, shared: number): boolean {
  const sizes = [one, other].map(({ members }) => members.length);
  if (shared < 2) return false;
  if (isByModel(one) === isByModel(other)) return shared * 2 >= Math.min(...sizes);
  // A builtin group may hold several jobs. It gives way by itself, unless a person decided on it.
  return isTouched(isByModel(one) ? other : one) && shared * 2 >= Math.max(...sizes);
}

/** A finder may give a turn to two procedures on purpose, so its own are never twins. */
function mayJoin(state: State, one: Candidate, other: Candidate): boolean {
  const statuses = new Set([one.status, other.status].filter((status) => status !== "candidate"));
  const isOneFinder = isByModel(one) === isByModel(other) &&
    foundOn(one).some((machine) => foundOn(other).includes(machine));
  return one !== other && statuses.size < 2 && !isOneFinder &&
    !state.groups.keptApart(one.id, other.id);
}

function twinsAmong(state: State, found: readonly Candidate[]): Intent[] {
  const overlapsOf = overlapsAmong(found);
  const titles = new Map(found.filter(isByModel).map((one) => [one, stemsOf(one.title)]));
  const nearestFirst = found.flatMap((one) => {
    const byTurns = overlapsOf({ occurrences: one.members.map(turnIdsOf) })
      .filter(({ candidate, shared }) => areAlike(one, candidate, shared))
      .map(({ candidate: other, shared }) => ({
        one,
        other,
        near: shared / (one.members.length + other.members.length),
      }));
    // Machines with different sessions share no turn, but their models may have said the same.
    const byTitle = [...titles].filter(([, stems]) =>
      likeness(titles.get(one) ?? [], stems) >= SAME_TITLE
    )
      .map(([other]) => ({ one, other, near: 0 }));
    return [...byTurns, ...byTitle].filter(({ other }) => one.id < other.id);
  }).sort((a, b) => b.near - a.near);
  const twinsOf = new Map(found.map((one) => [one, [one]]));
  for (const { one, other } of nearestFirst) {
    const [ours, theirs] = [twinsOf.get(one)!, twinsOf.get(other)!];
    // Every pair is checked, so that no chain leads from a promoted one to a dismissed one.
    if (!ours.every((a) => theirs.every((b) => mayJoin(state, a, b)))) continue;
    const twins = [...ours, ...theirs];
    for (const twin of twins) twinsOf.set(twin, twins);
  }
  return [...new Set(twinsOf.values())].filter((twins) => twins.length > 1).map((twins) => ({
    kind: "merge",
    by: "auto",
    candidates: twins.map(({ id }) => id),
    note: "Two machines found the same procedure.",
  }));
}

export const uniteTwins: FollowUp = (state) =>
  state.projects.all.flatMap((project) =>
    twinsAmong(
      state,
      proceduresOf(state, project).filter((one) => isListed(one) && judgementOf(one)),
    )
  );
