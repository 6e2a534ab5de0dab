/** Runs the system's git with a time limit, and with no way to ask for a password. @module */
import type { Host } from "../../system/host.ts";
import type { Repo } from "../../ledger/git/repo.ts";
import type { Remote } from "./address.ts";
import { within } from "./transport.ts";
import { readText } from "../../system/text_file.ts";

export interface Link {
  host: Host;
  remote: Remote;
  scratch: Repo;
  seconds: number;
}

/** Set when a git hook runs us, and about another repository. */
const ANOTHER_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_\w+)$/;

/** Git does not end the ssh that it started. Only Linux lists a process's children in a file. */
function endWithChildren(pid: number): void {
  try {
    const children = readText(`/proc/${pid}/task/${pid}/children`)?.match(/\d+/g) ?? [];
    Deno.kill(pid, "SIGTERM");
    children.map(Number).forEach(endWithChildren);
  } catch { /* it has just ended by itself */ }
}

/** `null` when there is no git to run. */
export async function runGit(
  { host, remote, scratch, seconds }: Link,
  args: string[],
  input = "",
): Promise<{ success: boolean; stdout: string; stderr: string } | null> {
  const kept = Object.entries(host.env).filter(([name, value]) =>
    value !== undefined && !ANOTHER_REPOSITORY.test(name)
  );
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command("git", {
      args: [`--git-dir=${scratch.git.gitdir}`, ...args],
      cwd: scratch.dir,
      clearEnv: true,
      env: { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    throw error;
  }
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ success, stdout, stderr }] = await within(
    { seconds, url: remote.url },
    Promise.all([child.output(), fed]),
    () => endWithChildren(child.pid),
  );
  const decoder = new TextDecoder();
  return { success, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}
