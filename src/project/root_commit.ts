/** A repository's first commit, which its clones share even when they have no remote. @module */
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";

/** The main line comes first, since the checked-out branch may be an orphan such as `gh-pages`. */
const TIPS = ["refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "HEAD"];
const TIME_LIMIT_MS = 10_000;
const MOST_COMMITS = 20_000;

/** Throws when there is no git to run. */
async function askGit(host: Host, gitFolder: string, tip: string): Promise<string | null> {
  const options = ["--git-dir", gitFolder, "--no-replace-objects"];
  const child = new Deno.Command("git", {
    args: [...options, "rev-list", "--first-parent", "--max-parents=0", tip, "--"],
    cwd: "/",
    clearEnv: true,
    env: { PATH: host.env.PATH ?? "", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" },
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const timer = setTimeout(() => child.kill("SIGKILL"), TIME_LIMIT_MS);
  const { stdout } = await child.output().finally(() => clearTimeout(timer));
  return /^[0-9a-f]{40,64}/.exec(new TextDecoder().decode(stdout))?.[0] ?? null;
}

async function walkBack(gitdir: string, tip: string): Promise<string | null> {
  const { readCommit, resolveRef } = await import("isomorphic-git");
  const repository = { fs: (await import("node:fs")).default, gitdir, cache: {} };
  const deadline = Date.now() + TIME_LIMIT_MS;
  let oid = await resolveRef({ ...repository, ref: tip });
  for (let count = 0; count < MOST_COMMITS && Date.now() < deadline; count++) {
    const [parent] = (await readCommit({ ...repository, oid })).commit.parent;
    if (!parent) return oid;
    oid = parent;
  }
  return null;
}

/** `null` for an empty repository, a shallow clone, or a history too long to walk without git. */
export async function rootCommit(host: Host, gitFolder: string): Promise<string | null> {
  if (statOf(`${gitFolder}/shallow`)) return null;
  for (const tip of TIPS) {
    try {
      const root = await askGit(host, gitFolder, tip);
      if (root) return root;
    } catch {
      const root = await walkBack(gitFolder, tip).catch(() => undefined);
      if (root !== undefined) return root;
    }
  }
  return null;
}
