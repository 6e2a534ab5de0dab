/** Runs the user's own git, where there is one, with no way to ask at the terminal. @module */
import type { Host } from "./host.ts";
import { findProgram } from "./programs.ts";
import { readText } from "./text_file.ts";

export interface GitCall {
  /** The folder that holds `.git`. */
  repo: string;
  args: string[];
  /** Added to the user's environment. */
  env?: Record<string, string>;
}

export interface GitResult {
  success: boolean;
  stdout: string;
  stderr: string;
  timedOut?: boolean;
}

/** Set when a git hook runs us, and about another repository. */
const ANOTHER_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_\w+)$/;

function optionsFor(host: Host, { repo, args, env }: GitCall): Deno.CommandOptions {
  const kept = Object.entries(host.env).filter(([name, value]) =>
    value !== undefined && !ANOTHER_REPOSITORY.test(name)
  );
  return {
    args: [`--git-dir=${repo}/.git`, ...args],
    clearEnv: true,
    env: { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: "0", LC_ALL: "C", ...env },
    stdout: "piped",
    stderr: "piped",
  };
}

function resultOf({ success, stdout, stderr }: Deno.CommandOutput): GitResult {
  const decoder = new TextDecoder();
  return { success, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Git does not end the ssh that it started. Only Linux lists a process's children in a file. */
function endWithChildren(pid: number): void {
  try {
    const children = readText(`/proc/${pid}/task/${pid}/children`)?.match(/\d+/g) ?? [];
    Deno.kill(pid, "SIGTERM");
    children.map(Number).forEach(endWithChildren);
  } catch { /* it has just ended by itself */ }
}

/** For a question that git answers at once. `null` when there is no git to run. */
export function askGit(host: Host, call: GitCall): GitResult | null {
  try {
    return resultOf(new Deno.Command("git", optionsFor(host, call)).outputSync());
  } catch {
    return null;
  }
}

/** Runs git in the repository's folder, and ends it after `seconds`. `null` without a git. */
export async function runGit(
  host: Host,
  { seconds, input = "", ...call }: GitCall & { seconds: number; input?: string },
): Promise<GitResult | null> {
  if (!findProgram(host, "git")) return null;
  const options = { ...optionsFor(host, call), cwd: call.repo, stdin: "piped" } as const;
  const child = new Deno.Command("git", options).spawn();
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expired = new Promise<GitResult>((resolve) => {
    timer = setTimeout(() => {
      endWithChildren(child.pid);
      resolve({ success: false, stdout: "", stderr: "", timedOut: true });
    }, seconds * 1000);
  });
  const ended = Promise.all([child.output(), fed]).then(([output]) => resultOf(output));
  return await Promise.race([ended, expired]).finally(() => clearTimeout(timer));
}
