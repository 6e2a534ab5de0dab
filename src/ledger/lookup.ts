/** Finds things by any unique prefix of an id. @module */
import { UsageError, UserError } from "../system/errors.ts";
import type { Scope } from "./cache/scope.ts";
import type { Counted } from "./derive/overlap.ts";
import type { Project } from "./derive/projects.ts";
import type { Candidate, State } from "./derive/state.ts";
import { short } from "./format/paths.ts";

function only<T>(found: Map<T, string>, what: string, given: string, lister: string): T {
  if (given === "") throw new UsageError(`The ${what}'s id is empty; \`${lister}\` lists them.`);
  if (found.size === 1) return [...found.keys()][0];
  if (found.size === 0) throw new UserError(`No ${what} is "${given}"; \`${lister}\` lists them.`);
  const some = [...found.values()].slice(0, 5).join(", ");
  throw new UserError(`"${given}" fits ${found.size} ${what}s (${some}); give more of the id.`);
}

/** The part of a large ledger in which `findCandidate` finds what the whole would. */
export function scopeOfId(given: string): Scope {
  return { ids: [given.trim().toLowerCase()] };
}

/** The id of a merged candidate, or of a run, leads to the candidate that holds it now. */
export function findCandidate(state: State, given: string): Candidate {
  const prefix = given.trim().toLowerCase();
  const among = (ids: Iterable<string>): Map<Candidate, string> => {
    const found = new Map<Candidate, string>();
    for (const id of ids) {
      const candidate = id.startsWith(prefix) && state.candidates.get(state.groups.leader(id));
      if (candidate) found.set(candidate, short(candidate.id));
    }
    return found;
  };
  const direct = among(state.candidates.keys());
  const found = direct.size > 0 ? direct : among(state.runs.flatMap((r) => [r.id, r.candidate]));
  return only(found, "candidate", prefix, "skill-ledger review --all");
}

/** The id of a run that lost an overlap leads to the run that counts. */
export function findRun(state: State, given: string): Counted {
  const prefix = given.trim().toLowerCase();
  const found = new Map<Counted, string>();
  for (const [id, counted] of state.counted) {
    if (id.startsWith(prefix)) found.set(counted, short(id));
  }
  for (const { run, winner } of found.size > 0 ? [] : state.losers) {
    if (run.id.startsWith(prefix)) found.set(winner, short(run.id));
  }
  return only(found, "run", prefix, "skill-ledger show ID");
}

/** By name, or by id where names repeat. */
export function findProject(state: State, given: string): Project {
  const named = state.projects.all.filter(({ name }) => name === given);
  const fits = named.length > 0
    ? named
    : state.projects.all.filter(({ id }) => id.startsWith(given));
  const found = new Map(fits.map((project) => [project, short(project.id)]));
  return only(found, "project", given, "skill-ledger projects");
}
