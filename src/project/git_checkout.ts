/** Finds a folder's repository from the files in `.git`. No library, since the hook uses it. @module */
import { readUtf8, statOf } from "../system/files.ts";

export interface Checkout {
  /** The top of the working tree that holds the folder. */
  top: string;
  /** The top of the main checkout, which differs from `top` in a linked worktree. */
  main: string;
  /** The git folder that all the worktrees share. */
  common: string;
}

/** The names in a path, with `.` and `..` worked out. */
export function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") segments.pop();
    else if (name !== "" && name !== ".") segments.push(name);
  }
  return segments;
}

export function resolveFrom(folder: string, path: string): string {
  return `/${segmentsOf(path.startsWith("/") ? path : `${folder}/${path}`).join("/")}`;
}

/** The folder and those above it, nearest first, without `/`. */
export function foldersUp(folder: string): string[] {
  const segments = segmentsOf(folder).slice(0, 64);
  return segments.map((_, index) => `/${segments.slice(0, segments.length - index).join("/")}`);
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** The path with the links resolved in as much of it as exists. */
export function realPathOf(path: string): string {
  const clean = resolveFrom("/", path);
  for (const folder of foldersUp(clean)) {
    try {
      return resolveFrom("/", Deno.realPathSync(folder) + clean.slice(folder.length));
    } catch {
      // Gone or closed to us: try the folder above.
    }
  }
  return clean;
}

/** The checkout whose top is this very folder. */
export function checkoutAt(top: string): Checkout | null {
  try {
    const entry = statOf(`${top}/.git`);
    if (!entry) return null;
    const pointer = entry.isFile && /^gitdir: (.+)/.exec(readUtf8(`${top}/.git`) ?? "")?.[1];
    const own = resolveFrom(top, pointer ? pointer.trim() : ".git");
    if (!statOf(`${own}/HEAD`)) return null;
    const shared = readUtf8(`${own}/commondir`)?.trim();
    if (!shared) return { top, main: top, common: own };
    const common = resolveFrom(own, shared);
    return { top, main: common.replace(/\/?\.git$|\/\.bare$/, ""), common };
  } catch {
    return null;
  }
}

/** The folder and those above it that may be its project: a repository at home holds dotfiles. */
export function possibleTops(folder: string, home: string): string[] {
  return foldersUp(folder).filter((top) => top === folder || !isInside(home, top));
}

export function findCheckout(folder: string, home: string): Checkout | null {
  for (const top of possibleTops(folder, home)) {
    const checkout = checkoutAt(top);
    if (checkout) return checkout;
  }
  return null;
}

const WORKTREE_FOLDER = /^(.+?)(?:\/\.(?:claude\/|git\/)?worktrees?|[.-]worktrees)\/[^/]+/;

/** What a path alone says, as in `shop/.worktrees/fix` or `shop.worktrees/fix`. */
export function worktreeByName(folder: string, home: string): Omit<Checkout, "common"> | null {
  const found = WORKTREE_FOLDER.exec(folder);
  if (!found || found[1].endsWith("/") || isInside(home, found[1])) return null;
  // A tool's own folder, such as `.claude-worktrees`, holds the worktrees of every repository.
  if (/\/\.[^/]+$/.test(found[1]) && folder[found[1].length] !== "/") return null;
  // A worktree named after a branch such as `ana/fix-login` lies two folders deep.
  const slug = /^\/[^/]*/.exec(folder.slice(found[0].length))?.[0] ?? "";
  return { top: /[-\d]/.test(slug) ? found[0] + slug : found[0], main: found[1] };
}
