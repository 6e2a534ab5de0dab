/** SSH and local remotes, through the system's git, which knows the user's keys and hosts. @module */
import { shellQuote } from "../../text/shell_quote.ts";
import { UserError } from "../../system/errors.ts";
import { removeIfThere } from "../../system/files.ts";
import { otherHash, plainWords, refusedPush } from "./refusal.ts";
import { type Link, runGitFor } from "./run_git.ts";
import type { Branches, Transport } from "./transport.ts";

/** Git's words for a failure, and what to do about it. */
const FIXES: readonly [RegExp, string][] = [
  [/Host key verification failed/, "connect once with ssh to check and accept the host's key"],
  [
    /Permission denied \(/,
    "check that the server knows your SSH key and that `ssh-add -l` lists it",
  ],
  [
    /does not appear to be a git repo|not found/i,
    "check the address, or make the repository with `git init --bare`",
  ],
  [
    /denied|not allowed|read.only|unable to (?:create|write)/i,
    "check that you may push to that branch",
  ],
];
const NOISE =
  /^(?:hint:|To |Please make sure|and the repository|fatal: Could not read from|Warning:|error: failed to push)/;

function explain({ remote: { url }, host }: Link, output: string): UserError {
  const said = output.split("\n").filter((line) => !NOISE.test(line)).join("\n");
  if (/does not support this repository's hash algorithm/.test(output)) return otherHash(url);
  if (/^ ! \[remote rejected\]/m.test(output)) {
    return refusedPush(url, said.replace(/^ ! \[remote rejected\].*?\((.*)\)$/m, "$1"));
  }
  // Git names the ref of every other failed push, or says what is fatal.
  if (/^error: failed to push/m.test(output) && !/^(?: ! \[|fatal: the remote end)/m.test(output)) {
    const words = plainWords(said);
    return new UserError(
      `Your git's pre-push hook refused the push${words && ` (${words})`}; to leave the ledger ` +
        `out of your hooks, run \`git -C ${
          shellQuote(`${host.root}/ledger`)
        } config core.hooksPath /dev/null\`.`,
    );
  }
  const fix = FIXES.find(([words]) => words.test(output))?.[1] ??
    "check the connection and run `skill-ledger sync` again";
  return new UserError(`Cannot sync with ${url} (${plainWords(said)}); ${fix}.`);
}

async function git(link: Link, ...args: string[]): Promise<string> {
  const { url } = link.remote;
  const result = await runGitFor(link, args);
  if (!result) {
    throw new UserError(
      `Syncing with ${url} needs git, and there is none on the PATH; install it, or use an ` +
        "https:// remote, which needs none.",
    );
  }
  if (result.success) return result.stdout;
  throw explain(link, `${result.stdout}\n${result.stderr}`);
}

/** Only a clone is told the name of an empty repository's default branch. */
async function unbornHead(link: Link): Promise<string | undefined> {
  const probe = `${link.scratch.dir}/probe`;
  removeIfThere(probe);
  const args = ["-c", "init.defaultBranch=main", "clone", "--bare", "--", link.remote.url, probe];
  await runGitFor(link, args);
  const head = await runGitFor(link, [`--git-dir=${probe}`, "symbolic-ref", "HEAD"]);
  return /^refs\/heads\/(.*)/.exec(head?.stdout ?? "")?.[1];
}

export function systemGit(link: Link): Transport {
  const { url } = link.remote;
  return {
    async list(): Promise<Branches> {
      const listing = await git(link, "ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*");
      if (/^[0-9a-f]{64}\t/m.test(listing)) throw otherHash(url);
      const rows = [...listing.matchAll(/^([0-9a-f]{40})\trefs\/heads\/(.*)$/gm)];
      const head = /^ref: refs\/heads\/(.*)\tHEAD$/m.exec(listing)?.[1];
      const tips = new Map(rows.map(([, oid, name]) => [name, oid]));
      return { tips, head: head ?? (tips.size === 0 ? await unbornHead(link) : undefined) };
    },
    async fetch(branch: string): Promise<string> {
      const quiet = ["-c", "gc.auto=0", "-c", "maintenance.auto=false"];
      const flags = ["--quiet", "--no-tags", "--no-recurse-submodules"];
      await git(link, ...quiet, "fetch", ...flags, "--", url, `+refs/heads/${branch}:refs/fetched`);
      return (await git(link, "rev-parse", "refs/fetched")).trim();
    },
    async push(commit: string, branch: string): Promise<void> {
      await git(link, "push", "--quiet", "--", url, `${commit}:refs/heads/${branch}`);
    },
  };
}
