/** Weighs the clues of two projects: are they surely one repository, or only likely? @module */
import { CLUE_KINDS, type ClueKind, readClues } from "../../session/clues.ts";
import type { ProjectKeys } from "../../session/run.ts";
import { groupBy } from "../../text/collections.ts";

/** All that the runs of one project say about it. `origin` has its `remote` keys. */
export type Evidence = Record<ClueKind | "named" | "origin" | "root", Set<string>> & {
  /** Runs of format 1 have no clues, and projects made of them alone stay as they were. */
  hasClues: boolean;
};

const KINDS = [...CLUE_KINDS, "named", "origin", "root"] as const;

/**
 * How many files two projects worked on alike, and what share that is of the one with fewer.
 * Scaffolds give unrelated repositories some of the same files, but seldom many that are in use.
 */
const MANY_FILES = { count: 20, share: 1 / 2 };
const SEVERAL_FILES = { count: 10, share: 1 / 5 };
const SOME_FILES = { count: 3, share: 1 / 2 };

export function noEvidence(): Evidence {
  const sets = Object.fromEntries(KINDS.map((kind) => [kind, new Set<string>()]));
  return { ...sets, hasClues: false } as Evidence;
}

export function addKeys(evidence: Evidence, { named, remote, root, path }: ProjectKeys): void {
  if (named) evidence.named.add(named);
  if (remote) evidence.origin.add(remote);
  if (root) evidence.root.add(root);
  if (path) evidence.path.add(path);
}

export function addClues(evidence: Evidence, clues: string): void {
  evidence.hasClues = true;
  for (const [kind, hash] of readClues(clues)) evidence[kind].add(hash);
}

export function addEvidence(evidence: Evidence, more: Evidence): void {
  evidence.hasClues ||= more.hasClues;
  for (const kind of KINDS) for (const hash of more[kind]) evidence[kind].add(hash);
}

function shared(a: Set<string>, b: Set<string>): number {
  if (a.size > b.size) return shared(b, a);
  let count = 0;
  for (const hash of a) if (b.has(hash)) count++;
  return count;
}

export interface Likeness {
  isSure: boolean;
  /** For people, as in "They have the same name." */
  why: string;
}

/**
 * `null` when nothing suggests that they are one. `isSoleOwner` tells whether no other project
 * names that folder as its worktree, since a name such as `../fix` is used again and again.
 */
export function likenessOf(
  a: Evidence,
  b: Evidence,
  isSoleOwner: (folder: string) => boolean,
): Likeness | null {
  type Kind = typeof KINDS[number];
  const both = (kind: Kind): number => shared(a[kind], b[kind]);
  const across = (one: Kind, other: Kind): boolean =>
    shared(a[one], b[other]) + shared(b[one], a[other]) > 0;
  const differ = (kind: Kind): boolean => a[kind].size > 0 && b[kind].size > 0 && !both(kind);
  if (differ("named") || (differ("root") && !both("origin"))) return null;

  const [commits, files] = [both("commit"), both("file")];
  const fewest = Math.min(a.file.size, b.file.size);
  const [hasSomeFiles, hasSeveralFiles, hasManyFiles] = [SOME_FILES, SEVERAL_FILES, MANY_FILES]
    .map(({ count, share }) => files >= count && files >= fewest * share);
  // Seven digits of one hash can be the same by chance.
  const hasHistory = commits >= 2 || both("root") > 0;
  const [hasFolder, hasName] = [both("path") > 0, both("name") > 0];
  const listsOther = across("remote", "origin");
  const isWorktree = across("worktreeOf", "name");
  const ownedFolders = [[a, b], [b, a]]
    .flatMap(([owner, other]) => [...other.path].filter((path) => owner.part.has(path)));

  const isSameRemote = across("same", "origin") || across("same", "slug") || both("same") > 0;
  const hasOneSign = hasFolder || hasHistory || hasManyFiles || ownedFolders.some(isSoleOwner) ||
    (isWorktree && hasSomeFiles) || (commits > 0 && isWorktree);
  const hasTwoSigns =
    (hasHistory && (hasFolder || hasName || listsOther || ownedFolders.length > 0)) ||
    (commits > 0 && (hasFolder || hasSeveralFiles)) ||
    (hasFolder && (listsOther || hasSeveralFiles)) || (hasName && hasManyFiles);
  // Remotes that differ are a rename or a fork only where two signs say so.
  const sure = (a.hasClues || b.hasClues) &&
    (isSameRemote || (differ("origin") ? hasTwoSigns : hasOneSign || hasTwoSigns));
  const looksUnrelated = fewest >= MANY_FILES.count && files * 20 < fewest;
  const reasons: [boolean, string][] = [
    [hasHistory, "They share commits."],
    [ownedFolders.length > 0, "One names the other's folder as a part of it."],
    [hasFolder && !looksUnrelated, "They were worked on in the same folder."],
    [hasSomeFiles || hasSeveralFiles, `The same ${files} files were worked on in both.`],
    [isWorktree && !looksUnrelated, "One is a worktree that is named after the other."],
    [hasName && !looksUnrelated, "They have the same name."],
  ];
  const why = reasons.find(([holds]) => holds)?.[1];
  return sure || why ? { isSure: sure, why: why ?? "" } : null;
}

/** A hash that more projects than this have in common pairs each with the first few alone. */
const MOST_PARTNERS = 20;

/** The pairs that have any hash in common, so that not every project meets every other. */
export function pairsAmong(all: ReadonlyMap<string, Evidence>): [string, string][] {
  const holders = new Map<string, string[]>();
  const partners = new Map<string, Set<string>>();
  for (const id of [...all.keys()].sort()) {
    const own = new Set<string>();
    for (const hash of KINDS.flatMap((kind) => [...all.get(id)![kind]])) {
      const earlier = holders.get(hash) ?? [];
      for (const other of earlier) if (other !== id) own.add(other);
      if (earlier.length < MOST_PARTNERS && earlier.at(-1) !== id) earlier.push(id);
      holders.set(hash, earlier);
    }
    partners.set(id, own);
  }
  return [...partners].flatMap(([id, own]) =>
    [...own].sort().map((other): [string, string] => [other, id])
  );
}

export function soleOwners(all: Iterable<Evidence>): (folder: string) => boolean {
  const owners = groupBy([...all].flatMap(({ part }) => [...part]), (folder) => folder);
  return (folder) => owners.get(folder)?.length === 1;
}
