/** The pass that needs no model. It follows every import and fold, in the same commit. @module */
import { findProcedures } from "../../detect/find/find.ts";
import type { Request } from "../../detect/find/request.ts";
import { turnIdsOf } from "../../ledger/derive/member.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import { isTouched, judgementOf, READY_AT, type State } from "../../ledger/derive/state.ts";
import { readByModel } from "../../ledger/derive/passes.ts";
import { findTurn } from "../../ledger/derive/turns.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import { decisionsFor, forgottenProcedures } from "./record.ts";
import { readRequests } from "./requests.ts";
import { proceduresOf } from "./targets.ts";
import { asProcedure, scriptedTasks } from "./tasks.ts";
import type { RunHead } from "../../ledger/records/run_head.ts";
import { groupBy } from "../../text/collections.ts";
import { isAmongTurns } from "../../ledger/records/turn_head.ts";

/** Marks the requests of the procedures that a person or a model has settled. */
function withKnown(requests: readonly Request[], state: State, project: Project): Request[] {
  const known = new Map<string, string>();
  forgottenProcedures(state).forEach((turns, place) => {
    for (const turn of turns.flatMap((id) => findTurn(state, id) ?? [])) {
      known.set(turn.counted.run.turnHeads[turn.place].id, `forgotten ${place}`);
    }
  });
  for (const candidate of proceduresOf(state, project)) {
    const finder = judgementOf(candidate)?.finder;
    if (!finder || (finder === "builtin" && !isTouched(candidate))) continue;
    for (const member of candidate.members) known.set(turnIdsOf(member)[0], candidate.id);
  }
  return requests.map((request) => ({ ...request, known: known.get(request.id) }));
}

/** The turns of forgotten procedures, and the like ones since. No model is sent these. */
export function turnsOfForgotten(
  requests: readonly Request[],
  state: State,
  project: Project,
): Set<string> {
  const forgotten = forgottenProcedures(state).flat();
  if (forgotten.length === 0) return new Set();
  const wasForgotten = isAmongTurns(forgotten);
  return new Set(
    findProcedures(withKnown(requests, state, project)).map(({ occurrences }) => occurrences.flat())
      .filter((turns) => turns.some(wasForgotten)).flat(),
  );
}

/** `fresh` are the turns that called for this, where it follows new runs. */
export function findInProject(
  ledger: Ledger,
  state: State,
  project: Project,
  fresh?: ReadonlySet<string>,
): Intent[] {
  const requests = withKnown(readRequests(ledger, state, project), state, project);
  const byId = new Map(requests.map((request) => [request.id, request]));
  const groups = findProcedures(requests);
  const runs = [...new Set(requests.map(({ run }) => state.counted.get(run)!.run))];
  const tasks = scriptedTasks(state, runs, groups).map(asProcedure);
  const inTasks = new Set(tasks.flatMap(({ occurrences }) => occurrences.flat()));
  const fewest = Math.max(2, Math.min(READY_AT, ledger.settings.recurrence));
  // What a model has read and left out is not for word counts to bring back.
  const isRead = readByModel(state);
  const isKnown = (turn: string): boolean => byId.get(turn)?.known !== undefined;
  const isOpen = (turn: string): boolean => byId.has(turn) && (isKnown(turn) || !isRead(turn));
  const procedures = groups.flatMap((group) => {
    const occurrences = group.occurrences.filter(([turn]) => isOpen(turn) && !inTasks.has(turn));
    const sessions = new Set(occurrences.map(([turn]) => byId.get(turn)!.session));
    const stands = occurrences.some(([turn]) => isKnown(turn)) ||
      (sessions.size >= fewest && occurrences.length * 2 >= group.occurrences.length);
    return stands ? [{ ...group, occurrences }] : [];
  });
  return decisionsFor(state, [
    ...tasks.filter(({ occurrences }) => occurrences.every(([turn]) => isOpen(turn))),
    ...procedures,
  ], {
    finder: "builtin",
    project,
    examined: isOpen,
    inTasks,
    fresh,
  });
}

function newRuns(state: State, ledger: Ledger): RunHead[] {
  const old = ledger.state.counted;
  return [...state.counted.values()].map(({ run }) => run)
    .filter((run) => old.get(run.id)?.run.blob !== run.blob);
}

/** The projects that have a run which they did not have before this change, be it by a join. */
export function grownProjects(state: State, ledger: Ledger): Project[] {
  const moved = [...ledger.state.counted.values()].map(({ run }) => run).filter((run) =>
    state.counted.get(run.id)?.run.blob === run.blob &&
    ledger.state.projects.of(run).id !== state.projects.of(run).id
  );
  return [...new Set([...newRuns(state, ledger), ...moved].map(state.projects.of))];
}

export function findInNewRuns(state: State, ledger: Ledger): Intent[] {
  return [...groupBy(newRuns(state, ledger), state.projects.of)].flatMap(([project, runs]) => {
    const fresh = new Set(runs.flatMap(({ turnHeads }) => turnHeads.map(({ id }) => id)));
    return findInProject(ledger, state, project, fresh);
  });
}
