/** Finds the candidates that a mined procedure already is, so that none is offered twice. @module */
import { stepsIn } from "../../detect/match/compare.ts";
import type { Procedure } from "../../detect/mine/mine.ts";
import { typical } from "../../detect/rank/habits.ts";
import { type Member, turnIdsOf } from "../../ledger/derive/member.ts";
import { type Candidate, isTouched, judgementOf, type State } from "../../ledger/derive/state.ts";
import { forgetHash } from "../../ledger/derive/undo_and_forget.ts";
import { ofKind, type Part } from "../../ledger/records/decision.ts";
import { isAmongTurns } from "../../ledger/records/turn_head.ts";

export function isTurnBased({ members }: Candidate): boolean {
  return members.some(({ turns }) => turns);
}

export function turnsOfPart(state: State, { run, calls }: Part): string[] {
  const counted = state.counted.get(run);
  return counted ? turnIdsOf({ ...counted, calls }) : [];
}

/** Gives a function that counts the parts which lie in some of the given turns. */
function counterOf(state: State, parts: readonly Part[]): (turns: string[]) => number {
  const own = parts.map((part) => turnsOfPart(state, part));
  return (turns) => {
    const has = isAmongTurns(turns);
    return own.filter((ids) => ids.some(has)).length;
  };
}

/**
 * The found procedure in whose turns half of the parts lie. Buried steps lie in like requests by
 * chance too, so they are left only to one that a person decided on, or that a skill covers.
 */
export function withSameTurns(
  state: State,
  parts: readonly Part[],
  buried: boolean,
): Candidate | undefined {
  const countIn = counterOf(state, parts);
  const runs = new Set(parts.map(({ run }) => run));
  const isInParts = ({ run }: Member): boolean => runs.has(run.id);
  return [...state.candidates.values()].filter(isTurnBased)
    .filter((one) => !buried || isTouched(one) || judgementOf(one)?.worth === "written")
    .map((one) => ({ one, count: countIn(one.members.filter(isInParts).flatMap(turnIdsOf)) }))
    .filter(({ count }) => count * 2 >= parts.length)
    .sort((a, b) => b.count - a.count || (a.one.id < b.one.id ? -1 : 1))[0]?.one;
}

/** Whether a person forgot the candidate of this id, or one in whose turns half of the parts lie. */
export function wasForgotten(state: State, id: string, parts: readonly Part[]): boolean {
  const countIn = counterOf(state, parts);
  return ofKind(state.decisions, "forget").some(({ procedures = [], gone = [] }) =>
    procedures.some((turns) =>
      gone.includes(forgetHash(id)) ||
      countIn(turns.split(" ")) * 2 >= Math.min(parts.length, turns.split(" ").length)
    )
  );
}

/** The candidates that point at mostly the same calls, the first of them by id. */
export function withSameCalls(state: State, parts: readonly Part[]): Candidate[] {
  const calls = new Map(parts.map((part) => [part.run, new Set(part.calls)]));
  return [...state.candidates.values()].filter(({ members }) => {
    const pointing = members.filter((member) => member.calls);
    const same = pointing.filter((member) => {
      const own = calls.get(member.run.id);
      const shared = member.calls!.filter((call) => own?.has(call)).length;
      return own && shared > Math.max(own.size, member.calls!.length) / 3 &&
        shared > Math.min(own.size, member.calls!.length) / 2;
    });
    return same.length > 0 && same.length >= Math.min(members.length, parts.length) / 2;
  }).sort((a, b) => a.id < b.id ? -1 : 1);
}

/** The candidate whose whole runs are about these steps. A person's decision on one comes first. */
export function withSameRuns(
  state: State,
  parts: readonly Part[],
  procedure: Procedure,
): Candidate | undefined {
  const shared = new Map<Candidate, number>();
  for (const { run } of parts) {
    const candidate = state.counted.has(run) && state.candidates.get(state.groups.groupOf(run));
    if (candidate) shared.set(candidate, (shared.get(candidate) ?? 0) + 1);
  }
  const isDecided = ({ status }: Candidate) => status === "dismissed" || status === "promoted";
  return [...shared].filter(([candidate, count]) =>
    (count > 1 || isDecided(candidate)) && !isTurnBased(candidate) &&
    count >= Math.min(candidate.members.length, parts.length) / 4 && isAbout(candidate, procedure)
  ).sort(([a, ofA], [b, ofB]) => Number(isDecided(b)) - Number(isDecided(a)) || ofB - ofA)[0]?.[0];
}

function isAbout({ members }: Candidate, { defining }: Procedure): boolean {
  const runs = members.filter((member) => !member.calls).map(({ run }) => run);
  const theirs = typical(runs, (profile) => [...stepsIn(profile), ...profile.upkeep]);
  const ours = [...defining.changes, ...defining.queries];
  const shared = ours.filter((key) => theirs.includes(key)).length;
  return shared > Math.max(ours.length, theirs.length) / 2;
}
