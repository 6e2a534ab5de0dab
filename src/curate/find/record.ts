/** Turns found procedures into decisions: at most one for each candidate that changes. @module */
import type { FoundProcedure } from "../../detect/find/finding.ts";
import { isWhole, turnIdsOf } from "../../ledger/derive/member.ts";
import { type Candidate, isTouched, judgementOf, type State } from "../../ledger/derive/state.ts";
import { titleDecision } from "../../ledger/derive/title.ts";
import { type Intent, ofKind } from "../../ledger/records/decision.ts";
import { isAmongTurns } from "../../ledger/records/turn_head.ts";
import { hashOf } from "../../text/hash.ts";
import { isByModel, mayRegroup, type Pass } from "./pass.ts";
import { isJudgedAnew, isNotable, type Regrouping, regrouping } from "./regroup.ts";
import { proceduresOf, targetsOf } from "./targets.ts";

/** For each, the first turns of its occurrences. */
export function forgottenProcedures({ decisions }: State): string[][] {
  return ofKind(decisions, "forget").flatMap(({ procedures = [] }) => procedures).map((turns) =>
    turns.split(" ")
  );
}

/** A forgotten procedure stays gone: what is found again around its turns is dropped. */
function withoutForgotten(state: State, procedures: readonly FoundProcedure[]): FoundProcedure[] {
  const forgotten = forgottenProcedures(state).map((turns) => ({
    has: isAmongTurns(turns),
    size: turns.length,
  }));
  return procedures.filter(({ occurrences }) =>
    !forgotten.some(({ has, size }) =>
      occurrences.filter((ids) => ids.some(has)).length * 2 >= Math.min(size, occurrences.length)
    )
  );
}

/** The turns that a person took out of a candidate, or that are in one which they parted from it or decided otherwise on. */
function keptOutOf(state: State, candidate: Candidate, all: Candidate[]): (id: string) => boolean {
  const isOpposed = (other: Candidate): boolean =>
    other.status !== candidate.status &&
    [other, candidate].every(({ decided }) => decided?.by === "person");
  return isAmongTurns([
    ...ofKind(candidate.decisions, "occurrences")
      .flatMap(({ by, remove = [] }) => by === "person" ? remove : []),
    ...all.filter((other) => state.groups.keptApart(other.id, candidate.id) || isOpposed(other))
      .flatMap(({ members }) => members.flatMap(turnIdsOf)),
  ]);
}

function keepsTitle(candidate: Candidate, { finder }: Pass): boolean {
  const { members, decisions } = candidate;
  // A person has seen and used the title of a candidate that they decided on.
  if (isTouched(candidate)) return titleDecision(decisions) !== undefined || members.some(isWhole);
  return finder === "builtin" &&
    (isByModel(candidate) || members.every((one) => isWhole(one) && one.run.engine === "ollama"));
}

/** Two machines that find a procedure in the same runs give it the same id. */
function newId(state: State, { occurrences }: FoundProcedure): string {
  const id = hashOf("found", ...occurrences.slice(0, 2).map(([turn]) => turn));
  return state.candidates.has(state.groups.leader(id)) ? hashOf(id, String(state.clock)) : id;
}

function decision(candidate: string, { finder }: Pass, { add, remove }: Regrouping): Intent {
  const changes = { ...add.length > 0 && { add }, ...remove.length > 0 && { remove } };
  return { kind: "occurrences", by: "auto", candidate, finder, ...changes };
}

function described(procedure: FoundProcedure, pass: Pass, candidate?: Candidate): object {
  const { title, sources, worth, strength, skill } = procedure;
  const isOutranked = candidate && pass.finder === "builtin" && isByModel(candidate);
  return {
    ...!isOutranked && { worth, strength, skill },
    ...!(candidate && keepsTitle(candidate, pass)) && { title, sources },
  };
}

export function decisionsFor(
  state: State,
  procedures: readonly FoundProcedure[],
  pass: Pass,
): Intent[] {
  const candidates = proceduresOf(state, pass.project);
  const { known, fresh, absorbed } = targetsOf(
    candidates,
    withoutForgotten(state, procedures),
    pass,
  );
  const taken = new Set<string>();
  const added = fresh.map((procedure): Intent => {
    let id = newId(state, procedure);
    while (taken.has(id)) id = hashOf(id);
    taken.add(id);
    const add = procedure.occurrences.map((ids) => ids.join(" "));
    return { ...decision(id, pass, { add, remove: [] }), ...described(procedure, pass) };
  });
  const worths = new Map(
    procedures.flatMap(({ worth, occurrences }) =>
      occurrences.flat().map((turn) => [turn, worth] as const)
    ),
  );
  const changed = [...known].flatMap(([candidate, procedure]): Intent[] => {
    const isKeptOut = keptOutOf(state, candidate, candidates);
    const occurrences = procedure.occurrences.filter((ids) => !ids.some(isKeptOut));
    const isOtherWork = (turn: string): boolean =>
      (worths.get(turn) ?? procedure.worth) !== procedure.worth;
    const changes = regrouping(candidate, occurrences, pass, isOtherWork);
    const isNewOpinion = !judgementOf(candidate) || isJudgedAnew(candidate, procedure, pass) ||
      (pass.finder !== "builtin" && !isByModel(candidate));
    if (!isNewOpinion && !isNotable(changes, candidate, pass)) return [];
    return [{ ...decision(candidate.id, pass, changes), ...described(procedure, pass, candidate) }];
  });
  // The builtin finder withdraws what it no longer finds, if it saw all of it. Otherwise a finder
  // withdraws only what it has found elsewhere.
  const isRefuted = ({ members }: Candidate): boolean =>
    pass.finder === "builtin" && members.every((one) => pass.examined(turnIdsOf(one)[0]));
  const withdrawn = candidates.filter((candidate) =>
    !known.has(candidate) && judgementOf(candidate) && mayRegroup(candidate, pass) &&
    (isRefuted(candidate) || absorbed.has(candidate))
  ).flatMap((candidate) => {
    const changes = regrouping(candidate, [], pass);
    return changes.remove.length > 0 ? [decision(candidate.id, pass, changes)] : [];
  });
  return [...added, ...changed, ...withdrawn];
}
