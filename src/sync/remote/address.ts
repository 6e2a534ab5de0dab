/** The remote's address. It is kept in git's own config, so that plain git uses it too. @module */
import { fromFileUrl, resolve } from "@std/path";
import git from "isomorphic-git";
import { UsageError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { storedTip } from "../../ledger/git/branch.ts";
import { replaceLocked } from "../../ledger/git/locks.ts";
import type { Repo } from "../../ledger/git/repo.ts";
import { readText } from "../../system/text_file.ts";

export interface Login {
  username?: string;
  password?: string;
}

export interface Remote {
  /** Fit to store and print. */
  url: string;
  kind: "http" | "ssh" | "path";
  /** What the address held before its `@`. */
  login?: Login;
}

const FORMS = "use https://HOST/PATH, USER@HOST:PATH, ssh://HOST/PATH or a folder";
/** No password before the host, and no host that ssh could take for an option. */
const SSH_URL = /^ssh:\/\/(?:\w[^/:@]*@)?[\w[][^/@]*\//;
const SSH_SHORT = /^(?:\w[^/:@]*@)?\w[^/:@]*:(?!\/\/|:)[^@]*$/;

function webRemote(address: string): Remote {
  const url = new URL(address);
  if (url.search || url.hash) throw new Error("a query");
  const [username, password] = [url.username, url.password].map(decodeURIComponent);
  const login = username || password ? { username, password } : undefined;
  return { kind: "http", url: url.origin + url.pathname.replace(/\/$/, ""), login };
}

/** Errors never quote the address, which may hold a token. */
export function parseRemote(given: string, { cwd, home }: Pick<Host, "cwd" | "home">): Remote {
  const address = given.trim();
  try {
    if (/^https?:\/\//i.test(address)) return webRemote(address);
    if (address.startsWith("file://")) return { kind: "path", url: fromFileUrl(address) };
  } catch {
    throw new UsageError(`The remote's address cannot be read; ${FORMS}.`);
  }
  if (!/^-|\p{Cc}/u.test(address)) {
    if (SSH_URL.test(address) || SSH_SHORT.test(address)) return { kind: "ssh", url: address };
    if (address !== "" && !/^[^/]*:/.test(address)) {
      return { kind: "path", url: resolve(cwd, address.replace(/^~(?=\/)/, () => home)) };
    }
  }
  throw new UsageError(`The remote's address is of no known form; ${FORMS}.`);
}

/** A branch's name comes from the remote, and becomes a path in `.git`. */
export function isBranchName(name: string): boolean {
  return name.split("/").every((part) => /^[^.-]/.test(part) && !/\.(?:lock)?$/.test(part)) &&
    !/\.\.|@\{|[\p{Cc} ~^:?*[\\]/u.test(name);
}

export interface Saved {
  remote: Remote;
  /** The remote's branch. */
  branch?: string;
  /** Its commit when it was last seen. */
  tip: string | null;
}

function localBranch(repo: Repo): string {
  return /^ref: refs\/heads\/(.*)/.exec(readText(repo.path("HEAD")) ?? "")?.[1] ?? "main";
}

function trackingRef(branch: string): string {
  return `refs/remotes/origin/${branch}`;
}

export async function savedRemote(repo: Repo, host: Host): Promise<Saved | null> {
  if (!repo.exists) return null;
  const setting = (path: string): Promise<string | undefined> =>
    git.getConfig({ ...repo.git, path });
  const url = await setting("remote.origin.url");
  if (!url) return null;
  const branch = (await setting(`branch.${localBranch(repo)}.merge`))?.replace("refs/heads/", "");
  const tip = branch && storedTip(repo, trackingRef(branch)) || null;
  return { remote: parseRemote(url, { cwd: repo.dir, home: host.home }), branch, tip };
}

/** Call it under the ledger's lock. `tip` is a commit that the ledger has in full, or `null`. */
export async function saveRemote(repo: Repo, host: Host, now: Required<Saved>): Promise<void> {
  const saved = await savedRemote(repo, host).catch(() => null);
  const local = localBranch(repo);
  const moved = saved?.remote.url !== now.remote.url;
  if (moved || saved.branch !== now.branch) {
    await git.deleteRef({ ...repo.git, ref: trackingRef(now.branch) });
    const values = {
      ...moved && { "remote.origin.url": now.remote.url },
      "remote.origin.fetch": `+refs/heads/*:${trackingRef("*")}`,
      [`branch.${local}.remote`]: "origin",
      [`branch.${local}.merge`]: `refs/heads/${now.branch}`,
      ...local !== now.branch && { "push.default": "upstream" },
    };
    for (const [path, value] of Object.entries(values)) {
      await git.setConfig({ ...repo.git, path, value });
    }
  }
  if (now.tip && now.tip !== storedTip(repo, trackingRef(now.branch))) {
    await replaceLocked(repo, trackingRef(now.branch), `${now.tip}\n`);
  }
}
