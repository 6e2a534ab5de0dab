/** What the path and the remotes of a checkout say about its repository. @module */
import { clueOf, shortClueOf } from "../session/clues.ts";
import { isNewAddress } from "../session/remotes.ts";
import { hashOf } from "../text/hash.ts";
import { isInside, segmentsOf, worktreeByName } from "./git_checkout.ts";
import { homeAround, keyedPath, type Project } from "./locate.ts";
import { normaliseRemote } from "./remote.ts";
import { pathFrom } from "./step_folders.ts";
import { fromWindows, windowsHome } from "./windows_path.ts";

/** As in `shop__worktrees/fix` or `shop-wt/fix`. */
const BESIDE_MAIN = /^(.*\/(?!\.)[^/]*[^/._-])[._-]{1,2}(?:worktrees?|wt)\/[^/]+/;
/** Where a tool keeps the worktrees of all repositories, as in `.cursor/worktrees/shop/fix`. */
const KEPT_BY_TOOL = /^(.*?\/(?:[^/]*worktrees|conductor\/workspaces)\/([^/]+))\/([^/]+)/;
/** A hidden folder is the tool's own. In any other, a person may lay things out differently. */
const OWN_LAYOUT = /\/(?:\.[^/]+(?:\/worktrees)?|conductor\/workspaces)\/[^/]+$/;

/** The hash by which a clue names a folder from `pathFrom`. */
export function folderHash(folder: string, home: string): string {
  const itsHome = isInside(folder, home) ? home : homeAround(folder) ?? home;
  return hashOf("path", fromWindows(folder)?.toLowerCase() ?? keyedPath(folder, itsHome));
}

export function folderClues({ path, home }: Pick<Project, "path" | "home">): string[] {
  const spelled = pathFrom("/", path, home);
  const worktree = worktreeByName(spelled, windowsHome(spelled) ?? home);
  const folder = worktree?.main ?? BESIDE_MAIN.exec(spelled)?.[1] ?? spelled;
  const [, parent, upper, lower] = KEPT_BY_TOOL.exec(folder) ?? [];
  const paths = [folder, ...parent && OWN_LAYOUT.test(parent) ? [parent] : []];
  return [
    ...paths.map((each) => folderHash(each, home)).filter((hash) => hash !== hashOf("path", path))
      .map((hash) => clueOf("path", hash)),
    // Tools differ in which of the two folders they name after the repository.
    ...parent ? [upper, lower].map((name) => shortClueOf("worktreeOf", name.toLowerCase())) : [],
    ...parent ? [] : segmentsOf(folder.toLowerCase()).slice(-1).map((n) => shortClueOf("name", n)),
  ];
}

function nameOf(remote: string): string {
  return remote.slice(remote.lastIndexOf("/") + 1);
}

function slugHash(remote: string): string {
  return hashOf("slug", remote.split("/").slice(1).slice(-2).join("/"));
}

/** A proxy on the same machine, or a name from the person's SSH settings: `github.com-work`. */
const STAND_IN_HOST = /^(?:127\.0\.0\.1|[^./]+|[^/]+\.[a-z]+[-_][^./]+)\//;

/**
 * `own` are the remotes that the checkout is known to have had, the main one first, and `used` all
 * that the session used. One of the main one's name is a fork or a mirror of it.
 */
export function remoteClues(own: readonly string[], used: readonly string[]): string[] {
  const normal = (urls: readonly string[]): string[] =>
    urls.flatMap((url) => normaliseRemote(url) ?? []);
  const [main] = own;
  if (!main) return [];
  const moved = normal(used.filter(isNewAddress));
  const others = [...new Set([...own, ...normal(used)])].filter((remote) => remote !== main);
  const isNamesake = (remote: string): boolean => nameOf(remote) === nameOf(main);
  // With several repositories in play, a redirect may be about any of them.
  const isAlone = others.every((each) => moved.includes(each) || isNamesake(each));
  const same = others.filter((each) => isNamesake(each) || (isAlone && moved.includes(each)));
  const beside = others.filter((each) => !same.includes(each) && own.includes(each));
  return [
    ...same.map((remote) => clueOf("same", hashOf("remote", remote))),
    ...beside.map((remote) => clueOf("remote", hashOf("remote", remote))),
    clueOf(STAND_IN_HOST.test(main) ? "same" : "slug", slugHash(main)),
    shortClueOf("name", nameOf(main)),
  ];
}
