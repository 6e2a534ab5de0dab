/** Which records still stand after undos and forgets. @module */
import { hashOf } from "../../text/hash.ts";
import type { Run } from "../../session/run.ts";
import { type Decision, type ForgetFacts, inOrder, ofKind } from "../records/decision.ts";
import { keyList } from "./projects.ts";

export interface Undone {
  /** The decisions that stand, in order. */
  live: Decision[];
  undone: Decision[];
  /** The blob ids of withdrawn runs. */
  withdrawn: Set<string>;
}

/** The undone decisions that alone hold a candidate on which a person has decided since. */
function neededFindings(
  ordered: readonly Decision[],
  isKept: (each: Decision) => boolean,
): Set<Decision> {
  const found = ofKind(ordered, "occurrences").filter(({ by }) => by === "auto");
  const standing = new Set(found.filter(isKept).map(({ candidate }) => candidate));
  const decidedAt = new Map(
    ordered.filter((each) => isKept(each) && (each.by === "person" || each.kind === "draft"))
      .flatMap((each) => "candidate" in each ? [[each.candidate, each.clock] as const] : []),
  );
  return new Set(
    found.filter(({ candidate, clock }) =>
      !standing.has(candidate) && clock < (decidedAt.get(candidate) ?? 0)
    ),
  );
}

/** An undo can itself be undone, so the latest is read first. A forget is never undone. */
export function applyUndos(decisions: readonly Decision[]): Undone {
  const ordered = [...new Map(decisions.map((each) => [each.id, each])).values()].sort(inOrder);
  const struck = new Set<string>();
  const withdrawn = new Set<string>();
  for (const undo of ofKind(ordered, "undo").reverse()) {
    if (struck.has(undo.id)) continue;
    for (const id of undo.decisions) struck.add(id);
    for (const blob of undo.runs) withdrawn.add(blob);
  }
  const isKept = (each: Decision): boolean => each.kind === "forget" || !struck.has(each.id);
  const needed = struck.size > 0 ? neededFindings(ordered, isKept) : new Set();
  const stands = (each: Decision): boolean => isKept(each) || needed.has(each);
  return {
    live: ordered.filter(stands),
    undone: ordered.filter((each) => !stands(each)),
    withdrawn,
  };
}

export type Forgettable = Pick<Run, "calls" | "session" | "keys">;

/** How a forget names a call id, a session id or a project key. */
export function forgetHash(id: string): string {
  return hashOf("forget", id);
}

export function forgottenBy(
  decisions: readonly (Decision | ForgetFacts)[],
): (run: Forgettable) => boolean {
  const forgets = decisions.filter((each): each is ForgetFacts => each.kind === "forget");
  const [calls, sessions, projects] = (["calls", "sessions", "projects"] as const)
    .map((field) => new Set(forgets.flatMap((forget) => forget[field])));
  const holds = (hashes: Set<string>, ids: () => string[]): boolean =>
    hashes.size > 0 && ids().some((id) => hashes.has(forgetHash(id)));
  return (run) =>
    holds(sessions, () => [run.session]) || holds(projects, () => keyList(run.keys).slice(0, 1)) ||
    holds(calls, () => run.calls);
}
