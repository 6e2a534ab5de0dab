/** Picks the joins to propose to a person, where projects may be one repository. @module */
import type { Project } from "../ledger/derive/projects.ts";
import type { State } from "../ledger/derive/state.ts";
import { compareText, groupBy } from "../text/collections.ts";

export interface JoinProposal {
  into: Project;
  others: { project: Project; why: string }[];
}

/** Each project is offered to the largest one that it resembles. The largest come first. */
export function proposeJoins({ projects, counted }: State): JoinProposal[] {
  const runs = groupBy(counted.values(), ({ run }) => projects.of(run));
  const bySize = (a: Project, b: Project): number =>
    runs.get(b)!.length - runs.get(a)!.length || compareText(a.id, b.id);
  const offers = projects.alike().filter(({ pair }) => pair.every((each) => runs.has(each)))
    .map(({ pair, why }) => {
      const [into, project] = [...pair].sort(bySize);
      return { into, project, why };
    })
    .sort((a, b) => bySize(a.into, b.into) || bySize(a.project, b.project));
  const best = [...groupBy(offers, ({ project }) => project).values()].map(([first]) => first);
  return [...groupBy(best, ({ into }) => into)].map(([into, others]) => ({ into, others }));
}
