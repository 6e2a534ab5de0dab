/** Candidates as the commands report them. These shapes are the JSON that scripts rely on. @module */
import type { Hint } from "../../detect/engine.ts";
import { rank, type Rankable, type Standing } from "../../detect/rank/rank.ts";
import type { Status } from "../records/decision.ts";
import { type Candidate, isListed, isReady, judgementOf, type State } from "../derive/state.ts";
import { rankedMembers } from "./mined.ts";
import { startOf } from "../derive/member.ts";
import { type DoubtOf, doubtsIn } from "./doubts.ts";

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

/** `places` says by id where a candidate is already written down. */
export function rankableOf(
  candidate: Candidate,
  places: ReadonlyMap<string, string>,
  doubtOf: DoubtOf,
): Rankable {
  const judgement = judgementOf(candidate);
  const skill = judgement?.worth === "written" &&
    (judgement.skill ? `the skill ${judgement.skill}` : "a skill or a slash command");
  return {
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
}

export function rankedRow(row: Row, standing: Standing & Pick<Rankable, "written">): RankedRow {
  const { routine, reasons, repeats = null, written = null, aside = null } = standing;
  return { ...row, routine, reasons, repeats, written, aside };
}

/** Every listed candidate, best first. */
export function rankedRows(
  state: State,
  recurrence: number,
  places: ReadonlyMap<string, string> = new Map(),
): RankedRow[] {
  const doubtOf = doubtsIn(state);
  return rank(listed(state).map((candidate) => rankableOf(candidate, places, doubtOf)))
    .map((ranked) => rankedRow(rowOf(state.candidates.get(ranked.id)!, recurrence), ranked));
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
