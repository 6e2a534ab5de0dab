/** Says of a recurring candidate why its occurrences may not be one job. @module */
import { isOneJob, isWhole, turnIdsOf } from "../derive/member.ts";
import { readByModel } from "../derive/passes.ts";
import { type Candidate, isTouched, judgementOf, type State } from "../derive/state.ts";
import { isFocused } from "../../detect/match/profile.ts";

const LEAST_STRENGTH = 25;
const LONG_SHARE = 0.5;

/** Gives nothing for a candidate that a person has decided on, or that a model has judged. */
export function doubtsIn(state: State): (candidate: Candidate) => string | undefined {
  const isRead = readByModel(state);
  return (candidate) => {
    const { members } = candidate;
    if (members.length < 2 || isTouched(candidate)) return undefined;
    const judgement = judgementOf(candidate);
    if (judgement && judgement.finder !== "builtin") return undefined;
    const share = (holds: (member: Candidate["members"][number]) => boolean): number =>
      members.filter(holds).length / members.length;
    if (share((member) => isRead(turnIdsOf(member)[0])) > 0.5) {
      return "a model read these turns and saw no one job in them";
    }
    if (judgement && judgement.strength >= LEAST_STRENGTH) return undefined;
    if (share((member) => member.turns !== undefined) > 0.5) {
      return "its requests have few words or steps of their own";
    }
    const long = share((member) =>
      isWhole(member) && !isOneJob(member) && !isFocused(member.run.profile)
    );
    return long >= LONG_SHARE ? "its runs begin alike, and go on to other things" : undefined;
  };
}
