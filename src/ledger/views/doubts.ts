/** Says of a recurring candidate why its occurrences may not be one job. @module */
import { isClear } from "../../detect/find/judge.ts";
import { isWorkOfSteps } from "../../detect/find/work_of_steps.ts";
import { MOST_WEIGHED } from "../../detect/rank/summary.ts";
import { groupBy } from "../../text/collections.ts";
import { isOneJob, isWhole, type Member, turnIdsOf } from "../derive/member.ts";
import { readByModel } from "../derive/passes.ts";
import { type Candidate, isTouched, judgementOf, type State } from "../derive/state.ts";

/** A job that a model rated 4 of 5 has this strength and more. */
const LEAST_BY_MODEL = 50;
/** The share of a candidate's runs that must be plain, where only matching speaks for it. */
const PLAIN_SHARE = 0.7;
/** With fewer runs in a project, its statistics could not have confirmed anything. */
export const FEWEST_RUNS_TO_CONFIRM = 25;

export type DoubtOf = (candidate: Candidate) => string | undefined;

function largeProjectsIn({ counted, projects }: State): Set<string> {
  const runs = groupBy(counted.values(), ({ run }) => projects.of(run).id);
  return new Set([...runs.keys()].filter((id) => runs.get(id)!.length >= FEWEST_RUNS_TO_CONFIRM));
}

/**
 * Gives nothing for a candidate that a person has decided on. `large` has the ids of the projects
 * with enough runs to confirm one.
 */
export function doubtsIn(
  state: State,
  large: ReadonlySet<string> = largeProjectsIn(state),
): DoubtOf {
  const isRead = readByModel(state);
  return (candidate) => {
    const { members, project } = candidate;
    if (members.length < 2 || isTouched(candidate)) return undefined;
    const judgement = judgementOf(candidate);
    if (judgement && judgement.finder !== "builtin") {
      return judgement.strength < LEAST_BY_MODEL ? "a model saw only a loose job in it" : undefined;
    }
    const latest = members.slice(-MOST_WEIGHED);
    const share = (holds: (member: Member) => boolean): number =>
      latest.filter(holds).length / latest.length;
    if (share((member) => isRead(turnIdsOf(member)[0])) > 0.5) {
      return "a model read these turns and saw no one job in them";
    }
    const sessions = new Set(members.map(({ run }) => run.session)).size;
    if (judgement && isClear(judgement.strength, sessions)) return undefined;
    if (share(({ turns }) => turns !== undefined) > 0.5) {
      return "its requests have few words or steps of their own";
    }
    const isPlain = (member: Member): boolean =>
      !isWhole(member) || (isOneJob(member) && isWorkOfSteps(member.run.profile));
    return large.has(project.id) && share(isPlain) < PLAIN_SHARE
      ? "its runs are somewhat alike, but its requests are not"
      : undefined;
  };
}
