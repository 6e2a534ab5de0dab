/** A candidate's status, the same on every machine whatever their clocks say. @module */
import {
  type Decision,
  ofKind,
  type Stamp,
  type Status,
  STATUS_AFTER,
  statusDecisions,
  type StatusFacts,
} from "../records/decision.ts";
import type { Member } from "./member.ts";

export type StatusDecision = Stamp & StatusFacts;

export interface Verdict {
  status: Status;
  /** The decision that set the status. */
  decided?: StatusDecision;
  /** Concurrent decisions that said otherwise and lost. */
  opposed: StatusDecision[];
}

/** `decisions` are the candidate's own, in order. `countedAs` follows a run that lost an overlap. */
export function verdictOf(
  decisions: readonly Decision[],
  members: readonly Member[],
  countedAs: (run: string) => string,
): Verdict {
  if (decisions.length === 0) return { status: "candidate", opposed: [] };
  if (ofKind(decisions, "split").some((split) => !split.runs)) {
    return { status: "split", opposed: [] };
  }
  const all = statusDecisions(decisions);
  const seen = new Set(all.flatMap((each) => each.after));
  const latest = all.filter((each) => !seen.has(each.id));
  const decided = latest.findLast((each) => each.by === "person") ?? latest.at(-1);
  if (!decided) return { status: "candidate", opposed: [] };
  const opposed = latest.filter((each) => each.kind !== decided.kind);
  const sawAll = (runs: string[]): boolean => {
    const saw = new Set(runs.map(countedAs));
    return members.every((member) => saw.has(member.run.id));
  };
  if (decided.runs && !sawAll(decided.runs)) return { status: "candidate", opposed };
  return { status: STATUS_AFTER[decided.kind], decided, opposed };
}
