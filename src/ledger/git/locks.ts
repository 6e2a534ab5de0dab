/** Takes and waits for git's lock files, and clears those that a killed process left. @module */
import { UserError } from "../../system/errors.ts";
import { entriesOf, removeIfThere, statOf } from "../../system/files.ts";
import type { Repo } from "./repo.ts";
import { readText } from "../../system/text_file.ts";

const WAIT_MS = 3000;

/** Whether a git process is at work in the folder; `null` where there is no way to tell. */
export function gitIsWorkingIn(folder: string): boolean | null {
  const real = Deno.realPathSync(folder);
  const inside = (cwd: string): boolean => cwd === real || cwd.startsWith(`${real}/`);
  if (statOf("/proc/self")) {
    return entriesOf("/proc").filter(({ name }) => /^\d+$/.test(name)).some(({ name }) => {
      try {
        return readText(`/proc/${name}/comm`)?.startsWith("git") &&
          inside(Deno.readLinkSync(`/proc/${name}/cwd`));
      } catch {
        return false;
      }
    });
  }
  try {
    const args = ["-a", "-c", "git", "-d", "cwd", "-Fn"];
    const { stdout } = new Deno.Command("/usr/sbin/lsof", { args }).outputSync();
    return new TextDecoder().decode(stdout).split("\n").some((line) => inside(line.slice(1)));
  } catch {
    return null;
  }
}

/** Returns once the lock file is gone: released by its owner, or cleared because it has none. */
export async function awaitGitLock(repo: Repo, name: string): Promise<void> {
  const path = repo.path(`${name}.lock`);
  for (const start = Date.now(); statOf(path);) {
    if (gitIsWorkingIn(repo.dir) === false) return removeIfThere(path);
    if (Date.now() - start > WAIT_MS) {
      throw new UserError(
        `A git command seems to be at work in the ledger; let it finish, or delete ${path} ` +
          "if none is running.",
      );
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/**
 * Replaces a file the way git does, through its lock file, if `stillValid` under that lock. A ref
 * is flushed first, with the objects that it may name.
 */
export async function replaceLocked(
  repo: Repo,
  name: string,
  content: string | Uint8Array,
  stillValid: () => Promise<void> | void = () => {},
): Promise<void> {
  const [lock, fresh] = [repo.path(`${name}.lock`), repo.path("skill-ledger-tmp/next")];
  if (name.startsWith("refs/")) {
    repo.unflushed.add(fresh, content);
    await repo.unflushed.flush();
  } else repo.write(fresh, content);
  Deno.mkdirSync(lock.slice(0, lock.lastIndexOf("/")), { recursive: true });
  for (;;) {
    await awaitGitLock(repo, name);
    try {
      Deno.openSync(lock, { createNew: true, write: true }).close();
      break;
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
  try {
    await stillValid();
    Deno.renameSync(fresh, repo.path(name));
  } finally {
    removeIfThere(lock);
  }
}
