/** Puts runs into candidates, from the candidate that each joined and the merges and splits. @module */
import { type Decision, ofKind } from "../records/decision.ts";
import { interleaved, isWhole, type Member, oldestFirst } from "./member.ts";
import { withOccurrences } from "./occurrences.ts";
import type { Overlaps } from "./overlap.ts";
import { Union } from "./union.ts";
import { groupBy } from "../../text/collections.ts";
import { hashOf } from "../../text/hash.ts";

export interface Groups {
  /** Members by leading id, oldest first. */
  members: Map<string, Member[]>;
  /** The leading id for the id of a candidate, past or present. */
  leader(id: string): string;
  /** The id that a counted run is filed under. */
  groupOf(run: string): string;
  /** Ids that lead no more because of a merge. */
  merged: string[];
  /** Whether a person has parted these two, so that nothing automatic may join them. */
  keptApart(a: string, b: string): boolean;
}

/** What is known of the runs that a part of the ledger leaves out. */
export interface Outside {
  /** The occurrences in them, by leading id. */
  members: ReadonlyMap<string, readonly Member[]>;
  hasRunsUnder(id: string): boolean;
  /** Whether it is a merged candidate whose file was left out. */
  hasCandidate(id: string): boolean;
}

/** The members of procedures that point into runs, by the id that each was filed under. */
function partsOf(live: readonly Decision[], overlaps: Overlaps): [string, Member][] {
  return ofKind(live, "procedure").flatMap(({ candidate, parts }) =>
    parts.flatMap(({ calls }) =>
      [...groupBy(calls, (call) => overlaps.owners.get(call))].flatMap(([owner, own]) =>
        owner ? [[candidate, { ...owner, calls: own }] as [string, Member]] : []
      )
    )
  );
}

/**
 * A machine that had not heard of a split adds runs to the candidate that it replaced. Nobody has
 * cut those, so they go whole to the first half, where they are still seen.
 */
function uncut(
  live: readonly Decision[],
  whole: [string, Member][],
  parts: [string, Member][],
  leader: (id: string) => string,
): [string, Member][] {
  const cut = new Set(parts.map(([, { run }]) => run.id));
  return ofKind(live, "split").filter(({ runs }) => !runs).flatMap(({ candidate, into }) =>
    whole.filter(([id, { run }]) => leader(id) === leader(candidate) && !cut.has(run.id))
      .map(([, member]): [string, Member] => [into[0], { ...member, calls: member.run.calls }])
  );
}

/** A run counts once in a candidate: whole if it is there whole, else with all its parts. */
function distinct(members: Member[]): Member[] {
  if (members.length === 1) return members;
  return [...groupBy(members, (member) => member.run.id).values()]
    .map((same) =>
      same.find((member) => !member.calls) ??
        { ...same[0], calls: [...new Set(same.flatMap((member) => member.calls!))] }
    )
    .sort(oldestFirst);
}

export function deriveGroups(
  overlaps: Overlaps,
  live: readonly Decision[],
  undone: readonly Decision[],
  outside?: Outside,
): Groups {
  const filed = new Map([...overlaps.counted].map(([id, { run }]) => [id, run.candidate]));
  const winners = new Map(overlaps.losers.map(({ run, winner }) => [run.id, winner.run.id]));
  const apart: string[][] = ofKind(undone, "merge").map((merge) => merge.candidates);
  const parts = partsOf(live, overlaps);
  const changes = ofKind(live, "occurrences");
  const occupied = new Set([
    ...filed.values(),
    ...parts.map(([id]) => id),
    ...changes.map(({ candidate }) => candidate),
    ...outside?.members.keys() ?? [],
  ]);
  const isOccupied = (id: string): boolean => occupied.has(id) || !!outside?.hasRunsUnder(id);
  for (const { candidate, into, runs } of ofKind(live, "split")) {
    apart.push([candidate, ...into]);
    occupied.add(into[0]);
    for (const run of runs ?? []) {
      const id = filed.has(run) ? run : winners.get(run);
      if (id) filed.set(id, into[0]);
    }
  }

  // An id with no run of its own any more follows the run that took that run's place.
  const union = new Union();
  const follow = (id: string, to: string): void => {
    if (isOccupied(id)) return;
    occupied.add(id);
    union.attach(id, to);
  };
  for (const { run, winner } of overlaps.losers) follow(run.candidate, filed.get(winner.run.id)!);
  for (const { candidate, into, runs } of ofKind(undone, "split")) {
    if (runs) union.attach(into[0], candidate);
  }
  const known = (id: string): string => {
    const run = filed.has(id) ? id : winners.get(id);
    return !run || isOccupied(id) ? id : filed.get(run)!;
  };
  const leader = (id: string): string => union.leader(known(id));
  const keptApart = (a: string, b: string): boolean =>
    leader(a) !== leader(b) && apart.some((ids) => {
      const leaders = ids.map(leader);
      return leaders.includes(leader(a)) && leaders.includes(leader(b));
    });

  const merges = ofKind(live, "merge");
  for (const by of ["person", "auto"]) {
    for (const merge of merges.filter((each) => each.by === by)) {
      // An id whose own runs were forgotten still holds its group and its decisions together.
      const [first, ...others] = merge.candidates.map(known);
      for (const id of others) if (by === "person" || !keptApart(first, id)) union.join(first, id);
    }
  }

  const whole = [...filed].map(([run, id]): [string, Member] => [id, overlaps.counted.get(run)!]);
  const groups = groupBy(
    [...whole, ...parts, ...uncut(live, whole, parts, leader)],
    ([id]) => union.leader(id),
  );
  const members = new Map(
    [...groups].map(([id, group]) => [id, distinct(group.map(([, m]) => m))]),
  );
  const decided = new Set(
    live.flatMap((each) =>
      each.by === "person" && "candidate" in each ? [leader(each.candidate ?? "")] : []
    ),
  );
  const changesOf = groupBy(changes, ({ candidate }) => leader(candidate));
  const apply = (id: string, base: Member[]): Member[] => {
    // No withdrawal ever emptied a candidate that has occurrences outside.
    const isGuarded = decided.has(id) && !outside?.members.has(id);
    const left = withOccurrences(base, changesOf.get(id) ?? [], overlaps, isGuarded);
    if (left.length > 0) members.set(id, left);
    else members.delete(id);
    return left;
  };
  const bases = new Map(members);
  const strays = [...changesOf.keys()].flatMap((id) => {
    const left = new Set(apply(id, bases.get(id) ?? []).map(({ run }) => run));
    return (bases.get(id) ?? []).filter((member) => isWhole(member) && !left.has(member.run));
  });
  // A run that was taken out of its candidate is still listed, as a candidate of its own.
  for (const { run } of strays) filed.set(run.id, hashOf("alone", run.id));
  for (const [id, own] of groupBy(strays, ({ run }) => union.leader(filed.get(run.id)!))) {
    apply(id, distinct([...bases.get(id) ?? [], ...own]));
  }
  for (const [id, rest] of outside?.members ?? []) {
    if (rest.length > 0) members.set(id, interleaved(rest, members.get(id) ?? []));
  }
  return {
    members,
    leader,
    groupOf: (run) => union.leader(filed.get(run)!),
    merged: [...new Set(merges.flatMap((merge) => merge.candidates))]
      .filter((id) => leader(id) !== id),
    keptApart,
  };
}
