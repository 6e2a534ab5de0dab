/** Decides which runs belong to one project. @module */
import { hashOf } from "../../text/hash.ts";
import type { ProjectKeys, Run } from "../../session/run.ts";
import type { DecisionOf } from "../records/decision.ts";
import {
  addClues,
  addEvidence,
  addKeys,
  type Evidence,
  likenessOf,
  noEvidence,
  pairsAmong,
  soleOwners,
} from "./same_repository.ts";
import { Union } from "./union.ts";
import { compareText, groupBy } from "../../text/collections.ts";

export interface Project {
  id: string;
  name: string;
  /** Every key of its runs, as `kind:hash`, the strongest first. */
  keys: string[];
}

/** A run, or the sum of `count` runs. */
export type Located = Pick<Run, "keys" | "project" | "at" | "clues"> & { count?: number };

const KEY_ORDER = ["named", "remote", "root", "path"] as const;

export function keyList(keys: ProjectKeys): string[] {
  return KEY_ORDER.flatMap((kind) => keys[kind] ? [`${kind}:${keys[kind]}`] : []);
}

function strength(key: string): number {
  return KEY_ORDER.findIndex((kind) => key.startsWith(kind));
}

function byStrength(a: string, b: string): number {
  return strength(a) - strength(b) || compareText(a, b);
}

/** Most runs share their place with the one before, and a string that is reused is hashed once. */
let lastPlace: { keys: ProjectKeys; place: string } = { keys: {}, place: "///" };

/** A place is a distinct set of keys, written as one string. */
export function placeOf(keys: ProjectKeys): string {
  const { named, remote, root, path } = keys;
  const { keys: old } = lastPlace;
  if (named !== old.named || remote !== old.remote || root !== old.root || path !== old.path) {
    lastPlace = { keys, place: `${named ?? ""}/${remote ?? ""}/${root ?? ""}/${path ?? ""}` };
  }
  return lastPlace.place;
}

/** Joins places that share a key, unless their groups differ in an earlier kind of key. */
function joinPlaces(places: Map<string, Located[]>): Union {
  const union = new Union();
  const known = new Map([...places].map(([place, [{ keys }]]) => [place, keyList(keys)]));
  const sorted = [...places.keys()].sort().reverse();
  const differ = (a: string[], b: string[], kind: string): boolean => {
    const [ours, theirs] = [a, b].map((keys) => keys.filter((key) => key.startsWith(kind)));
    return ours.length > 0 && theirs.length > 0 && !ours.some((key) => theirs.includes(key));
  };
  KEY_ORDER.forEach((kind, level) => {
    for (const [key, sharing] of groupBy(sorted, (place) => places.get(place)![0].keys[kind])) {
      if (key === undefined) continue;
      const groups: string[] = [];
      for (const place of sharing) {
        const own = known.get(union.leader(place))!;
        const fit = groups.find((group) =>
          !KEY_ORDER.slice(0, level).some((up) => differ(known.get(union.leader(group))!, own, up))
        );
        if (fit === undefined) groups.push(place);
        else {
          const all = [...new Set([...known.get(union.leader(fit))!, ...own])];
          union.join(fit, place);
          known.set(union.leader(place), all);
        }
      }
    }
  });
  return union;
}

/**
 * Where a folder has had several remotes, a run that saw none is about the one that was seen both
 * before and after it. Gives that group, or nothing while the folder was changing hands.
 */
function groupAt(at: string, remotes: readonly { at: string; group: string }[]): string | null {
  const next = remotes.findIndex((each) => each.at > at);
  const [before, after] = next < 0 ? remotes.slice(-1) : remotes.slice(Math.max(0, next - 1));
  return at && (next <= 0 || before.group === after.group) ? before.group : null;
}

/** The evidence of each group of places, by its leader. */
function evidenceOf(places: Map<string, Located[]>, union: Union): Map<string, Evidence> {
  const all = new Map([...places.keys()].map((place) => [union.leader(place), noEvidence()]));
  const withRemote = [...places].filter(([, [{ keys }]]) => keys.remote);
  const remotesAt = groupBy(withRemote, ([, [{ keys }]]) => keys.path);
  for (const [place, runs] of places) {
    const [leader, { keys }] = [union.leader(place), runs[0]];
    addKeys(all.get(leader)!, keys);
    const rivals = keys.remote ? [] : remotesAt.get(keys.path) ?? [];
    const isContested = new Set(rivals.map(([other]) => union.leader(other))).size > 1;
    const remotes = (isContested ? rivals : [])
      .flatMap(([other, seen]) => seen.map(({ at }) => ({ at, group: union.leader(other) })))
      .sort((a, b) => compareText(a.at, b.at) || compareText(a.group, b.group));
    for (const { at, clues } of runs) {
      const group = isContested ? groupAt(at, remotes) : leader;
      if (group && clues) addClues(all.get(group)!, clues);
    }
  }
  return all;
}

/** Joins what is surely one repository. A join pools clues, which may make another one sure. */
function joinByClues(all: Map<string, Evidence>, union: Union): void {
  for (let before = Infinity; all.size < before;) {
    before = all.size;
    const isSoleOwner = soleOwners(all.values());
    for (const pair of pairsAmong(all)) {
      const [a, b] = pair.map((id) => union.leader(id)).sort();
      if (a === b || !likenessOf(all.get(a)!, all.get(b)!, isSoleOwner)?.isSure) continue;
      union.attach(b, a);
      addEvidence(all.get(a)!, all.get(b)!);
      all.delete(b);
    }
  }
}

/** The name that goes with the strongest kind of key, and among those the commonest. */
function nameOf(runs: Located[][]): string {
  const levelOf = ([{ keys }]: Located[]): number => KEY_ORDER.findIndex((kind) => keys[kind]);
  const best = Math.min(...runs.map(levelOf));
  const names = groupBy(runs.filter((each) => levelOf(each) === best).flat(), (run) => run.project);
  const sizeOf = (own: Located[]): number => own.reduce((sum, { count = 1 }) => sum + count, 0);
  return [...names].sort((a, b) => sizeOf(b[1]) - sizeOf(a[1]) || compareText(a[0], b[0]))[0][0];
}

export interface Projects {
  all: Project[];
  /** The id of each place's project. */
  places: ReadonlyMap<string, string>;
  /** The project of one of the given runs. */
  of(run: Pick<Run, "keys">): Project;
  /** The pairs that may be one repository, for a person to decide. */
  alike(): { pair: [Project, Project]; why: string }[];
}

export function deriveProjects(
  runs: readonly Located[],
  aliases: readonly DecisionOf<"alias">[],
): Projects {
  const places = groupBy(runs, (run) => placeOf(run.keys));
  const keysAt = (place: string): string[] => keyList(places.get(place)![0].keys);
  const union = joinPlaces(places);
  const named = aliases.map((alias) => {
    const joined = [...places.keys()].filter((place) => alias.projects.includes(keysAt(place)[0]));
    for (const place of joined) union.join(joined[0], place);
    return { place: joined.at(0), name: alias.name };
  });
  const isOne = new Set([...places.keys()].map((place) => union.leader(place))).size < 2;
  const evidence = isOne ? new Map<string, Evidence>() : evidenceOf(places, union);
  joinByClues(evidence, union);
  const byPlace = new Map<string, Project>();
  const all = [...groupBy(places.keys(), (place) => union.leader(place))].map(([leader, group]) => {
    const keys = [...new Set(group.flatMap(keysAt))].sort(byStrength);
    const given = named.findLast(({ place, name }) =>
      name && place && union.leader(place) === leader
    );
    const name = given?.name ?? nameOf(group.map((place) => places.get(place)!));
    const project = { id: hashOf(keys[0] ?? ""), name, keys };
    for (const place of group) byPlace.set(place, project);
    return project;
  });
  return {
    all,
    places: new Map([...byPlace].map(([place, { id }]) => [place, id])),
    of: (run) => byPlace.get(placeOf(run.keys))!,
    alike: () =>
      pairsAmong(evidence).flatMap(([a, b]) => {
        const why = likenessOf(evidence.get(a)!, evidence.get(b)!, () => false)?.why;
        return why ? [{ pair: [byPlace.get(a)!, byPlace.get(b)!], why }] : [];
      }),
  };
}
