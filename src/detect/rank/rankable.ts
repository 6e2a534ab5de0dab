/** What ranking needs to know of a candidate. @module */
import type { Hint } from "../engine.ts";
import type { Profile } from "../match/profile.ts";

export interface Rankable {
  id: string;
  project: string;
  hint: Hint | null;
  members: { profile: Profile; at: string; session: string }[];
  /** Stands for the request of a mined procedure, whose parts have none. */
  title?: string;
  /** Where it is already written down, such as `CLAUDE.md` or `the release skill`. */
  written?: string;
}
