/** Finds the candidates that a mined procedure already is, so that none is offered twice. @module */
import { stepsIn } from "../../detect/match/compare.ts";
import { keyOf } from "../../detect/action/same_step.ts";
import type { Procedure } from "../../detect/mine/mine.ts";
import { serves } from "../../detect/mine/ranking_facts.ts";
import { typical } from "../../detect/rank/habits.ts";
import type { Part } from "../../ledger/records/decision.ts";
import type { Candidate, State } from "../../ledger/derive/state.ts";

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
    (count > 1 || isDecided(candidate)) &&
    count >= Math.min(candidate.members.length, parts.length) / 4 && isAbout(candidate, procedure)
  ).sort(([a, ofA], [b, ofB]) => Number(isDecided(b)) - Number(isDecided(a)) || ofB - ofA)[0]?.[0];
}

function isAbout({ members }: Candidate, { defining, template }: Procedure): boolean {
  const runs = members.filter((member) => !member.calls).map(({ run }) => run);
  const keys = template.steps.map(({ uses }) => keyOf(uses.at(-1)!.action));
  if (typical(runs, ({ aim }) => [aim]).some((aim) => serves(keys, aim))) return true;
  const theirs = typical(runs, (profile) => [...stepsIn(profile), ...profile.upkeep]);
  const ours = [...defining.changes, ...defining.queries];
  const shared = ours.filter((key) => theirs.includes(key)).length;
  return shared > Math.max(ours.length, theirs.length) / 2;
}
