/** Makes several projects one, and merges the candidates that they share. @module */
import type { Engine } from "../../detect/engine.ts";
import type { Intent } from "../../ledger/records/decision.ts";
import type { Project } from "../../ledger/derive/projects.ts";
import type { FollowUp, Ledger } from "../../ledger/ledger.ts";
import { newlyJoined } from "./store_runs.ts";
import { rematch } from "./rematch.ts";

/**
 * Makes the projects one, under `name`, and unites the candidates that they have in common.
 * Gives the number of merges, or `null` when there was nothing to do.
 */
export async function joinProjects(
  ledger: Ledger,
  engine: Engine,
  projects: Project[],
  name: string,
  followUps: readonly FollowUp[] = [],
): Promise<number | null> {
  if (projects.length < 2 && projects.every((project) => project.name === name)) return null;
  const keys = projects.map((project) => project.keys[0]);
  const alias: Intent = { kind: "alias", by: "person", projects: keys, name };
  const { state } = await ledger.plan({ decisions: [alias] });
  const counted = [...state.counted.values()].map(({ run }) => run);
  const moved = newlyJoined(counted, ledger.state.projects, state.projects).map((run) => run.id);
  const merges = await rematch(state, moved, engine, ledger.readRun);
  await ledger.commit({
    subject: `join projects as ${name}`,
    body: projects.map((project) => project.name).join("\n"),
    decisions: [alias, ...merges],
    followUps,
  });
  return merges.length;
}
