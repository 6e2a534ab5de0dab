/** Reads Windows paths on any system. No library, since the hook uses it. @module */
import { segmentsOf } from "./git_checkout.ts";

/** `C:`, or what Git Bash, Cygwin, WSL and editors write for it. */
const DRIVE = /^(?:\/?([a-z]):|(?:\/mnt|\/cygdrive)?\/([a-z]))(?=\/|$)/i;
const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/[^/]+(?=\/)/i;

/**
 * The path in a form that the functions for POSIX paths can read: `C:\Work\` gives `/C:/Work`, and
 * `\\server\share` gives `/server/share`. `null` when it is no Windows path. Case is kept, although
 * Windows ignores it.
 */
export function fromWindows(path: string): string | null {
  const slashed = path.replaceAll("\\", "/").replace(/^\/\/[?.]\/UNC\//i, "//")
    .replace(/^\/\/[?.]\//, "");
  const drive = DRIVE.exec(slashed);
  if (!drive && !/^\/\/[^/]/.test(slashed)) return null;
  const rooted = drive
    ? `${(drive[1] ?? drive[2]).toUpperCase()}:${slashed.slice(drive[0].length)}`
    : slashed.replace(WSL_SHARE, "");
  return `/${segmentsOf(rooted).join("/")}`;
}

/** The user's own folder that holds a path from `fromWindows`. */
export function windowsHome(path: string): string | undefined {
  return /^\/[a-z]:\/Users\/[^/]+/i.exec(path)?.[0];
}
