/** Turns found procedures into decisions: at most one for each candidate that changes. @module */
import type { FoundProcedure } from "../../detect/find/finding.ts";
import { isOneJob, isWhole, type Member, turnIdsOf } from "../../ledger/derive/member.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import { type Candidate, isTouched, judgementOf, type State } from "../../ledger/derive/state.ts";
import { titleDecision } from "../../ledger/derive/title.ts";
import { type Finder, type Intent, ofKind } from "../../ledger/records/decision.ts";
import { isAmongTurns } from "../../ledger/records/turn_head.ts";
import { hashOf } from "../../text/hash.ts";
import { type Overlap, overlapsAmong, proceduresOf } from "./targets.ts";
import { isFocused } from "../../detect/match/profile.ts";

export interface Pass {
  finder: Finder;
  project: Project;
  /** Whether the finder looked at this turn. It changes nothing about the others. */
  examined(turn: string): boolean;
  /** The turns of runs that stay whole. See tasks.ts. */
  inTasks?: ReadonlySet<string>;
}

export type OccurrencesIntent = Intent & { kind: "occurrences"; add: string[]; remove: string[] };

/** Whether a pass may take occurrences out of a candidate. It may always add some. */
function mayRegroup(candidate: Candidate, { finder }: Pass): boolean {
  const foundBy = judgementOf(candidate)?.finder ?? "builtin";
  return !isTouched(candidate) && foundBy === "builtin" &&
    (finder !== "builtin" || candidate.members.every(({ calls }) => !calls));
}

/** A part of a candidate is that candidate only when this pass may not take the part out of it. */
function isSame({ candidate, shared }: Overlap, procedure: FoundProcedure, pass: Pass): boolean {
  const examined = candidate.members.filter((member) => pass.examined(turnIdsOf(member)[0]));
  const isSettled = !mayRegroup(candidate, pass) || judgementOf(candidate) !== undefined ||
    (pass.finder === "builtin" && examined.every(isOneJob));
  const most = isSettled
    ? Math.min(examined.length, procedure.occurrences.length)
    : examined.length;
  // One run that a person parked or dismissed does not speak for a procedure that merely has it.
  const isEnough = shared > 1 || procedure.occurrences.length <= 3;
  return shared * 2 >= most && isEnough;
}

/** The turns that a person took out of a candidate, or that are in one which they parted from it. */
function keptOutOf(
  state: State,
  candidate: Candidate,
  others: Candidate[],
): (id: string) => boolean {
  return isAmongTurns([
    ...ofKind(candidate.decisions, "occurrences")
      .flatMap(({ by, remove = [] }) => by === "person" ? remove : []),
    ...others.filter(({ id }) => state.groups.keptApart(id, candidate.id))
      .flatMap(({ members }) => members.flatMap(turnIdsOf)),
  ]);
}

function changesTo(
  candidate: Candidate,
  occurrences: readonly string[][],
  pass: Pass,
): { add: string[]; remove: string[] } {
  const wanted = new Set(occurrences.map((turns) => turns.join(" ")));
  const turns = new Set(occurrences.flat());
  const regroups = mayRegroup(candidate, pass);
  const stays = (member: Member): boolean => {
    const ids = turnIdsOf(member);
    if (!regroups || !pass.examined(ids[0]) || wanted.has(ids.join(" "))) return true;
    // Matching compared these whole, by steps as well as words.
    if (isWhole(member) && pass.inTasks?.has(ids[0])) return true;
    if (!isOneJob(member)) return false;
    const { profile } = member.run;
    return turns.has(ids[0]) ||
      (pass.finder === "builtin" && isFocused(profile) && profile.files <= 1 &&
        profile.changes.length > 0);
  };
  const kept = candidate.members.filter(stays);
  const held = new Map(kept.flatMap((member) => turnIdsOf(member).map((id) => [id, member])));
  // An occurrence whose session went on is stated again, with its new turns.
  const isNew = (ids: string[]): boolean => {
    const holders = [...new Set(ids.flatMap((id) => held.get(id) ?? []))];
    return holders.every((member) =>
      member.turns !== undefined && ids.length > member.turns.length &&
      turnIdsOf(member).every((id) => ids.includes(id))
    );
  };
  return {
    add: occurrences.filter(isNew).map((ids) => ids.join(" ")),
    remove: candidate.members.filter((member) => !stays(member)).map((one) => turnIdsOf(one)[0]),
  };
}

function descriptionOf(
  { title, sources, worth, strength, skill }: FoundProcedure,
  { finder }: Pass,
  candidate?: Candidate,
): Partial<OccurrencesIntent> {
  const isOutranked = finder === "builtin" && candidate &&
    (judgementOf(candidate)?.finder ?? "builtin") !== "builtin";
  // A person has seen and used the title of a candidate that they decided on.
  const isSettled = candidate && (isOutranked || isTouched(candidate)) &&
    (titleDecision(candidate.decisions) !== undefined || candidate.members.some(isWhole));
  const isNamedByModel = finder === "builtin" &&
    candidate?.members.every((member) => isWhole(member) && member.run.engine === "ollama");
  const keepsTitle = isSettled || isNamedByModel;
  return {
    ...!isOutranked && { worth, strength, skill },
    ...!keepsTitle && { title, sources },
  };
}

/** A forgotten procedure stays gone: what is found again around its turns is dropped. */
function isForgotten(state: State): (procedure: FoundProcedure) => boolean {
  const forgotten = ofKind(state.decisions, "forget").flatMap(({ procedures = [] }) => procedures)
    .map((turns) => ({ has: isAmongTurns(turns.split(" ")), size: turns.split(" ").length }));
  return ({ occurrences }) =>
    forgotten.some(({ has, size }) =>
      occurrences.filter((ids) => ids.some(has)).length * 2 >= Math.min(size, occurrences.length)
    );
}

/** Two machines that find a procedure in the same runs give it the same id. */
function newId(state: State, { occurrences }: FoundProcedure): string {
  const id = hashOf("found", occurrences[0][0], occurrences[1]?.[0] ?? "");
  return state.candidates.has(state.groups.leader(id)) ? hashOf(id, String(state.clock)) : id;
}

/** The builtin candidates that nothing continues are withdrawn, and twins become one. */
export function decisionsFor(
  state: State,
  procedures: readonly FoundProcedure[],
  pass: Pass,
): Intent[] {
  const { finder } = pass;
  const candidates = proceduresOf(state, pass.project);
  const overlapsOf = overlapsAmong(candidates);
  const wasForgotten = isForgotten(state);
  const targets = new Map<Candidate, FoundProcedure>();
  const merged = new Set<Candidate>();
  const decisions: Intent[] = [];
  const largestFirst = procedures.filter((procedure) => !wasForgotten(procedure))
    .sort((a, b) => b.occurrences.length - a.occurrences.length);
  for (const procedure of largestFirst) {
    const [target, ...twins] = overlapsOf(procedure).filter((one) => isSame(one, procedure, pass))
      .map(({ candidate }) => candidate)
      .filter((one) => !merged.has(one) && (!targets.has(one) || !mayRegroup(one, pass)));
    if (!target) {
      const add = procedure.occurrences.map((ids) => ids.join(" "));
      const facts = { candidate: newId(state, procedure), finder, add };
      decisions.push({
        kind: "occurrences",
        by: "auto",
        ...facts,
        ...descriptionOf(procedure, pass),
      });
      continue;
    }
    const earlier = targets.get(target);
    targets.set(target, {
      ...earlier ?? procedure,
      occurrences: [...earlier?.occurrences ?? [], ...procedure.occurrences],
    });
    for (const twin of twins) {
      if (targets.has(twin) || !mayRegroup(twin, pass)) continue;
      if (state.groups.keptApart(twin.id, target.id) || !judgementOf(twin)) continue;
      merged.add(twin);
    }
  }
  for (const [candidate, procedure] of targets) {
    if (candidate.status === "split") continue;
    const isKeptOut = keptOutOf(state, candidate, candidates);
    const occurrences = procedure.occurrences.filter((ids) => !ids.some(isKeptOut));
    const { add, remove } = changesTo(candidate, occurrences, pass);
    const judged = judgementOf(candidate);
    const isNewOpinion = !judged || (finder !== "builtin" && judged.finder === "builtin");
    if (add.length + remove.length === 0 && !isNewOpinion) continue;
    const facts = { candidate: candidate.id, finder, add, remove };
    decisions.push({
      kind: "occurrences",
      by: "auto",
      ...facts,
      ...descriptionOf(procedure, pass, candidate),
    });
  }
  for (const candidate of candidates) {
    const isWithdrawn = (finder === "builtin" || merged.has(candidate)) &&
      !targets.has(candidate) &&
      judgementOf(candidate) && mayRegroup(candidate, pass);
    const { remove } = isWithdrawn ? changesTo(candidate, [], pass) : { remove: [] };
    if (remove.length === 0) continue;
    decisions.push({ kind: "occurrences", by: "auto", candidate: candidate.id, finder, remove });
  }
  return decisions;
}
