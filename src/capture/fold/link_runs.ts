/** Matches runs within their projects, and works out which candidates they join and unite. @module */
import type { Engine } from "../../detect/engine.ts";
import type { Grouped } from "../../detect/match/index.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import type { State } from "../../ledger/derive/state.ts";
import { Union } from "../../ledger/derive/union.ts";
import { byTime, type RunHead } from "../../ledger/records/run_head.ts";
import type { Work } from "../../session/run.ts";
import { compareText, groupBy } from "../../text/collections.ts";

export interface Linking {
  /** The ledger before the new runs. */
  state: State;
  /** Every run that counts, the new ones included. */
  counted: RunHead[];
  /** Those that need matching. */
  unmatched: Set<RunHead>;
  projectOf(run: RunHead): string;
  /** The candidate that a run is already in, if it is in one. */
  groupOf(run: RunHead): string | undefined;
  load(run: RunHead): Work;
}

export interface Links {
  /** For each unmatched run, by id. */
  joins: Map<string, { candidate: string; why: string }>;
  merges: Intent[];
}

interface Edge {
  from: RunHead;
  to: RunHead;
  score: number;
  why: string;
}

/** The best match in each group is enough to connect them, and keeps the list short. */
async function findEdges(linking: Linking, engine: Engine): Promise<Edge[]> {
  const known = (run: RunHead, group = linking.groupOf(run)): Grouped => ({
    id: run.id,
    group,
    profile: run.profile,
    load: () => linking.load(run),
  });
  const edges: Edge[] = [];
  for (const runs of groupBy(linking.counted, linking.projectOf).values()) {
    const unmatched = runs.filter((run) => linking.unmatched.has(run)).sort(byTime);
    if (unmatched.length === 0) continue;
    const byId = new Map(runs.map((run) => [run.id, run]));
    const matcher = engine.matcher(
      runs.filter((run) => !linking.unmatched.has(run)).map((run) => known(run)),
    );
    const joined = new Map<string, string>();
    const fresh = new Union();
    for (const from of unmatched) {
      const reached = new Set<string>();
      const matches = await matcher.find(known(from));
      for (const { id, score, why } of matches) {
        const to = byId.get(id)!;
        const group = linking.groupOf(to);
        const key = group ?? `new ${fresh.leader(id)}`;
        if (reached.has(key) || (!group && fresh.leader(id) === fresh.leader(from.id))) continue;
        reached.add(key);
        edges.push({ from, to, score, why });
        if (!group && !linking.groupOf(from)) fresh.join(from.id, id);
      }
      // A new run will be where its best match is, so later runs need only one of the two.
      const best = matches[0] && byId.get(matches[0].id)!;
      const group = linking.groupOf(from) ??
        (best ? linking.groupOf(best) ?? joined.get(best.id)! : `new ${from.id}`);
      joined.set(from.id, group);
      matcher.add(known(from, group));
    }
  }
  return edges.sort((a, b) =>
    b.score - a.score || compareText(a.from.id, b.from.id) || compareText(a.to.id, b.to.id)
  );
}

/** False for candidates that a person split apart, or gave different statuses. */
function mayMerge({ groups, candidates }: State, a: string, b: string): boolean {
  const [first, second] = [candidates.get(a), candidates.get(b)];
  const opposed = first?.decided?.by === "person" && second?.decided?.by === "person" &&
    first.status !== second.status;
  return !opposed && first?.status !== "split" && second?.status !== "split" &&
    !groups.keptApart(a, b);
}

export async function linkRuns(linking: Linking, engine: Engine): Promise<Links> {
  const union = new Union();
  const nodeOf = (run: RunHead): string => linking.groupOf(run) ?? `new ${run.id}`;
  const held = new Map<string, string[]>();
  const groupsAt = (node: string): string[] =>
    held.get(union.leader(node)) ?? (node.startsWith("new ") ? [] : [node]);
  const whys = new Map<string, string>();
  const merges: Intent[] = [];

  for (const { from, to, why } of await findEdges(linking, engine)) {
    const [a, b] = [nodeOf(from), nodeOf(to)];
    const [ours, theirs] = [groupsAt(a), groupsAt(b)];
    if (union.leader(a) === union.leader(b)) continue;
    if (!ours.every((x) => theirs.every((y) => mayMerge(linking.state, x, y)))) continue;
    if (ours.length > 0 && theirs.length > 0) {
      merges.push({
        kind: "merge",
        by: "auto",
        candidates: [ours[0], theirs[0]].sort(),
        note: why,
      });
    }
    union.join(a, b);
    held.set(union.leader(a), [...ours, ...theirs]);
    if (!whys.has(from.id)) whys.set(from.id, why);
    if (!whys.has(to.id) && !linking.groupOf(to)) whys.set(to.id, why);
  }

  const joins: Links["joins"] = new Map();
  const oldestFirst = [...linking.unmatched].sort(byTime);
  for (const runs of groupBy(oldestFirst, (run) => union.leader(nodeOf(run))).values()) {
    for (const run of runs) {
      const candidate = linking.groupOf(run) ?? groupsAt(nodeOf(run))[0] ?? runs[0].id;
      joins.set(run.id, { candidate, why: candidate === run.id ? "" : whys.get(run.id) ?? "" });
    }
  }
  return { joins, merges };
}
