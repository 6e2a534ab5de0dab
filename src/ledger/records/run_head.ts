/** What is kept in memory of every run, and the fixed order among runs that overlap. @module */
import { type Profile, profileOf } from "../../detect/match/profile.ts";
import { hashOf } from "../../text/hash.ts";
import { type Run, stepsOf } from "../../session/run.ts";
import { skillsIn } from "../../session/skill_use.ts";
import type { Turn } from "../../session/types.ts";
import { writeTurns } from "../format/run_file.ts";
import { compareText } from "../../text/collections.ts";
import { type TurnHead, turnHeadsOf } from "./turn_head.ts";

export interface RunHead extends Omit<Run, "turns"> {
  /** The git blob id of the file, which names this version of the run. */
  blob: string;
  path: string;
  /** See `digestOf`. */
  digest: string;
  profile: Profile;
  /** The skills and slash commands that it ran under. */
  skills: string[];
  /** Those of its first turn. One that is called later only helps with a part of the work. */
  under: string[];
  turnHeads: TurnHead[];
  /** The places in `calls` of those that a subagent made. */
  delegated: number[];
}

/** Equal for two copies of a task in one reading, even when a fork gave it new timestamps. */
export function digestOf(run: Pick<Run, "turns" | "calls" | "reading">): string {
  const timeless = run.turns.map((turn): Turn => ({ ...turn, at: undefined }));
  return hashOf(writeTurns(timeless), ...run.calls, ...run.reading ? [`${run.reading}`] : []);
}

function delegatedIn(run: Run): number[] {
  const ids = new Set(stepsOf(run).filter(({ subagent }) => subagent).map(({ id }) => id));
  return run.calls.flatMap((call, index) => ids.has(call) ? [index] : []);
}

type Summary = Pick<RunHead, "digest" | "profile" | "skills" | "under" | "turnHeads" | "delegated">;

/** A new run is copied a few times on its way into the ledger, and its turns never change. */
const summaries = new WeakMap<Turn[], Summary & Pick<Run, "calls" | "kind">>();

export function headOf(run: Run, blob: string, path: string): RunHead {
  const { turns, ...facts } = run;
  const { calls, kind } = run;
  let summary = summaries.get(turns);
  if (summary?.calls !== calls || summary.kind !== kind) {
    summary = {
      calls,
      kind,
      digest: digestOf(run),
      profile: profileOf(run),
      skills: skillsIn(turns),
      under: skillsIn(turns.slice(0, 1)),
      turnHeads: turnHeadsOf(run),
      delegated: delegatedIn(run),
    };
    summaries.set(turns, summary);
  }
  return { ...facts, ...summary, blob, path };
}

export type Standing = Pick<Run, "recut" | "source" | "reading" | "seen" | "calls">;

/**
 * Negative when `a` outranks `b`. The fuller view of a session comes before the longer run, or a
 * transcript saved just after a prompt would outrank the later cut at that prompt. `seen` is
 * only comparable within one reading, since a better one may find fewer turns.
 */
export function byStanding(a: Standing, b: Standing): number {
  return b.recut - a.recut ||
    Number(b.source === "transcript") - Number(a.source === "transcript") ||
    (b.reading ?? 0) - (a.reading ?? 0) || b.seen - a.seen || b.calls.length - a.calls.length;
}

export function byRank(a: RunHead, b: RunHead): number {
  return byStanding(a, b) || compareText(a.blob, b.blob);
}

export function byTime(a: Pick<Run, "at" | "id">, b: Pick<Run, "at" | "id">): number {
  return compareText(a.at, b.at) || compareText(a.id, b.id);
}
