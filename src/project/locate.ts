/** Works out which project a session belongs to, even when its folder is gone. @module */
import { hashOf } from "../text/hash.ts";
import type { ProjectKeys } from "../session/run.ts";
import { isNewAddress } from "../session/remotes.ts";
import { makeScrub } from "../session/scrub/scrub.ts";
import type { Session } from "../session/types.ts";
import { statOf } from "../system/files.ts";
import { dataFolder, type Host } from "../system/host.ts";
import { readChecksummed, writeChecksummed } from "../system/checksummed_json.ts";
import { readPrivacy } from "../system/settings.ts";
import {
  type Checkout,
  checkoutAt,
  isInside,
  possibleTops,
  realPathOf,
  resolveFrom,
  segmentsOf,
  worktreeByName,
} from "./git_checkout.ts";
import { normaliseRemote, originOf, placeInPath, remotesOf } from "./remote.ts";
import { fromWindows, windowsHome } from "./windows_path.ts";
import { rootCommit } from "./root_commit.ts";

/** A project's remote and folder for people to read, scrubbed. */
export interface PlaceNames {
  remote?: string;
  folder: string;
}

export interface Project {
  /** Scrubbed. The keys are hashed before scrubbing. */
  name: string;
  keys: ProjectKeys;
  /** The top of the session's own checkout. Paths are stored relative to it. */
  folder: string;
  /** The user's home folder, guessed for another machine's transcript. */
  home: string;
  /** The folder that the `path` key is a hash of. Not scrubbed. */
  path: string;
  /** Its remotes as `host/owner/name`, the one that the `remote` key is a hash of first. */
  remotes: string[];
  names: PlaceNames;
}

type Identity = Pick<Project, "name" | "keys" | "path" | "remotes">;

/** Kept for each checkout seen: it spares a walk of the history, and outlives a worktree. */
type Cached = Pick<Identity, "name" | "keys"> & { stamp: string };

const HOME_FOLDER = /^(?:\/(?:var\/)?home\/[^/]+|\/Users\/[^/]+|\/root(?=\/|$))/;
const WINDOWS_HOME = /^[a-z]:[\\/]Users[\\/][^\\/]+/i;

/** Any user's home folder that holds this one. */
export function homeAround(folder: string): string | undefined {
  return (HOME_FOLDER.exec(folder) ?? WINDOWS_HOME.exec(folder))?.[0];
}

export function namedKey(name: string): string {
  return hashOf("named", name.trim());
}

function homeOf(host: Host, cwd: string): string {
  const own = host.home && resolveFrom("/", host.home);
  if (own && isInside(cwd, own)) return own;
  return homeAround(cwd) ?? own;
}

/** The folder as the `path` key has it, which starts with `~` where it is in the home folder. */
export function keyedPath(folder: string, home: string): string {
  const inHome = [home, home && realPathOf(home)].find((top) => top && isInside(folder, top));
  return inHome ? `~${folder.slice(inHome.length)}` : folder;
}

function identityOf(host: Host, main: string, home: string, remote?: string | null): Identity {
  const path = keyedPath(main, home);
  const name = segmentsOf((remote ?? path).replaceAll("\\", "/")).at(-1) ?? "unknown";
  return {
    path,
    remotes: remote ? [remote] : [],
    name: makeScrub(readPrivacy(host).scrub)(name),
    keys: {
      ...(remote ? { remote: hashOf("remote", remote) } : {}),
      path: hashOf("path", path),
    },
  };
}

function cachePath(host: Host, top: string): string {
  return `${host.root}/cache/projects/${hashOf(top)}.json`;
}

function readCached(host: Host, top: string): Cached | null {
  return readChecksummed<Cached>(cachePath(host, top));
}

async function identify(host: Host, checkout: Checkout, home: string): Promise<Identity> {
  const origin = originOf(checkout.common);
  const { name, keys, path, remotes } = identityOf(host, checkout.main, home, origin);
  const folder = statOf(checkout.common);
  // Tells a repository from an earlier one at the same path.
  const stamp = `${folder?.ino} ${folder?.birthtime?.getTime()}`;
  const known = readCached(host, checkout.top);
  let root = known?.stamp === stamp ? known.keys.root : undefined;
  if (!root) {
    const commit = await rootCommit(host, checkout.common);
    if (commit) root = hashOf("root", commit);
  }
  const identity = { name, keys: root ? { ...keys, root } : keys };
  const cached = { ...identity, stamp };
  // A dry run on a new machine must not create the data folder.
  if (JSON.stringify(cached) !== JSON.stringify(known) && statOf(host.root)) {
    dataFolder(host, "cache/projects");
    writeChecksummed(cachePath(host, checkout.top), cached);
  }
  return { ...identity, path, remotes: [...new Set([...remotes, ...remotesOf(checkout.common)])] };
}

function exists(folder: string): boolean {
  try {
    return statOf(folder) !== null;
  } catch {
    return false;
  }
}

async function locate(
  host: Host,
  cwd: string,
  seenRemote: string | null,
): Promise<Omit<Project, "names">> {
  const home = homeOf(host, cwd);
  if (!cwd.startsWith("/")) {
    return { ...identityOf(host, cwd, home, seenRemote), folder: cwd, home };
  }

  const real = realPathOf(cwd);
  const realHome = home && realPathOf(home);
  const isGone = !exists(real);
  const worktree = worktreeByName(real, realHome);
  /** Steps spell paths as the session did, which may be through a link. */
  const asSpelled = (top: string) => {
    const below = real.slice(top.length);
    return cwd.endsWith(below) ? cwd.slice(0, cwd.length - below.length) || top : top;
  };

  const tops = possibleTops(real, realHome);
  if (worktree && !tops.includes(worktree.main)) {
    tops.splice(tops.indexOf(worktree.top) + 1, 0, worktree.main);
  }
  for (const top of tops) {
    const checkout = checkoutAt(top);
    const known = checkout ? await identify(host, checkout, home) : isGone && readCached(host, top);
    if (!known) continue;
    const folder = worktree && isInside(worktree.main, top) ? worktree.top : top;
    const unread = { path: keyedPath(top, home), remotes: [] };
    const { name, keys, path, remotes } = { ...unread, ...known };
    return { name, keys, path, remotes, folder: asSpelled(folder), home };
  }
  const identity = identityOf(host, worktree?.main ?? real, home, isGone ? seenRemote : null);
  return { ...identity, folder: asSpelled(worktree?.top ?? real), home };
}

function withNames(host: Host, project: Omit<Project, "names">): Project {
  const scrub = makeScrub(readPrivacy(host).scrub);
  const windows = fromWindows(project.path);
  const home = windows && windowsHome(windows);
  const folder = scrub(home ? `~${windows.slice(home.length)}` : project.path);
  const [remote] = project.remotes;
  return { ...project, names: { folder, ...remote && { remote: scrub(remote) } } };
}

/** A session may talk to other repositories too. One that its folder is named after is its own. */
function ownRemote(cwd: string, seen: readonly string[]): string | null {
  const used = seen.filter((url) => !isNewAddress(url));
  const remotes = (used.length > 0 ? used : seen).flatMap((url) => normaliseRemote(url) ?? []);
  const named = remotes.filter((remote) => placeInPath(remote, cwd) >= 0)
    .sort((a, b) => placeInPath(a, cwd) - placeInPath(b, cwd));
  return named[0] ?? remotes[0] ?? null;
}

const located = new WeakMap<Host, Map<string, Promise<Project>>>();

export function locateProject(
  host: Host,
  session: Pick<Session, "cwd" | "remotes">,
): Promise<Project> {
  const cwd = session.cwd.startsWith("/") ? resolveFrom("/", session.cwd) : session.cwd;
  const remote = ownRemote(cwd, session.remotes);
  const projects = located.get(host) ?? new Map<string, Promise<Project>>();
  const key = `${cwd}\0${remote}`;
  const project = projects.get(key) ??
    locate(host, cwd, remote).then((found) => withNames(host, found));
  located.set(host, projects.set(key, project));
  return project;
}
