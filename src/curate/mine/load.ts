/** Reads a project's runs for mining, the most recent only when there are too many. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import type { Counted } from "../../ledger/derive/overlap.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { readMember } from "../../ledger/read_member.ts";
import { byTime } from "../../ledger/records/run_head.ts";
import type { Run } from "../../session/run.ts";
import { groupBy } from "../../text/collections.ts";

export interface ProjectRuns {
  project: Project;
  /** Runs and sightings, oldest first. */
  runs: Run[];
  /** How many older ones were left out. */
  older: number;
}

/** The runs that count, oldest first, for each project; the project last worked on comes first. */
export function runsByProject(state: State): [Project, Counted[]][] {
  const all = [...state.counted.values()].sort((a, b) => byTime(b.run, a.run));
  return [...groupBy(all, ({ run }) => state.projects.of(run))]
    .map(([project, runs]) => [project, runs.reverse()]);
}

/** Reads the last of a project's runs, about `mostCalls` in all. */
export function readLatest(
  ledger: Ledger,
  project: Project,
  counted: readonly Counted[],
  mostCalls: number,
): ProjectRuns {
  const runs: Run[] = [];
  let calls = 0;
  for (const one of counted.toReversed()) {
    if (calls >= mostCalls) break;
    calls += one.run.calls.length;
    runs.push(readMember(one, ledger.readRun));
  }
  return { project, runs: runs.reverse(), older: counted.length - runs.length };
}

/** Reads some of the `waiting` projects, about `mostCalls` in all, and takes them off the set. */
export function readProjects(
  ledger: Ledger,
  waiting: Set<string>,
  mostCalls: number,
): ProjectRuns[] {
  const read: ProjectRuns[] = [];
  let total = 0;
  for (const [project, counted] of runsByProject(ledger.state)) {
    if (total >= mostCalls / 2) return read;
    if (!waiting.delete(project.id)) continue;
    const latest = readLatest(ledger, project, counted, mostCalls);
    total += latest.runs.reduce((sum, { calls }) => sum + calls.length, 0);
    read.push(latest);
  }
  waiting.clear();
  return read;
}
