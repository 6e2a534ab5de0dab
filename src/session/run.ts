/** The `Run` type: a task as the ledger stores it. @module */
import type { Session, Step, Turn } from "./types.ts";
import { hashOf } from "../text/hash.ts";

/** What is known of a project. Every key is a hash; earlier keys outrank later ones. */
export interface ProjectKeys {
  /** The name given with `import --project`. */
  named?: string;
  remote?: string;
  /** The repository's root commit. */
  root?: string;
  /** The folder, relative to the home folder where it is inside it. */
  path?: string;
}

/** The part of a run that engines look at. Paths are relative to the project, or start with `~`. */
export interface Work {
  /** A sighting only looked around or had one step. */
  kind: "run" | "sighting";
  /** Every prompt of the task, with the steps that trimming left. */
  turns: Turn[];
}

export interface Run extends Work {
  id: string;
  /** The candidate that the run joined, which is its own id when it founded one. */
  candidate: string;
  title: string;
  /** Why it joined that candidate, in plain words; empty for a founder. */
  why: string;
  /** When the task began, in ISO 8601; empty when unknown. */
  at: string;
  agent: string;
  session: string;
  /** A dictation is a procedure that a person described in words. It is ready at once. */
  source: Session["source"] | "dictation";
  engine: string;
  /** The project's name, for people. */
  project: string;
  keys: ProjectKeys;
  /** Every call id and turn mark of the task, before trimming. */
  calls: string[];
  /** The place of the task's first turn in its session, from 0. */
  turn: number;
  /** How much of the session had happened when it was cut. A fuller view outranks an earlier one. */
  seen: number;
  /** The logical clock of the person's `refold` that made this run; 0 for any other. */
  recut: number;
  /** The `READING` of the build that read its session. Runs of format 1 have none. */
  reading?: number;
  /** The latest time among the session's turns before this task, if there are any. */
  after?: string;
  /** What it saw of its repository, as `readClues` reads it. */
  clues?: string;
}

/**
 * The version of how a transcript becomes runs. Raise it when readers or scrubbing get better: the
 * next import then replaces the runs of earlier builds.
 */
export const READING = 1;

export function stepsOf(work: { turns: readonly Turn[] }): Step[] {
  return work.turns.flatMap((turn) => turn.steps);
}

export function promptsOf(work: { turns: readonly Turn[] }): string[] {
  return work.turns.map((turn) => turn.prompt).filter((prompt) => prompt !== "");
}

/** A call's id as the agent gave it, without the session that was added to make it unique. */
export function shownId(call: string): string {
  return call.split("@", 1)[0];
}

/** Whether a step is stored wherever the session is cut. Trimming may drop any other. */
export function isAlwaysKept({ kind }: Step): boolean {
  return kind === "shell" || kind === "mcp" || kind === "skill";
}

const TALK = "~talk-";

/** Stands for the calls of a task that has none. `place` is that of its first turn in the session. */
export function talkId(session: string, place: number): string {
  return TALK + hashOf(session, String(place));
}

export function isOnlyTalk({ calls }: Pick<Run, "calls">): boolean {
  return calls.length === 1 && calls[0].startsWith(TALK);
}
