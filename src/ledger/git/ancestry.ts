/** Finds the common ancestor of two commits, and the commits that only one of them has. @module */
import type { CommitObject } from "isomorphic-git";
import type { Repo } from "./repo.ts";

export interface Relation {
  /** The commits that only each side has, the newest first. */
  ours: Map<string, CommitObject>;
  theirs: Map<string, CommitObject>;
  /** The latest commit that both have. */
  base: string | null;
}

const [OURS, THEIRS, BOTH, BEHIND] = [1, 2, 3, 4];

interface Node {
  oid: string;
  commit: CommitObject;
  marks: number;
}

/**
 * Times only order the walk. A wrong clock can make it longer, or leave a shared commit in a side's
 * list, but one tip that is behind the other is always found to be.
 */
export async function compareHistories(
  repo: Repo,
  ours: string | null,
  theirs: string | null,
): Promise<Relation> {
  const nodes = new Map<string, Node>();
  const queue: Node[] = [];
  const timeOf = (node: Node): number => node.commit.committer.timestamp;
  const mark = async (oid: string, marks: number): Promise<void> => {
    const commit = nodes.get(oid)?.commit ?? await repo.readCommit(oid);
    const node = nodes.get(oid) ?? { oid, commit, marks: 0 };
    if ((node.marks | marks) === node.marks) return;
    node.marks |= marks;
    nodes.set(oid, node);
    queue.splice(queue.findLastIndex((other) => timeOf(other) >= timeOf(node)) + 1, 0, node);
  };
  if (ours) await mark(ours, OURS);
  if (theirs) await mark(theirs, THEIRS);

  let oldest = Infinity;
  while (queue.some((node) => node.marks < BEHIND || timeOf(node) >= oldest)) {
    const node = queue.shift()!;
    if (node.marks < BEHIND) oldest = Math.min(oldest, timeOf(node));
    const marks = node.marks === BOTH ? BOTH | BEHIND : node.marks;
    for (const parent of node.commit.parent) await mark(parent, marks);
  }
  const having = (marks: number): Map<string, CommitObject> =>
    new Map([...nodes.values()].flatMap((n) => n.marks === marks ? [[n.oid, n.commit]] : []));
  const bases = [...having(BOTH).keys()];
  const base = bases.find((oid) => oid === ours || oid === theirs) ?? bases[0] ?? null;
  const only = (tip: string | null, side: number) => tip === base ? new Map() : having(side);
  return { ours: only(ours, OURS), theirs: only(theirs, THEIRS), base };
}
