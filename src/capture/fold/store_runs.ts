/** Puts new runs into the ledger: leaves out what it has, matches the rest, and commits once. @module */
import { BUILTIN } from "../../detect/builtin.ts";
import type { Scope } from "../../ledger/cache/scope.ts";
import type { Engine } from "../../detect/engine.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import { settleOverlaps } from "../../ledger/derive/overlap.ts";
import type { Projects } from "../../ledger/derive/projects.ts";
import type { State } from "../../ledger/derive/state.ts";
import { short } from "../../ledger/format/paths.ts";
import type { FollowUp, Ledger } from "../../ledger/ledger.ts";
import { byStanding, headOf, type RunHead } from "../../ledger/records/run_head.ts";
import type { Run } from "../../session/run.ts";
import { counted as plural } from "../../system/plural.ts";
import { withMarksOfHooks } from "./call_ids.ts";
import { withStoredProjects } from "./stored_projects.ts";
import { decidedCandidateOf, keepDecidedTurns } from "./decided_work.ts";
import { followSplits } from "./split_halves.ts";
import { linkRuns } from "./link_runs.ts";
import { countedBySkillPlusPlus } from "./skill_plus_plus_runs.ts";
import { groupBy } from "../../text/collections.ts";

export interface RunCounts {
  runs: number;
  sightings: number;
}

export interface Assigned {
  runs: Run[];
  /**
   * To commit with the runs: a merge where two candidates now match, the turns that a decided
   * candidate keeps, and a part for each half where a run's candidate was split.
   */
  decisions: Intent[];
}

/** Whether the ledger has this very task, or a better view of all its calls. */
function isKnown(state: State, run: RunHead, withdrawn: Set<string>): boolean {
  if (run.recut > 0) return false;
  const same = state.counted.get(run.id)?.run;
  if (same?.digest === run.digest && (same.source === "transcript" || run.source === "buffer")) {
    return true;
  }
  return withdrawn.has(run.digest) || run.calls.every((call) => {
    const owner = state.owners.get(call);
    return owner !== undefined && byStanding(owner.run, run) <= 0;
  });
}

/** The runs to match again because their projects became one: those of all but the largest. */
export function newlyJoined(runs: readonly RunHead[], before: Projects, now: Projects): RunHead[] {
  return [...groupBy(runs, (run) => now.of(run)).values()].flatMap((together) =>
    [...groupBy(together, (run) => before.of(run)).values()]
      .sort((a, b) => b.length - a.length).slice(1).flat()
  );
}

/** What storing these runs needs of a large ledger. Embeddings may match any run, so they need all. */
export function scopeToStore(engine: Engine, runs: readonly Run[]): Scope | undefined {
  return engine === BUILTIN ? { adding: runs.map((run) => headOf(run, "", "")) } : undefined;
}

/** Gives each new run its candidate, and writes nothing. Throws `NoVerdict`. */
export async function assignCandidates(
  ledger: Ledger,
  engine: Engine,
  offered: Run[],
): Promise<Assigned> {
  const { state } = ledger;
  const isWithdrawn = (run: RunHead): boolean => state.withdrawn.has(run.blob);
  const withdrawn = new Set(state.runs.filter(isWithdrawn).map((run) => run.digest));
  const fresh = new Map<RunHead, Run>();
  const isCounted = countedBySkillPlusPlus(state);
  const digests = new Set<string>();
  for (const run of withMarksOfHooks(state, withStoredProjects(state, offered)).sort(byStanding)) {
    const head = headOf(run, "", "");
    if (state.isForgotten(run) || (run.recut === 0 && isCounted(run)) || digests.has(head.digest)) {
      continue;
    }
    digests.add(head.digest);
    if (!isKnown(state, head, withdrawn)) fresh.set({ ...head, blob: head.digest }, run);
  }
  if (fresh.size === 0) return { runs: [], decisions: [] };

  const all = [...state.runs, ...fresh.keys()];
  const overlaps = settleOverlaps(all.filter((run) => !isWithdrawn(run)));
  const counted = [...overlaps.counted.values()].map(({ run }) => run);
  const projects = ledger.projectsWith(all);
  const rejoined = newlyJoined(counted.filter((run) => !fresh.has(run)), state.projects, projects);
  const { joins, merges } = await linkRuns({
    state,
    counted,
    unmatched: new Set([...counted.filter((run) => fresh.has(run)), ...rejoined]),
    projectOf: (run) => projects.of(run).id,
    load: (run) => fresh.get(run) ?? ledger.readRun(run),
    groupOf(run) {
      if (fresh.has(run)) return decidedCandidateOf(state, run);
      const { counted, groups } = state;
      return counted.has(run.id) ? groups.groupOf(run.id) : groups.leader(run.candidate);
    },
  }, engine);
  const counts = new Set(counted);
  const runs = [...fresh].map(([head, run]) => ({
    ...run,
    ...counts.has(head) && joins.get(run.id),
  }));
  const kept = keepDecidedTurns(
    state,
    overlaps,
    (run) => fresh.has(run) ? joins.get(run.id)?.candidate : undefined,
  );
  return { runs, decisions: [...merges, ...kept, ...followSplits(state, runs)] };
}

export function countRuns(runs: readonly Pick<Run, "kind">[]): RunCounts {
  const full = runs.filter((run) => run.kind === "run").length;
  return { runs: full, sightings: runs.length - full };
}

/** Work that needs more of the ledger begins again, and matching would only say the same. */
const lastAssigned = new WeakMap<Run[], Assigned & { head: string | null }>();

/** Matches and commits the new runs. `verb` begins the commit's subject. Throws `NoVerdict`. */
export async function storeRuns(
  ledger: Ledger,
  engine: Engine,
  offered: Run[],
  verb: "fold" | "import",
  followUps: readonly FollowUp[] = [],
): Promise<RunCounts> {
  const { head } = ledger.store;
  if (lastAssigned.get(offered)?.head !== head) {
    lastAssigned.set(offered, { ...await assignCandidates(ledger, engine, offered), head });
  }
  const { runs, decisions } = lastAssigned.get(offered)!;
  const stored = countRuns(runs);
  if (runs.length === 0) return stored;
  const plan = await ledger.plan({ runs, decisions, followUps });
  const leaderOf = (run: Run): string => plan.state.groups.leader(run.candidate);
  const shown = runs.filter((run) => plan.state.candidates.has(leaderOf(run)));
  const lines = shown.map((run) => `${short(leaderOf(run))}: ${run.title}`);
  const sessions = plural(new Set(runs.map((run) => run.session)).size, "session");
  const counts = `${plural(stored.runs, "run")}, ${plural(stored.sightings, "sighting")}`;
  const single = runs.length === 1 && lines.length === 1;
  await ledger.commit({
    subject: single ? `${verb} ${lines[0]}` : `${verb} ${sessions}: ${counts}`,
    body: single ? runs[0].why : lines.slice(0, 50).join("\n"),
    candidates: [...new Set(shown.map(leaderOf))],
  }, plan);
  return stored;
}
