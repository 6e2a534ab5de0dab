/** Runs the system's git in the scratch repository, within the time that a sync allows. @module */
import type { Repo } from "../../ledger/git/repo.ts";
import { type GitResult, runGit } from "../../system/git.ts";
import type { Host } from "../../system/host.ts";
import type { Remote } from "./address.ts";
import { RemoteTimeout } from "./transport.ts";

export interface Link {
  host: Host;
  remote: Remote;
  scratch: Repo;
  seconds: number;
}

/** `null` when there is no git to run. */
export async function runGitFor(
  { host, remote, scratch, seconds }: Link,
  args: string[],
  input = "",
): Promise<GitResult | null> {
  const result = await runGit(host, { repo: scratch.dir, args, input, seconds });
  if (result?.timedOut) throw new RemoteTimeout(remote.url, seconds);
  return result;
}
