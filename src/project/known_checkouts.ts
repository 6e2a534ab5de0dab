/**
 * Where this machine keeps each project. The ledger holds only hashes of paths, and a project's
 * skills and instructions can only be found in its folder.
 *
 * @module
 */
import { SETUPS } from "../agents/setups.ts";
import { keyList, type Project } from "../ledger/derive/projects.ts";
import type { State } from "../ledger/derive/state.ts";
import { hashOf } from "../text/hash.ts";
import type { ProjectKeys } from "../session/run.ts";
import { removeIfThere, statOf } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { readChecksummed, writeChecksummed } from "../system/checksummed_json.ts";
import { locateProject, type PlaceNames } from "./locate.ts";
import { forgetPlaces, notePlace } from "./place_names.ts";

export interface Checkout {
  folder: string;
  /** Missing when the ledger has no run from it. */
  project?: Project;
}

type KeysByFolder = Record<string, ProjectKeys>;

function readKnown(host: Host): KeysByFolder {
  return readChecksummed<KeysByFolder>(`${host.root}/checkouts.json`) ?? {};
}

function save(host: Host, entries: [string, ProjectKeys][]): void {
  writeChecksummed(`${dataFolder(host)}/checkouts.json`, Object.fromEntries(entries));
}

function isFolder(path: string): boolean {
  try {
    return statOf(path)?.isDirectory ?? false;
  } catch {
    return false;
  }
}

/** Folders that are gone drop out, which bounds the list. Only their names are kept. */
export function noteCheckout(
  host: Host,
  { folder, keys, names }: { folder: string; keys: ProjectKeys; names?: PlaceNames },
): void {
  if (names) notePlace(host, keys, names);
  if (folder === host.home || !isFolder(folder)) return;
  const { named: _, ...own } = keys;
  const known = readKnown(host);
  if (JSON.stringify(known[folder]) === JSON.stringify(own)) return;
  const kept = Object.entries({ ...known, [folder]: own }).filter(([path]) => isFolder(path));
  save(host, kept);
}

/** Where proposed edits wait, for the skills in one of an agent's folders. */
export function editsFolder(host: Host, skillsFolder: string): string {
  return `${host.root}/edits/${hashOf(skillsFolder)}`;
}

/** Drops the folders of forgotten projects, and the copies of their skills that edits hold. */
export function forgetCheckouts(host: Host, state: State): void {
  forgetPlaces(host, state);
  const known = Object.entries(readKnown(host));
  const gone = known.filter(([, keys]) => state.isForgotten({ keys, session: "", calls: [] }));
  for (const [folder] of gone) {
    for (const setup of SETUPS) removeIfThere(editsFolder(host, setup.skillsFolder(host, folder)));
  }
  if (gone.length > 0) save(host, known.filter((each) => !gone.includes(each)));
}

function projectWith(state: State, keys: ProjectKeys): Project | undefined {
  return keyList(keys).map((key) => state.projects.all.find((each) => each.keys.includes(key)))
    .find(Boolean);
}

export async function checkoutAround(
  host: Host,
  state: State,
  cwd: string,
): Promise<Checkout & { keys: ProjectKeys }> {
  const { folder, keys } = await locateProject(host, { cwd, remotes: [] });
  return { folder, keys, project: projectWith(state, keys) };
}

/** The checkout around the working folder, then every other that is known and still there. */
export async function checkoutsOf(host: Host, state: State): Promise<Checkout[]> {
  forgetCheckouts(host, state);
  const here = await checkoutAround(host, state, host.cwd);
  const others = Object.entries(readKnown(host))
    .filter(([folder]) => folder !== here.folder && isFolder(folder))
    .map(([folder, keys]) => ({ folder, project: projectWith(state, keys) }));
  return here.folder === host.home ? others : [here, ...others];
}
