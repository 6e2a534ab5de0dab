/**
 * Says which candidates are opened abridged, and which rows a part can then do without. Where a run
 * belongs depends on its own session and its candidates' decisions, and not on their other runs.
 *
 * @module
 */
import { groupBy } from "../../text/collections.ts";
import type { Candidate, State } from "../derive/state.ts";
import { ofKind, statusDecisions } from "../records/decision.ts";
import { byTime, type RunHead } from "../records/run_head.ts";
import { idsIn } from "./keys.ts";
import { LARGE } from "./scope.ts";

/** For each of these candidates, the runs that matching compares a new one with. */
export function samplesOf({ counted, groups }: State, ids: Iterable<string>): RunHead[][] {
  const filed = groupBy(
    [...counted.values()].map(({ run }) => run),
    ({ id }) => groups.groupOf(id),
  );
  return [...ids].map((id) => filed.get(id)?.sort(byTime).slice(0, LARGE.sample) ?? []);
}

/** Whether a decision on it has an effect that hangs on all its occurrences at once. */
function needsAllRuns({ members, decisions }: Candidate): boolean {
  if (statusDecisions(decisions).some(({ runs }) => runs)) return true;
  if (!decisions.some(({ by }) => by === "person")) return false;
  // These were there before any change, so a withdrawal of fewer never emptied it.
  const lasting = members.filter(({ turns }) => !turns).length;
  return ofKind(decisions, "occurrences").some(({ by, add = [], remove = [] }) =>
    by === "auto" && add.length === 0 && remove.length >= lasting
  );
}

/** Gives a test for the candidates that derive the same without some of their runs. */
export function abridgeableIn({ decisions, undone, groups }: State): (one: Candidate) => boolean {
  const regrouped = new Set(
    ofKind([...decisions, ...undone], "split", "merge")
      .filter(({ kind, by }) => kind === "split" || by === "person").flatMap(idsIn)
      .map(groups.leader),
  );
  return (one) => !regrouped.has(one.id) && !needsAllRuns(one);
}

export function abridgedIn(state: State): Set<string> {
  const large = [...state.candidates.values()].filter(({ members }) =>
    members.length > LARGE.members
  );
  return new Set(large.filter(abridgeableIn(state)).map(({ id }) => id));
}

/** The runs that were filed under an abridged candidate, and that deriving it does not need. */
export function spareRunsIn(state: State, abridged: ReadonlySet<string>): Set<RunHead> {
  if (abridged.size === 0) return new Set();
  const { counted, losers, groups } = state;
  const needed = new Set([
    ...losers.map(({ winner }) => winner.run),
    ...samplesOf(state, abridged).flat(),
  ]);
  // An id that has no run filed under it follows the run of that id.
  const named = new Set([...state.decisions, ...state.undone].flatMap(idsIn));
  return new Set(
    [...counted.values()].map(({ run }) => run).filter((run) =>
      abridged.has(groups.leader(run.candidate)) && !needed.has(run) &&
      (run.candidate === run.id || !named.has(run.id))
    ),
  );
}
