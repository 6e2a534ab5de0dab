/** What ranking is told of a candidate, whichever way it was found. @module */
import type { Hint } from "../engine.ts";
import type { Judgement } from "../find/finding.ts";
import type { Profile } from "../match/profile.ts";

export interface RankedMember {
  /** Missing for some turns of a run, which the run's profile does not describe. */
  profile?: Profile;
  at: string;
  session: string;
  /** The ids of the turns that say what it is about. */
  turns?: string[];
  /** For a long run, the ids of all its turns. */
  allTurns?: string[];
}

export interface Rankable {
  id: string;
  project: string;
  hint: Hint | null;
  members: RankedMember[];
  title?: string;
  /** What the builtin finder or a model made of it. */
  judgement?: Judgement;
  isByModel?: boolean;
  /** Why its occurrences may not be one job. */
  doubt?: string;
  /** Where it is already written down, such as `CLAUDE.md` or `the release skill`. */
  written?: string;
}

export function profilesOf(members: readonly RankedMember[]): Profile[] {
  return members.flatMap(({ profile }) => profile ?? []);
}
