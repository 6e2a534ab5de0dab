/** Reads what mining recorded beside the parts of a `procedure` decision. @module */
import type { Profile } from "../../detect/match/profile.ts";
import { type DefiningKeys, partProfile, type Tally } from "../../detect/mine/ranking_facts.ts";
import type { Rankable } from "../../detect/rank/rank.ts";
import { type DecisionOf, ofKind, type Part } from "../records/decision.ts";
import { type Candidate, isTouched } from "../derive/state.ts";
import { isCount, isFields, isText, listOf } from "../format/front_matter.ts";
import { isWhole, startOf, tellingTurns, turnIdsOf } from "../derive/member.ts";

type Mined = DecisionOf<"procedure"> & {
  marks: DefiningKeys;
  parts: (Part & Partial<Tally>)[];
  /** It followed an import or a fold, and nobody ran `mine --apply`. */
  automatic?: unknown;
  buried?: unknown;
};

function minedIn({ decisions }: Candidate): Mined[] {
  return ofKind(decisions, "procedure").filter((decision): decision is Mined => {
    const { marks } = decision as { marks?: unknown };
    return isFields(marks) && [marks.changes, marks.queries].every(listOf(isText));
  });
}

export function isMined(candidate: Candidate): boolean {
  return minedIn(candidate).length > 0;
}

/** Nobody has decided on it, or accepted it with `mine --apply`. */
export function isUnseen(candidate: Candidate): boolean {
  return !isTouched(candidate) && minedIn(candidate).every(({ automatic }) => automatic);
}

/** Its steps lie inside turns that asked for other things, so those turns say nothing about it. */
export function isBuried(candidate: Candidate): boolean {
  return minedIn(candidate).at(-1)?.buried === true &&
    candidate.members.every(({ calls }) => calls);
}

/** What ranking knows of each occurrence's steps: a part stands for itself, not for its run. */
export function profilesIn(candidate: Candidate): (Profile | undefined)[] {
  const byCall = new Map<string, { marks: DefiningKeys; part: Partial<Tally> }>();
  for (const { marks, parts } of minedIn(candidate)) {
    for (const part of parts as Mined["parts"]) {
      for (const call of part.calls) byCall.set(call, { marks, part });
    }
  }
  const count = (value: unknown) => isCount(value) ? Number(value) : 0;
  return candidate.members.map(({ run, calls, turns }) => {
    const mined = calls && byCall.get(calls[0]);
    if (!mined) return turns ? undefined : run.profile;
    const { asked, recoveries, corrections } = mined.part;
    return partProfile(mined.marks, {
      asked: count(asked),
      recoveries: count(recoveries),
      corrections: count(corrections),
    });
  });
}

export function rankedMembers(candidate: Candidate): Rankable["members"] {
  const isCompared = candidate.members.length > 1 && !isBuried(candidate);
  const profiles = profilesIn(candidate);
  return candidate.members.map((member, at) => ({
    at: startOf(member),
    session: member.run.session,
    turns: isCompared ? tellingTurns(member) : [],
    allTurns: isCompared && isWhole(member) ? turnIdsOf(member) : undefined,
    profile: profiles[at],
  }));
}
