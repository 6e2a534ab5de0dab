/**
 * The remotes and folders that project keys are hashes of. They stay on this machine, and let a
 * person tell two projects apart.
 *
 * @module
 */
import { keyList, type Project } from "../ledger/derive/projects.ts";
import type { State } from "../ledger/derive/state.ts";
import type { ProjectKeys } from "../session/run.ts";
import { readChecksummed, writeChecksummed } from "../system/checksummed_json.ts";
import { dataFolder, type Host } from "../system/host.ts";
import type { PlaceNames } from "./locate.ts";

/** By the place's keys, joined by spaces. */
type Places = Record<string, PlaceNames & { keys: ProjectKeys }>;

function readPlaces(host: Host): Places {
  return readChecksummed<Places>(`${host.root}/places.json`) ?? {};
}

function save(host: Host, places: Places): void {
  writeChecksummed(`${dataFolder(host)}/places.json`, places);
}

export function notePlace(host: Host, keys: ProjectKeys, names: PlaceNames): void {
  const [places, id] = [readPlaces(host), keyList(keys).join(" ")];
  if (!places[id] || (names.remote && !places[id].remote)) {
    save(host, { ...places, [id]: { ...names, keys } });
  }
}

export function forgetPlaces(host: Host, state: State): void {
  const all = Object.entries(readPlaces(host));
  const kept = all.filter(([, { keys }]) => !state.isForgotten({ keys, session: "", calls: [] }));
  if (kept.length < all.length) save(host, Object.fromEntries(kept));
}

export interface ProjectPlaces {
  remotes: string[];
  folders: string[];
}

/** Nothing is known of a project whose sessions were all read on other machines. */
export function placesOfProjects(host: Host, state: State): (project: Project) => ProjectPlaces {
  const places = Object.values(readPlaces(host));
  return (project) => {
    const own = places.filter(({ keys }) => {
      // A session that was read again keeps the keys that it was first stored with.
      const exact: Project | undefined = state.projects.of({ keys });
      return exact ? exact === project : keyList(keys).some((key) => project.keys.includes(key));
    });
    const distinct = (names: string[]): string[] => [...new Set(names)].filter(Boolean).sort();
    return {
      remotes: distinct(own.map(({ remote = "" }) => remote)),
      folders: distinct(own.map(({ folder }) => folder)),
    };
  };
}
