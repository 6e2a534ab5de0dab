/**
 * What a run saw of its repository, beyond the keys of its project. Clues are hashes, and show that
 * two folders or two remotes are one repository.
 *
 * @module
 */
import { hashOf } from "../text/hash.ts";

/** Each kind, with the letter that starts its clues. The letters are part of the ledger's format. */
const LETTERS = {
  /** A commit that git printed. One that came with its subject, or in full, gives a second clue. */
  commit: "c",
  /** A file that was read or changed, by its path in the repository. */
  file: "f",
  /** Another path for the session's own checkout. */
  path: "p",
  /** A worktree or a subfolder of this repository, or a folder that it was moved to. */
  part: "w",
  /** The remote's `owner/name`, without its host. */
  slug: "o",
  /** A remote, or a slug, that is surely this repository too. */
  same: "m",
  /** Any other remote that its checkout has had. */
  remote: "r",
  /** The name of the folder, or of the remote. */
  name: "n",
  /** The folder is a worktree of some repository of this name. */
  worktreeOf: "t",
} as const;

export type ClueKind = keyof typeof LETTERS;

export const CLUE_KINDS = Object.keys(LETTERS) as ClueKind[];

const KINDS = new Map<string, ClueKind>(CLUE_KINDS.map((kind) => [LETTERS[kind], kind]));

/** `hash` is that of a project key, where the clue names a path or a remote. */
export function clueOf(kind: ClueKind, hash: string): string {
  return LETTERS[kind] + hash;
}

/** Commits and files are many, so their hashes are short. */
export function shortClueOf(kind: ClueKind, text: string): string {
  return clueOf(kind, hashOf(text).slice(0, 10));
}

/** Reads clues that are joined by spaces, and passes over kinds that a later build added. */
export function* readClues(clues: string): Generator<[ClueKind, hash: string]> {
  for (const clue of clues.split(" ")) {
    const kind = KINDS.get(clue[0]);
    if (kind) yield [kind, clue.slice(1)];
  }
}
