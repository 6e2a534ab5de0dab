/** Writes into a shell step the folder that it ran in, when that is not the session's. @module */
import { CAPS, keepHead } from "../../session/scrub/excerpt.ts";
import type { Scrub, Step } from "../../session/types.ts";

const PREFIX = /^cd (?:'[^']*'|\\'|[^\s'])+ && /;

export function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** With forward slashes, an upper-case drive, and no `.` part or final slash. */
function plain(folder: string): string {
  const path = /^[a-z]:|^\.\\/i.test(folder) ? folder.replaceAll("\\", "/") : folder;
  return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/(?<=^|\/)\.(?:\/|$)/g, "").replace(/(?<=.)\/$/, "");
}

/** Puts `cd FOLDER && ` first. A folder inside `start`, the session's own, is named from there. */
export function inFolder(step: Step, folder: string, start: string, scrub: Scrub): Step {
  const [path, top] = [plain(folder), plain(start)];
  if (step.kind !== "shell" || !path || path === top || /^cd ['"]?[/~]/.test(step.text)) {
    return step;
  }
  const name = top && path.startsWith(`${top}/`) ? path.slice(top.length + 1) : path;
  const word = quoted(keepHead(name.replace(/^-/, "./-"), CAPS.label, scrub));
  return { ...step, text: `cd ${word} && ${step.text}` };
}

/**
 * For an agent whose shell stays where an earlier `cd` left it. It may note the folder before the
 * call or after, so a line with a `cd` of its own is left alone. A session that moved to a worktree
 * or to another project has a new top folder, which is no part of the command.
 */
export function inShellFolder(step: Step, folder: string, start: string, scrub: Scrub): Step {
  const [path, top] = [plain(folder), plain(start)];
  if (!top || !path.startsWith(`${top}/`) || /(?:^|[\s;&(])(?:cd|pushd|popd)\b/.test(step.text)) {
    return step;
  }
  const below = path.slice(top.length + 1).replace(/^(?:.*\/)?\.?worktrees\/.*/, "");
  return inFolder(step, below, "", scrub);
}

/** A step's text without its folder, since a hook may not be told of that. */
export function withoutFolder(text: string): string {
  return text.replace(PREFIX, "");
}
