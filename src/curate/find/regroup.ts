/** Works out which occurrences a candidate gains and loses when a pass has found it again. @module */
import type { Judgement } from "../../detect/find/finding.ts";
import { isClear } from "../../detect/find/judge.ts";
import { isWorkOfSteps } from "../../detect/find/work_of_steps.ts";
import { isOneJob, isWhole, type Member, turnIdsOf } from "../../ledger/derive/member.ts";
import { type Candidate, judgementOf } from "../../ledger/derive/state.ts";
import { mayRegroup, type Pass } from "./pass.ts";

export interface Regrouping {
  add: string[];
  remove: string[];
}

/** Word statistics shift with every session. A change below this share of a candidate is noise. */
const NOTABLE_SHARE = 1 / 3;
/** The same for its strength. */
const NOTABLE_STRENGTH = 4;

/** `isOtherWork` holds of the turns that the pass found in a procedure of another worth. */
export function regrouping(
  candidate: Candidate,
  occurrences: readonly string[][],
  pass: Pass,
  isOtherWork: (turn: string) => boolean = () => false,
): Regrouping {
  const wanted = new Set(occurrences.map((turns) => turns.join(" ")));
  const turns = new Set(occurrences.flat());
  const regroups = mayRegroup(candidate, pass);
  const stays = (member: Member): boolean => {
    const ids = turnIdsOf(member);
    if (!regroups || !pass.examined(ids[0]) || wanted.has(ids.join(" "))) return true;
    if (isWhole(member) && (occurrences.length === 0 || pass.inTasks?.has(ids[0]))) return true;
    // A run with the same steps is the same job in other words, unless those words are known.
    const isMatched = pass.finder === "builtin" && isWorkOfSteps(member.run.profile) &&
      !ids.some(isOtherWork);
    return isOneJob(member) && (turns.has(ids[0]) || isMatched);
  };
  const kept = candidate.members.filter(stays);
  const held = new Map(kept.flatMap((member) => turnIdsOf(member).map((id) => [id, member])));
  // An occurrence whose session went on is stated again, with its new turns.
  const isNew = (ids: string[]): boolean =>
    ids.flatMap((id) => held.get(id) ?? []).every((member) =>
      member.turns !== undefined && ids.length > member.turns.length &&
      turnIdsOf(member).every((id) => ids.includes(id))
    );
  return {
    add: occurrences.filter(isNew).map((ids) => ids.join(" ")),
    remove: candidate.members.filter((member) => !stays(member)).map((one) => turnIdsOf(one)[0]),
  };
}

export function isNotable({ add, remove }: Regrouping, candidate: Candidate, pass: Pass): boolean {
  const size = add.length + remove.length;
  const turns = [...add.flatMap((ids) => ids.split(" ")), ...remove];
  return size > 0 && (size >= candidate.members.length * NOTABLE_SHARE ||
    turns.some((turn) => pass.fresh?.has(turn) ?? true));
}

/** As a history grows, the same requests may stand out less or more, and so leave or join the list. */
export function isJudgedAnew(candidate: Candidate, { strength }: Judgement, pass: Pass): boolean {
  const was = judgementOf(candidate)?.strength ?? strength;
  const sessions = new Set(candidate.members.map(({ run }) => run.session)).size;
  return mayRegroup(candidate, pass) && Math.abs(strength - was) >= NOTABLE_STRENGTH &&
    isClear(strength, sessions) !== isClear(was, sessions);
}
