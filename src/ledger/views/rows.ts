/** Candidates as the commands report them. These shapes are the JSON that scripts rely on. @module */
import type { Hint } from "../../detect/engine.ts";
import type { IsHabit } from "../../detect/rank/habits.ts";
import { rank } from "../../detect/rank/rank.ts";
import type { Status } from "../records/decision.ts";
import { type Candidate, isListed, isReady, judgementOf, type State } from "../derive/state.ts";
import { rankedMembers } from "./mined.ts";
import { startOf } from "../derive/member.ts";
import { doubtsIn } from "./doubts.ts";

export interface Row {
  id: string;
  title: string;
  status: Status;
  project: string;
  occurrences: number;
  hint: Hint | null;
  ready: boolean;
  /** When its latest run began, in ISO 8601; empty when unknown. */
  last_seen: string;
}

export interface RankedRow extends Row {
  routine: boolean;
  /** Why it stands where it does. */
  reasons: string[];
  /** The id of a higher candidate that is another form of the same procedure. */
  repeats: string | null;
  /** Where it is already written down, as in `the skill release`. */
  written: string | null;
  /** Why it is not offered as a skill, such as that it is routine. */
  aside: string | null;
}

export function rowOf(candidate: Candidate, recurrence: number): Row {
  const { id, title, status, project, members, hint } = candidate;
  return {
    id,
    title,
    status,
    project: project.name,
    occurrences: members.length,
    hint,
    ready: isReady(candidate, recurrence),
    last_seen: members.slice(-1).map(startOf)[0] ?? "",
  };
}

export function listed(state: State): Candidate[] {
  return [...state.candidates.values()].filter(isListed);
}

/** Every listed candidate, best first. `places` says by id where one is already written down. */
export function rankedRows(
  state: State,
  recurrence: number,
  places: ReadonlyMap<string, string> = new Map(),
  isHabit?: IsHabit,
): RankedRow[] {
  const doubtOf = doubtsIn(state);
  const items = listed(state).map((candidate) => {
    const judgement = judgementOf(candidate);
    const skill = judgement?.worth === "written" &&
      (judgement.skill ? `the skill ${judgement.skill}` : "a skill or a slash command");
    return {
      candidate,
      id: candidate.id,
      project: candidate.project.id,
      title: candidate.title,
      hint: candidate.hint,
      judgement,
      isByModel: judgement && judgement.finder !== "builtin",
      doubt: doubtOf(candidate),
      written: places.get(candidate.id) ?? (skill ? `${skill}, seen in transcripts` : undefined),
      members: rankedMembers(candidate),
    };
  });
  return rank(items, isHabit).map(({ candidate, routine, reasons, repeats, written, aside }) => ({
    ...rowOf(candidate, recurrence),
    routine,
    reasons,
    repeats: repeats ?? null,
    written: written ?? null,
    aside: aside ?? null,
  }));
}

/**
 * What is ready, with each procedure and the routine once: another form yields to the higher one.
 * What a program asked for, or may not be one job, is left out.
 */
export function readyRows(rows: readonly RankedRow[]): RankedRow[] {
  const ready = rows.filter(({ ready, aside, routine, written }) =>
    ready && (!aside || routine || written)
  );
  const ids = new Set(ready.map(({ id }) => id));
  return ready.filter(({ repeats }) => repeats === null || !ids.has(repeats));
}

/** Sightings are not runs. */
export function countRuns(state: State): number {
  return [...state.counted.values()].filter(({ run }) => run.kind === "run").length;
}
