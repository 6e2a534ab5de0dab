/** The name under which the page shows a project. @module */
import type { Project } from "../ledger/derive/projects.ts";
import type { State } from "../ledger/derive/state.ts";
import { short } from "../ledger/format/paths.ts";

/** Projects that share a name are told apart by the id that `projects join` takes. */
export function projectName({ projects }: State, { id, name }: Project): string {
  const isShared = projects.all.some((other) => other.name === name && other.id !== id);
  return isShared ? `${name} · ${short(id)}` : name;
}
