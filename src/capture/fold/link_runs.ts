/**
 * Matches runs within their projects, and works out which candidates they join and unite. A run
 * joins a group when it matches one of its runs and resembles most of them, and two groups unite in
 * the same way. So one run that resembles two jobs never makes them one.
 *
 * @module
 */
import type { Engine, RunToMatch } from "../../detect/engine.ts";
import { resemble } from "../../detect/match/compare.ts";
import { contradict } from "../../detect/match/guards.ts";
import { LARGE } from "../../ledger/cache/scope.ts";
import { isTouched, type State } from "../../ledger/derive/state.ts";
import { type Intent, ofKind } from "../../ledger/records/decision.ts";
import { byTime, type RunHead } from "../../ledger/records/run_head.ts";
import type { Work } from "../../session/run.ts";
import { groupBy } from "../../text/collections.ts";
import { hashOf } from "../../text/hash.ts";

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

interface Group {
  /** The stored candidates that it is made of. None when all its runs are new. */
  ids: string[];
  /** The oldest runs, which stand for it. A new run is compared with no others. */
  sample: RunHead[];
  /** A person merged unlike runs into it, so to match one of them is enough. */
  isMixed: boolean;
  /** The group that it has become a part of. */
  into?: Group;
}

/** Each time that so many more runs have left their samples, the matcher is made without them. */
const MOST_LAPSED = 100;

function leaderOf(group: Group): Group {
  return group.into ? leaderOf(group.into) : group;
}

/** Each stored run's group, by the run's id. Takes the runs oldest first. */
function storedGroups({ state, groupOf }: Linking, runs: readonly RunHead[]): Map<string, Group> {
  const mixed = new Set(
    ofKind(state.decisions, "merge").filter(({ by }) => by === "person")
      .map(({ candidates }) => state.groups.leader(candidates[0])),
  );
  const groups = new Map<string, Group>();
  for (const [id, own] of groupBy(runs, groupOf)) {
    if (id === undefined) continue;
    const isMixed = mixed.has(id);
    const group = { ids: [id], sample: isMixed ? own : own.slice(0, LARGE.sample), isMixed };
    for (const run of own) groups.set(run.id, group);
  }
  return groups;
}

/** False for candidates that a person split apart, or gave different statuses. */
function mayMerge({ groups, candidates }: State, a: string, b: string): boolean {
  const [first, second] = [candidates.get(a), candidates.get(b)];
  const opposed = first?.decided?.by === "person" && second?.decided?.by === "person" &&
    first.status !== second.status;
  return !opposed && first?.status !== "split" && second?.status !== "split" &&
    !groups.keptApart(a, b);
}

function mayUnite(state: State, one: Group, other: Group): boolean {
  return one.ids.every((a) => other.ids.every((b) => mayMerge(state, a, b))) &&
    (one.isMixed || other.isMixed ||
      !one.sample.some((a) => other.sample.some((b) => contradict(a.profile, b.profile))));
}

/** Gives the runs that are in the sample of neither any more. */
function unite(group: Group, into: Group): RunHead[] {
  group.into = into;
  into.ids.push(...group.ids);
  into.isMixed ||= group.isMixed;
  into.sample = [...into.sample, ...group.sample].sort(byTime);
  return into.isMixed ? [] : into.sample.splice(LARGE.sample);
}

/** A run gives its own id to a new candidate, unless it left that id to a person's decision. */
function newId({ candidates, groups }: State, { id }: RunHead): string {
  const taken = candidates.get(groups.leader(id));
  return taken && isTouched(taken) ? hashOf("grown", id) : id;
}

async function linkProject(
  linking: Linking,
  engine: Engine,
  runs: readonly RunHead[],
  { joins, merges }: Links,
): Promise<void> {
  const { state } = linking;
  const toMatch = (run: RunHead): RunToMatch => (
    { id: run.id, profile: run.profile, load: () => linking.load(run) }
  );
  const matched = new Set<string>();
  const areAlike = (one: Group, other: Group): boolean => {
    const alike = one.sample.flatMap((a) =>
      other.sample.filter((b) => matched.has(`${a.id} ${b.id}`) || resemble(a.profile, b.profile))
    );
    return alike.length * 2 > one.sample.length * other.sample.length;
  };

  const unmatched = runs.filter((run) => linking.unmatched.has(run));
  if (unmatched.length === 0) return;
  const groups = storedGroups(linking, runs);
  const samples = new Set([...new Set(groups.values())].flatMap(({ sample }) => sample));
  let [matcher, lapsed] = [engine.matcher([...samples].map(toMatch)), 0];
  const whys = new Map<string, string>();
  for (const run of unmatched) {
    const isNew = !groups.has(run.id);
    if (isNew) groups.set(run.id, { ids: [], sample: [run], isMixed: false });
    const matches = await matcher.find(toMatch(run));
    for (const { id } of matches) matched.add(`${run.id} ${id}`).add(`${id} ${run.id}`);
    for (const [{ id, why }] of groupBy(matches, ({ id }) => leaderOf(groups.get(id)!)).values()) {
      const [own, other] = [run.id, id].map((each) => leaderOf(groups.get(each)!));
      if (own === other || !mayUnite(state, own, other)) continue;
      if (!own.isMixed && !other.isMixed && !areAlike(own, other)) continue;
      if (own.ids.length > 0 && other.ids.length > 0) {
        const candidates = [own.ids[0], other.ids[0]].sort();
        merges.push({ kind: "merge", by: "auto", candidates, note: why });
      }
      for (const each of [run.id, id]) if (!whys.has(each)) whys.set(each, why);
      lapsed += unite(own, other).filter((each) => samples.delete(each)).length;
    }
    if (isNew && leaderOf(groups.get(run.id)!).sample.includes(run)) {
      samples.add(run);
      matcher.add(toMatch(run));
    }
    if (lapsed >= MOST_LAPSED) [matcher, lapsed] = [engine.matcher([...samples].map(toMatch)), 0];
  }

  for (const [{ ids }, own] of groupBy(unmatched, ({ id }) => leaderOf(groups.get(id)!))) {
    for (const run of own) {
      const candidate = linking.groupOf(run) ?? ids[0] ?? newId(state, own[0]);
      joins.set(run.id, { candidate, why: candidate === run.id ? "" : whys.get(run.id) ?? "" });
    }
  }
}

export async function linkRuns(linking: Linking, engine: Engine): Promise<Links> {
  const links: Links = { joins: new Map(), merges: [] };
  for (const runs of groupBy(linking.counted, linking.projectOf).values()) {
    await linkProject(linking, engine, runs.sort(byTime), links);
  }
  return links;
}
