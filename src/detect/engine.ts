/**
 * The `Engine` interface: what cuts sessions into tasks, and matches, names and sifts runs.
 *
 * @module
 */
import type { Run, Work } from "../session/run.ts";
import type { Session } from "../session/types.ts";
import type { Profile } from "./match/profile.ts";

export type EngineName = "builtin" | "ollama";
export type Hint = "method" | "one-off";

/** The verdict on the gap before one turn. */
export interface Gap {
  /** The turn's index in the session, from 1. */
  turn: number;
  cut: boolean;
  /** The evidence, in plain words. */
  why: string;
}

/** A run as a matcher knows it. The full run costs a file read, so load few. */
export interface RunToMatch {
  id: string;
  profile: Profile;
  load(): Work;
}

export interface Match {
  /** The id of the known run. */
  id: string;
  score: number;
  why: string;
}

/** The runs of one project. Whether two runs match depends on those two alone, in either direction. */
export interface Matcher {
  /** The known runs of the same procedure, best first. A run never matches its own id. */
  find(run: RunToMatch): Promise<Match[]>;
  add(run: RunToMatch): void;
}

/** A `null` hint is "no opinion", which is neither a yes nor a no. */
export interface Opinion {
  hint: Hint | null;
  why: string;
}

/** The engine gave no verdict. The session is held and tried again; the message has cause and fix. */
export class NoVerdict extends Error {}

export interface Engine {
  readonly name: EngineName;
  /** One verdict for each turn after the first. Throws `NoVerdict`. */
  cut(session: Session): Promise<Gap[]>;
  /** One line of at most 80 characters. Throws `NoVerdict`. */
  title(work: Work): Promise<string>;
  /** Does the slow part of matching ahead of time, outside the ledger's lock. Throws `NoVerdict`. */
  prepare(runs: readonly RunToMatch[]): Promise<void>;
  matcher(known: readonly RunToMatch[]): Matcher;
  /** Judges a candidate that was seen once. Never throws for want of an answer. */
  sift(run: Run): Promise<Opinion>;
}
