/** Joins the candidates that two machines, unaware of each other, found for one procedure. @module */
import { turnIdsOf } from "../../ledger/derive/member.ts";
import {
  type Candidate,
  isListed,
  isTouched,
  judgementOf,
  type State,
} from "../../ledger/derive/state.ts";
import type { FollowUp } from "../../ledger/ledger.ts";
import { type Intent, ofKind } from "../../ledger/records/decision.ts";
import { overlapsAmong, proceduresOf } from "./targets.ts";
import { isByModel } from "./pass.ts";
import { likeness } from "../../text/likeness.ts";
import { stemsOf } from "../../text/words.ts";
import type { Request } from "../../detect/find/request.ts";
import { groupBy } from "../../text/collections.ts";
import { readRequests } from "./requests.ts";

/** Titles that share this much name one job. */
const SAME_TITLE = 0.8;

interface Described {
  candidate: Candidate;
  /** As stems. */
  title: string[];
  commands: string[];
}

/** The machines where a model judged it, else the one where the builtin finder first did. */
function foundOn({ decisions }: Candidate): string[] {
  const judged = ofKind(decisions, "occurrences").filter(({ worth }) => worth);
  const byModel = judged.filter(({ finder }) => finder !== "builtin");
  return (byModel.length > 0 ? byModel : judged.slice(0, 1)).map(({ machine }) => machine);
}

function areAlike(one: Candidate, other: Candidate, shared: number): boolean {
  const sizes = [one, other].map(({ members }) => members.length);
  if (shared < 2) return false;
  if (isByModel(one) === isByModel(other)) return shared * 2 >= Math.min(...sizes);
  // A builtin group may hold several jobs. It gives way by itself, unless a person decided on it.
  return isTouched(isByModel(one) ? other : one) && shared * 2 >= Math.max(...sizes);
}

/** A finder may give a turn to two procedures on purpose, so its own are never twins. */
function mayJoin(state: State, one: Candidate, other: Candidate): boolean {
  const statuses = new Set([one.status, other.status].filter((status) => status !== "candidate"));
  const isOneFinder = isByModel(one) === isByModel(other) &&
    foundOn(one).some((machine) => foundOn(other).includes(machine));
  return one !== other && statuses.size < 2 && !isOneFinder &&
    !state.groups.keptApart(one.id, other.id);
}

/** The commands that most of a candidate's requests led to. */
function usualCommands({ members }: Candidate, requests: ReadonlyMap<string, Request>): string[] {
  const commands = members.flatMap((
    member,
  ) => [...new Set(turnIdsOf(member).flatMap((id) => requests.get(id)?.commands ?? []))]);
  return [...groupBy(commands, (command) => command)].filter(([, uses]) =>
    uses.length * 2 > members.length
  ).map(([command]) => command);
}

/** Machines with different sessions share no turn, but their titles and commands may agree. */
function sayTheSame(one: Described, other: Described): boolean {
  const byTitle = likeness(one.title, other.title);
  const haveSameCommands = one.commands.length > 1 && likeness(one.commands, other.commands) === 1;
  return (byTitle > 0 && haveSameCommands) ||
    (byTitle >= SAME_TITLE && isByModel(one.candidate) && isByModel(other.candidate));
}

function twinsAmong(
  state: State,
  found: readonly Candidate[],
  requests: ReadonlyMap<string, Request>,
): Intent[] {
  const overlapsOf = overlapsAmong(found);
  // The builtin pass regroups its own candidates by itself.
  const settled = found.filter((one) => isByModel(one) || isTouched(one)).map((candidate) => (
    { candidate, title: stemsOf(candidate.title), commands: usualCommands(candidate, requests) }
  ));
  const nearestFirst = found.flatMap((one) => {
    const byTurns = overlapsOf({ occurrences: one.members.map(turnIdsOf) })
      .filter(({ candidate, shared }) => areAlike(one, candidate, shared))
      .map(({ candidate: other, shared }) => ({
        one,
        other,
        near: shared / (one.members.length + other.members.length),
      }));
    const own = settled.find(({ candidate }) => candidate === one);
    const byTitle = settled.filter((each) => own && sayTheSame(own, each))
      .map(({ candidate: other }) => ({ one, other, near: 0 }));
    return [...byTurns, ...byTitle].filter(({ other }) => one.id < other.id);
  }).sort((a, b) => b.near - a.near);
  const twinsOf = new Map(found.map((one) => [one, [one]]));
  for (const { one, other } of nearestFirst) {
    const [ours, theirs] = [twinsOf.get(one)!, twinsOf.get(other)!];
    // Every pair is checked, so that no chain leads from a promoted one to a dismissed one.
    if (!ours.every((a) => theirs.every((b) => mayJoin(state, a, b)))) continue;
    const twins = [...ours, ...theirs];
    for (const twin of twins) twinsOf.set(twin, twins);
  }
  return [...new Set(twinsOf.values())].filter((twins) => twins.length > 1).map((twins) => ({
    kind: "merge",
    by: "auto",
    candidates: twins.map(({ id }) => id),
    note: "Two machines found the same procedure.",
  }));
}

export const uniteTwins: FollowUp = (state, ledger) =>
  state.projects.all.flatMap((project) => {
    const found = proceduresOf(state, project).filter((one) => isListed(one) && judgementOf(one));
    if (new Set(found.flatMap(foundOn)).size < 2) return [];
    const requests = readRequests(ledger, state, project);
    return twinsAmong(state, found, new Map(requests.map((request) => [request.id, request])));
  });
