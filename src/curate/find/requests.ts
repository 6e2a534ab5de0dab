/** Reads a project's latest turns for finding. Each run is worked out once, and then cached. @module */
import { factsOf, type Request, type TurnFacts } from "../../detect/find/request.ts";
import { isFarEnough, RECENT } from "../../ledger/cache/scope.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { ContentCache } from "../../ledger/records/content_cache.ts";
import { byTime, type RunHead } from "../../ledger/records/run_head.ts";

/** The runs that count in a project, oldest first. A dictation has no request. */
export function runsIn(state: State, project: Project): RunHead[] {
  return [...state.counted.values()].map(({ run }) => run)
    .filter((run) => run.source !== "dictation" && state.projects.of(run) === project).sort(byTime);
}

/** Those that the passes read. */
export function latestRunsIn(state: State, project: Project): RunHead[] {
  const latest: RunHead[] = [];
  let turns = 0;
  for (const run of runsIn(state, project).reverse()) {
    if (isFarEnough({ turns, runs: latest.length })) break;
    latest.push(run);
    turns += run.turnHeads.length;
  }
  return latest.reverse();
}

export function readRequests(ledger: Ledger, state: State, project: Project): Request[] {
  const cache = ContentCache.open<TurnFacts[]>(
    `${ledger.host.root}/cache/turns/${project.id}.json`,
  );
  const requests = latestRunsIn(state, project).flatMap((run) => {
    const facts = cache.get(run.blob) ??
      cache.set(run.blob, ledger.readRun(run).turns.map(factsOf));
    return facts.map((turn, place): Request => ({
      ...turn,
      id: run.turnHeads[place].id,
      run: run.id,
      session: run.session,
      opensSession: run.turn + place === 0,
    }));
  });
  if (!ledger.store.isReadOnly) cache.save();
  return requests.slice(-RECENT.turns);
}
