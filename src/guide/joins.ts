/** The projects that may be one repository, as questions for a person. @module */
import { joinProjects } from "../capture/fold/join_projects.ts";
import { AFTER_NEW_RUNS } from "../curate/find/automatic.ts";
import type { Engine } from "../detect/engine.ts";
import type { Project } from "../ledger/derive/projects.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { findProject } from "../ledger/lookup.ts";
import { placesOfProjects, type ProjectPlaces } from "../project/place_names.ts";
import { proposeJoins } from "../project/proposals.ts";
import { hashOf } from "../text/hash.ts";
import { readVisits } from "./visits.ts";

export type Place = ProjectPlaces & Pick<Project, "id" | "name">;

export interface Doubt {
  into: Place;
  /** Give a `key` to `noteSettled` when the person says that the two are not one. */
  others: (Place & { why: string; key: string })[];
}

/** The largest project first. */
export function doubtfulProjects({ host, state }: Ledger): Doubt[] {
  const placesOf = placesOfProjects(host, state);
  const { settled } = readVisits(host);
  const place = (one: Project): Place => ({ id: one.id, name: one.name, ...placesOf(one) });
  return proposeJoins(state).map(({ into, others }) => ({
    into: place(into),
    others: others.map(({ project, why }) => (
      { ...place(project), why, key: hashOf(...[into.id, project.id].sort()) }
    )).filter(({ key }) => !settled.includes(key)),
  })).filter(({ others }) => others.length > 0);
}

/** The first id's project gives the name. */
export async function joinAsOne(ledger: Ledger, engine: Engine, ids: string[]): Promise<void> {
  const projects = [...new Set(ids.map((id) => findProject(ledger.state, id)))];
  await joinProjects(ledger, engine, projects, projects[0].name, AFTER_NEW_RUNS);
}
